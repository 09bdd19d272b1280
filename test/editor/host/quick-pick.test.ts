import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Asker, Question } from '../../../src/base/ask';
import { asPlainText } from '../../../src/extension/feedback';
import { quickPickAsker } from '../../../src/extension/quick-pick';
import { eventually } from '../support/host';

const QUESTION: Question = {
  kind: { id: 'test.colour', summary: 'Colour', tunable: true },
  prompt: 'Which colour?',
  detail: 'The walls are white.',
  choices: [
    { value: 'red', label: 'Red' },
    { value: 'blue', label: 'Blue' },
  ],
  recommended: 'blue',
  door: 'two-way',
  flag: '--colour',
};

/** Presses a key's command until the question is answered, since nothing tells when a quick pick has opened. */
async function answerWith(command: string, asked: Promise<string | undefined>) {
  let isAnswered = false;
  void asked.finally(() => (isAnswered = true));
  await eventually(async () =>
    assert.ok(isAnswered || void (await vscode.commands.executeCommand(`workbench.action.${command}`))),
  );
  return asked;
}

describe('the quick pick', () => {
  const subscriptions: vscode.Disposable[] = [];
  let asker: Asker;
  before(() => (asker = quickPickAsker(subscriptions)));
  after(() => vscode.Disposable.from(...subscriptions).dispose());

  it('starts on the recommended answer, also one that is no choice', async () => {
    assert.equal(await answerWith('acceptSelectedQuickOpenItem', asker.ask(QUESTION)), 'blue');
    assert.equal(
      await answerWith(
        'acceptSelectedQuickOpenItem',
        asker.ask({ ...QUESTION, choices: [], freeText: true, recommended: 'teal' }),
      ),
      'teal',
    );
  });

  it('gives no answer when dismissed', async () => {
    assert.equal(await answerWith('closeQuickOpen', asker.ask(QUESTION)), undefined);
  });

  it('lets a second question wait its turn, and closes on cancellation', async () => {
    const controller = new AbortController();
    const [first, second] = [asker.ask(QUESTION, controller.signal), asker.ask({ ...QUESTION, recommended: 'red' })];
    await new Promise(setImmediate);
    controller.abort();
    await assert.rejects(first, { name: 'AbortError' });
    assert.equal(await answerWith('acceptSelectedQuickOpenItem', second), 'red');
  });

  it('shows no link or icon that a plan wrote', () => {
    assert.doesNotMatch(asPlainText('$(bug) [Fix](command:workbench.action.quit)'), /\$\(|\]\(/);
  });
});
