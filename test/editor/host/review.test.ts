import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { homePath } from '../../../src/base/home';
import { loadPlanFile } from '../../../src/plan/input';
import { clearApproval, recordApproval } from '../../../src/review/approval';
import { closeEditors, eventually, lensesOf, root, show, uriOf, write } from '../support/host';

const CLEAN = '# Greet\r\n\r\nSay hello.\r\n\r\n- [ ] Print a greeting.\r\n- [ ] Test it';
const REMARKED = CLEAN.replace('Test it', 'Test it (revised after review)');
const onDisk = (file: string) => readFileSync(join(root, file), 'utf8');

async function type(document: vscode.TextDocument, range: vscode.Range, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

describe('review in the editor', () => {
  // Nobody can press the panel's button here.
  const [switches, registry] = [homePath('hooks.json'), homePath('question-registry.json')];
  before(() => {
    mkdirSync(dirname(registry), { recursive: true });
    writeFileSync(switches, JSON.stringify({ version: 1, tuning: true }));
    writeFileSync(
      registry,
      JSON.stringify({ version: 1, questions: { 'review.apply-fixes': { preference: 'never-ask' } } }),
    );
  });
  after(() => {
    for (const file of [switches, registry]) rmSync(file);
  });
  afterEach(closeEditors);

  it('revises an open plan as one step of its undo history, and saves it', async () => {
    write({ 'review/saved/plan.md': REMARKED });
    const document = await show('review/saved/plan.md');
    await vscode.commands.executeCommand('planproof.review', uriOf('review/saved/plan.md'));
    assert.deepEqual([document.getText(), onDisk('review/saved/plan.md')], [CLEAN, CLEAN]);
    await show('review/saved/plan.md');
    await eventually(async () => {
      if (document.getText() === CLEAN) await vscode.commands.executeCommand('undo');
      assert.equal(document.getText(), REMARKED);
    });
  });

  it('reviews what is typed and not saved, and does not save it', async () => {
    write({ 'review/typed/plan.md': REMARKED });
    const document = await show('review/typed/plan.md');
    await type(document, new vscode.Range(2, 4, 2, 9), 'good day');
    await vscode.commands.executeCommand('planproof.review', document.uri);
    assert.deepEqual(
      [document.getText(), onDisk('review/typed/plan.md')],
      [CLEAN.replace('hello', 'good day'), REMARKED],
    );
  });

  it('shows the approval in the top lens, through a tick and until an edit', async () => {
    write({ 'review/approved/plan.md': CLEAN });
    const slice = { root, slice: 'Greet', planPath: join(root, 'review/approved/plan.md') };
    const document = await show('review/approved/plan.md');
    const lensSays = (expected: string[]) =>
      eventually(async () => {
        const lenses = await lensesOf(document);
        assert.ok(lenses.length);
        assert.deepEqual(
          lenses.filter((lens) => /Approved by|Approval/.test(lens)),
          expected,
        );
      });
    await lensSays([]);
    await recordApproval(slice, await loadPlanFile(slice.planPath));
    await type(document, new vscode.Range(4, 3, 4, 4), 'x');
    await lensSays(['1: Approved by you']);
    await type(document, new vscode.Range(2, 0, 2, 3), 'Shout');
    await lensSays(['1: Approval void: edited since']);
    await clearApproval(slice, 'idle');
    await lensSays([]);
  });
});
