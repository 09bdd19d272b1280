// What the benchmarks inside the extension host share.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { write } from '../editor/support/host';

const { executeCommand } = vscode.commands;
export const print = (line: string) => appendFileSync(JSON.parse(process.env.PLANPROOF_SUITE!).log, `      ${line}\n`);
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));
const planOf = (steps: number) =>
  `# Plan\n\n${times(steps, (index) => `- Modify \`total${index % 200}()\` in \`src/part${index % 200}.ts\`.`).join('\n')}\n`;

export async function lensesFor(document: vscode.TextDocument) {
  for (
    let tries = 0;
    !(await executeCommand<unknown[]>('vscode.executeCodeLensProvider', document.uri)).length;
    await delay(10)
  )
    assert.ok(++tries < 3000);
}

/** 1,000 TypeScript files, and plans of 20 and 1,000 steps. */
export async function fillWorkspace() {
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
}
