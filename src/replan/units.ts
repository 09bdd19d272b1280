import { readdir, stat } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { inAnyCase, pathWithin, realLocation } from '../base/paths';
import { readTextFile, type TextFile } from '../base/text-file';
import { ECHO_LENGTH } from './ledger';
import type { UnitSettings } from './settings';
import { tableLines } from './tables';
import { flatten, leavesWorkspace, unmarked } from './wording';

/** A folder of units, with the settings that say where they are. */
export interface UnitWorkspace {
  readonly root: string;
  readonly settings: UnitSettings;
}

export interface Unit {
  readonly kind: 'feature' | 'fix';
  /** Its folder's name, or the bare number of a fix that has no folder yet. */
  readonly slug: string;
  readonly number?: string;
  /** Relative to the root. */
  readonly folder?: string;
}

export const LEDGER_FILE = 'review-findings.md';
export const SPEC_FILE = 'SPEC.md';

export async function listUnits({ root, settings }: UnitWorkspace): Promise<Unit[]> {
  const units: Unit[] = [];
  for (const [kind, parent] of [
    ['feature', settings.featuresFolder],
    ['fix', settings.fixFolder],
  ] as const) {
    for (const slug of await namesIn(root, parent)) {
      const folder = posix.join(parent, slug);
      if (units.some((unit) => unit.folder === folder) || (await kindOf(root, folder)) !== 'folder') continue;
      units.push({ kind, slug, folder, number: /^\d+(?=-|$)/.exec(slug)?.[0] });
    }
  }
  return units;
}

/** `name` is a number, a folder's name, or the path of the folder or of a file in it. Fails with `unit-unknown` or `unit-ambiguous`. */
export async function findUnit(workspace: UnitWorkspace, name: string): Promise<Unit> {
  const { root, settings } = workspace;
  const units = await listUnits(workspace);
  const isNumber = /^\d+$/.test(name);
  const path = /[\\/]/.test(name) ? pathWithin(root, resolve(root, name.replaceAll('\\', '/'))) : undefined;
  const matching = (fold: (text: string) => string): Unit[] =>
    units.filter(({ number, slug, folder = '' }) =>
      isNumber
        ? number === name
        : fold(slug) === fold(path ?? name) || fold(`${path ?? ''}/`).startsWith(fold(`${folder}/`)),
    );
  const exact = matching((text) => text);
  const [unit, ...others] = exact.length ? exact : matching((text) => text.normalize().toLowerCase());
  const echo = flatten(name, ECHO_LENGTH);
  if (unit && others.length) {
    const folders = [unit, ...others].map(({ folder = '' }) => flatten(folder, ECHO_LENGTH));
    throw new PlanproofError('unit-ambiguous', `"${echo}" matches ${folders.join(' and ')}. Name the folder instead.`);
  }
  if (unit) return unit;
  const issue: Unit = { kind: 'fix', slug: name, number: name };
  if (isNumber && (await statusOf(workspace, issue)) !== undefined) return issue;
  const near = isNumber && units.find(({ number }) => number && Number(number) === Number(name));
  const hint = near ? ` Did you mean ${flatten(near.slug, ECHO_LENGTH)}? A number must match digit for digit.` : '';
  throw new PlanproofError(
    'unit-unknown',
    `No unit "${echo}" in ${settings.featuresFolder} or ${settings.fixFolder}.${hint}`,
  );
}

/** A name under which `findUnit` finds this unit and no other. */
export function targetOf({ folder, slug }: Unit): string {
  return folder === undefined ? slug : `./${folder}`;
}

/** The status in the roadmap or the fix index; undefined where the unit has no row. */
export async function statusOf(
  { root, settings }: UnitWorkspace,
  { kind, slug, number }: Unit,
): Promise<string | undefined> {
  const index = await (kind === 'feature'
    ? fileIn(root, settings.featuresFolder, 'ROADMAP.md')
    : fileIn(root, settings.fixFolder, 'README.md'));
  const text = (index && (await readInside(root, index))?.text) ?? '';
  const rows = tableLines(text)
    .filter((row) => !row.isQuoted)
    .map(({ cells }) => cells.slice(0, 3).map(unmarked));
  const isNamed = ([, topic]: string[]): boolean => topic === slug || `${number}-${topic}` === slug;
  const numbered = rows.filter(
    ([first = '']) => number !== undefined && /(?:^\[?|#|issues\/)(\d+)(?![\w.])/.exec(first)?.[1] === number,
  );
  const row = numbered.find(isNamed) ?? numbered[0] ?? (number === undefined ? rows.find(isNamed) : undefined);
  return row && flatten(row[2]?.split('·')[0] ?? '', ECHO_LENGTH).toLowerCase();
}

/** The path of a folder's file in the letter case that it has on disk. */
export async function fileIn(root: string, folder: string, name: string): Promise<string | undefined> {
  const found = inAnyCase(await namesIn(root, folder), name);
  return found && posix.join(folder, found);
}

/** What is at a path that a ledger or a setting names. A path that is written as leaving the workspace is not even looked at. */
export async function kindOf(root: string, path: string): Promise<'file' | 'folder' | 'absent' | 'outside'> {
  if (leavesWorkspace(path)) return 'outside';
  try {
    const real = await realLocation(join(root, path));
    if (pathWithin(await realLocation(root), real) === undefined) return 'outside';
    const info = await stat(real);
    return info.isDirectory() ? 'folder' : info.isFile() ? 'file' : 'absent';
  } catch {
    return 'absent';
  }
}

export async function readInside(root: string, path: string): Promise<TextFile | undefined> {
  await refuseOutside(root, path);
  return readTextFile(join(root, path));
}

async function namesIn(root: string, folder: string): Promise<string[]> {
  await refuseOutside(root, folder);
  try {
    return (await readdir(join(root, folder))).sort();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
    throw new PlanproofError('unreadable', `Cannot read ${folder}: ${causeOf(error)}.`, { cause: error });
  }
}

async function refuseOutside(root: string, path: string): Promise<void> {
  if ((await kindOf(root, path)) === 'outside')
    throw new PlanproofError('unreadable', `Cannot read ${path}: it is a link that leaves the workspace.`);
}
