import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI, scratchFolder } from '../support/scratch';
import type { Size } from './inputs/plan';
import { labelOf, LARGE, PLAN, SMALL } from './inputs/repository';

/** How often each thing is timed. */
export const RUNS = Number(process.env.BENCH_RUNS ?? 5);

export const { env } = scratchFolder();

export function median(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a change in the machine's load meets them all. */
export async function medians(works: readonly (() => unknown)[], runs = RUNS) {
  const samples = works.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, work] of works.entries()) samples[index]!.push(await timed(work));
  }
  return samples.map(median);
}

/** Runs Node to its end. Its output must match `expected`, so that a quick failure is never taken for speed. */
export function node(args: readonly string[], expected: RegExp, options: { cwd?: string; input?: string } = {}) {
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    ...options,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  assert.ok(
    expected.test(stdout),
    `${args.join(' ')} did not print ${expected}:\n${stdout.slice(0, 2000)}\n${stderr.slice(0, 2000)}`,
  );
  return { stdout, stderr };
}

/** With its dry run. */
export function coldAudit(root: string, nodeOptions: readonly string[] = []) {
  return node(
    [...nodeOptions, CLI, 'audit', PLAN, '--format', 'json', '--no-page'],
    /"decision": ?"reject"[^]*"code-checked"/,
    { cwd: root },
  );
}

export const MOST_MEMORY = 600 * 2 ** 20;
/** Options for Node, after which `peakOf` tells the most bytes that it held. */
export const PRINTS_PEAK = ['--require', join(__dirname, 'peak-memory.cjs')];
export const peakOf = ({ stderr }: { stderr: string }) => 1024 * Number(stderr.split('\n').at(-1));

export const ms = (time: number) => `${Math.round(time).toLocaleString('en')} ms`;
export const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
export const against = (target: string, isMet: boolean) => `target ${target}: ${isMet ? 'met' : 'MISSED'}`;

/** The first column is aligned left, the others right. */
export function tableOf(rows: readonly (readonly string[])[]) {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      `  ${row.map((cell, column) => (column ? cell.padStart(width(column)) : cell.padEnd(width(0)))).join('   ')}`.trimEnd(),
    )
    .join('\n');
}

/** A table of named times at two sizes, the second ten times the first. */
export async function smallAndLarge(title: string, timesAt: (size: Size) => Promise<Map<string, number>>) {
  const [small, large] = [await timesAt(SMALL), await timesAt(LARGE)];
  const rows = [...small].map(([name, time]) => [
    name,
    ms(time),
    ms(large.get(name)!),
    (large.get(name)! / time).toFixed(1),
  ]);
  return tableOf([[title, labelOf(SMALL), labelOf(LARGE), 'ratio'], ...rows]);
}
