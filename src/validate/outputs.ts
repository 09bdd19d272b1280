import { lstat, stat } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { leadsOutside, pathWithin, realLocation } from '../base/paths';
import { writeTextFile } from '../base/safe-write';
import { sha256 } from '../base/sha256';
import { readTextFile, type TextFile, withNewlines } from '../base/text-file';
import { Refusal } from './machine';

/** A file that a validation will write. */
export interface Output {
  readonly path: string;
  readonly within: string;
  /** What stands there now. */
  replaces: TextFile | undefined;
}

export interface Outputs {
  readonly snapshot: Output;
  readonly report: Output;
}

const LARGEST_OUTPUT = 64 * 1024 * 1024;

export function defaultOutputs(planPath: string): Record<keyof Outputs, string> {
  const { dir, name } = parse(planPath);
  return { snapshot: join(dir, `${name}.audit-input.md`), report: join(dir, `${name}.audit.md`) };
}

/** Whether two paths name one file, through symbolic links, hard links or letter case. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  if (a?.ino && b?.ino) return a.ino === b.ino && a.dev === b.dev;
  const places = await Promise.all(
    [first, second].map(async (path) => (await realLocation(path).catch(() => path)).normalize().toLowerCase()),
  );
  return !a === !b && places[0] === places[1];
}

/** Refuses outputs that would land on an input, on each other or outside the workspace. */
export async function claimOutputs(
  paths: Record<keyof Outputs, string>,
  planPath: string,
  inputs: readonly string[],
  root: string,
): Promise<Outputs> {
  async function claim(what: keyof Outputs): Promise<Output> {
    const path = resolve(paths[what]);
    const refuse = (why: string): never => {
      throw new Refusal(`The ${what} cannot go to ${path}: ${why}.`);
    };
    if (await isSameFile(path, planPath)) refuse('that is the plan');
    for (const input of inputs) if (await isSameFile(path, input)) refuse('that file is an input of this validation');
    if ((await lstat(path).catch(() => undefined))?.isSymbolicLink()) refuse('that is a link to another file');
    const replaces = await readTextFile(path, LARGEST_OUTPUT).catch((error: Error) => {
      throw new Refusal(`The ${what} needs another path. ${error.message}`);
    });
    const within = pathWithin(root, path) === undefined ? dirname(path) : root;
    if (await leadsOutside(within, path)) refuse('a link leads it out of the workspace');
    return { path, within, replaces };
  }
  const outputs = { snapshot: await claim('snapshot'), report: await claim('report') };
  if (await isSameFile(outputs.snapshot.path, outputs.report.path))
    throw new Refusal('The snapshot and the report cannot be the same file.');
  return outputs;
}

/** Line endings make no difference. */
export function digestOf(text: string): string {
  return sha256(withNewlines(text));
}

export async function writeOutput(output: Output, text: string): Promise<void> {
  output.replaces = await writeTextFile(output.path, text, output);
}
