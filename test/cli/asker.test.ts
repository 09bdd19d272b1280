import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Question } from '../../src/base/ask';
import { cliAsker } from '../../src/cli/asker';
import { scratchFolder } from '../support/scratch';

const [ENTER, UP, DOWN, CTRL_C] = ['\r', '\x1b[A', '\x1b[B', '\x03'];
const QUESTION: Question = {
  kind: { id: 'test.pick', summary: 'Pick', tunable: true },
  prompt: 'Which one?',
  detail: 'From a plan: \x1b]0;title\x07',
  choices: [
    { value: 'a', label: 'First' },
    { value: 'b', label: 'Second' },
  ],
  recommended: 'b',
  door: 'two-way',
  flag: '--pick',
};

const ASK = `process.stdin.isTTY = process.stderr.isTTY = true;
require(process.argv[1]).cliAsker().ask(JSON.parse(process.argv[2])).then((answer) => console.log(JSON.stringify({ answer })));`;

/** Asks in a process that takes its pipes for a terminal. Each step types its keys once its words are on the screen. */
async function atTerminal(change: Partial<Question>, steps: [words: string, keys: string][]) {
  const args = [
    '--require',
    'tsx/cjs',
    '--eval',
    ASK,
    join(__dirname, '../../src/cli/asker.ts'),
    JSON.stringify({ ...QUESTION, ...change }),
  ];
  const child = spawn(process.execPath, args, { env: scratchFolder().env, timeout: 30_000 });
  let [stdout, screen] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => {
    screen += text;
    if (steps[0] && screen.includes(steps[0][0])) child.stdin.write(steps.shift()![1]);
  });
  await once(child, 'close');
  return { ...JSON.parse(stdout), screen };
}

describe('asking at the command line', () => {
  it('prompts on stderr with the recommendation chosen, and shows the detail as text', async () => {
    const { answer, screen } = await atTerminal({}, [['Second (recommended)', ENTER]]);
    assert.equal(answer, 'b');
    assert.ok(screen.includes('From a plan: ') && !screen.includes('\x1b]'));
  });

  it("takes another choice, or an answer of the person's own", async () => {
    const results = await Promise.all([
      atTerminal({}, [['Second', UP + ENTER]]),
      atTerminal({ freeText: true }, [
        ['Type another', DOWN + ENTER],
        ['Your answer', `mine${ENTER}`],
      ]),
      atTerminal({ freeText: true, choices: [], recommended: undefined }, [['Which one?', `typed${ENTER}`]]),
    ]);
    assert.deepEqual(
      results.map(({ answer }) => answer),
      ['a', 'mine', 'typed'],
    );
  });

  it('takes Ctrl-C as no answer', async () => {
    assert.equal((await atTerminal({}, [['Second', CTRL_C]])).answer, undefined);
  });

  it("takes a flag's answer, and refuses one that is not on offer", async () => {
    assert.equal(await cliAsker({ 'test.pick': 'a' }).ask(QUESTION), 'a');
    await assert.rejects(cliAsker({ 'test.pick': () => 'c' }).ask(QUESTION), {
      code: 'bad-answer',
      message: /Valid answers: a, b/,
    });
  });
});
