// npm run test:host -- test/bench/editor-lenses.ts
import assert from 'node:assert/strict';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import * as vscode from 'vscode';
import { eventually, show } from '../editor/support/host';
import { fillWorkspace, lensesFor, print } from './editor-host';

const { executeCommand } = vscode.commands;

async function timed(work: () => PromiseLike<unknown>) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

describe('the editor, on 1,000 TypeScript files', () => {
  before(fillWorkspace);

  it('gives lenses, activation included, beside a first workspace symbol', async () => {
    const opening = await timed(() => show('plans/small.md'));
    const lenses = opening + (await timed(() => lensesFor(vscode.window.activeTextEditor!.document)));
    const symbols = await timed(async () => {
      await show('src/part0.ts');
      await eventually(
        async () =>
          assert.ok((await executeCommand<unknown[]>('vscode.executeWorkspaceSymbolProvider', 'total999_29')).length),
        80,
      );
    });
    print(
      `lenses ${lenses} ms (${opening} ms to open the editor), workspace symbols ${symbols} ms, ratio ${(lenses / symbols).toFixed(2)}`,
    );
  });

  it('stays responsive through an audit of 1,000 steps', async () => {
    const lag = monitorEventLoopDelay();
    lag.enable();
    const lenses = await timed(async () => lensesFor(await show('plans/large.md')));
    print(`lenses ${lenses} ms, longest pause of the extension host ${Math.round(lag.max / 1e6)} ms`);
  });
});
