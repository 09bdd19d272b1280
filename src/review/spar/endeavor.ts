import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { inAnyCase } from '../../base/paths';
import { readTextFile, withNewlines } from '../../base/text-file';
import { plainText } from '../../plan/item';
import { bodyOf, readSections } from '../../plan/sections';
import { isUnfilled } from '../block-text';
import { appended, rewriteFile } from '../workspace-file';
import { blocksOf, entriesOf, withEntries } from './draft';

export const ENDEAVOR_FILES = { plans: 'plans.md', progress: 'progress.md', findings: 'findings.md' } as const;

export interface Hardpoint {
  readonly name: string;
  readonly status: string;
  readonly notes: string;
}

/** What `plans.md` says of the whole effort. */
export interface Endeavor {
  readonly goal?: string;
  readonly hardpoints: readonly Hardpoint[];
}

/** A file at the root under its name in any letter case, ignored by git or not. */
export async function rootPath(root: string, name: string): Promise<string> {
  const names = await readdir(root).catch((): string[] => []);
  return join(root, inAnyCase(names, name) ?? name);
}

export async function rootText(root: string, name: string): Promise<string | undefined> {
  const file = await readTextFile(await rootPath(root, name));
  return file && withNewlines(file.text);
}

export async function readEndeavor(root: string): Promise<Endeavor> {
  const blocks = blocksOf((await rootText(root, ENDEAVOR_FILES.plans)) ?? '');
  const hardpoints = bodyOf(readSections(blocks), /^hardpoints?\b/i).flatMap(({ cells }): Hardpoint[] => {
    const cell = (label: RegExp, column: number): string =>
      plainText(cells?.find((own) => label.test(own.label)) ?? cells?.[column] ?? { text: '' });
    const [name, notes] = [cell(/^hardpoint/i, 0), cell(/^notes?/i, 2)].map((text) =>
      isUnfilled({ text }) ? '' : text,
    );
    const status = cell(/^status/i, 1)
      .replaceAll('`', '')
      .toLowerCase()
      .replace(/[ -]/, '_');
    return name ? [{ name, status, notes: notes ?? '' }] : [];
  });
  return { goal: entriesOf(blocks, 'goal').map(plainText).join(' ') || undefined, hardpoints };
}

export async function writeGoal(root: string, name: string, goal: string): Promise<void> {
  await rewriteFile(await rootPath(root, ENDEAVOR_FILES.plans), root, (text) =>
    withEntries(text.trim() ? text : `# Endeavor Plan: ${name}\n`, 'goal', [goal]),
  );
}

export async function noteProgress(root: string, note: string): Promise<void> {
  const entry = `- ${new Date().toISOString().slice(0, 16)}Z — ${note}`;
  await rewriteFile(await rootPath(root, ENDEAVOR_FILES.progress), root, (text) =>
    appended(text.trim() ? text : '# Progress Log\n', entry),
  );
}
