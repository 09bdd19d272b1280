// The editor's figures, for a quiet machine: npm run test:host -- test/editor/timing.ts
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { eventually, show, write } from './support/host';

const { executeCommand } = vscode.commands;
const print = (line: string) => appendFileSync(JSON.parse(process.env.PLANPROOF_SUITE!).log, `      ${line}\n`);
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));
const planOf = (steps: number) =>
  `# Plan\n\n${times(steps, (index) => `- Modify \`total${index % 200}()\` in \`src/part${index % 200}.ts\`.`).join('\n')}\n`;

async function timed(work: () => PromiseLike<unknown>) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function lensesFor(document: vscode.TextDocument) {
  for (
    let tries = 0;
    !(await executeCommand<unknown[]>('vscode.executeCodeLensProvider', document.uri)).length;
    await delay(10)
  )
    assert.ok(++tries < 3000);
}

describe('the editor, on 1,000 TypeScript files', () => {
  before(async () => {
    const sources = times(1000, (index) => [
      `src/part${index}.ts`,
      times(
        30,
        (line) => `export function total${index}${line ? `_${line}` : ''}(net: number) {\n  return net * ${line};\n}\n`,
      ).join(''),
    ]);
    write({
      ...Object.fromEntries(sources),
      'tsconfig.json': '{}',
      'plans/small.md': planOf(20),
      'plans/large.md': planOf(1000),
    });
    await delay(5000);
  });

  it('gives lenses, activation included, beside a first workspace symbol', async () => {
    const lenses = await timed(async () => lensesFor(await show('plans/small.md')));
    const symbols = await timed(async () => {
      await show('src/part0.ts');
      await eventually(
        async () =>
          assert.ok((await executeCommand<unknown[]>('vscode.executeWorkspaceSymbolProvider', 'total999_29')).length),
        80,
      );
    });
    print(`lenses ${lenses} ms, workspace symbols ${symbols} ms, ratio ${(lenses / symbols).toFixed(2)}`);
  });

  it('stays responsive through an audit of 1,000 steps', async () => {
    const lag = monitorEventLoopDelay();
    lag.enable();
    const lenses = await timed(async () => lensesFor(await show('plans/large.md')));
    print(`lenses ${lenses} ms, longest pause of the extension host ${Math.round(lag.max / 1e6)} ms`);
  });

  it('keeps its memory over 1,000 edits', async function () {
    this.timeout(600_000);
    const plan = await show('plans/small.md');
    for (let edits = 1; edits <= 1000; edits++) {
      await vscode.window.activeTextEditor!.edit((edit) =>
        edit.replace(plan.lineAt(2).range, `- Modify \`total${edits % 50}()\` in \`src/new${edits}.ts\`.`),
      );
      await lensesFor(plan);
      if (edits % 200 === 0) print(`${edits} edits: ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB resident`);
    }
  });
});
