import { cached, once, unique } from '../base/collections';
import { languageOf } from '../base/languages';
import { LIMITS } from '../base/limits';
import { changesOnDisk } from '../codebase/changes';
import { type Codebase, codeOf } from '../codebase/codebase';
import { isCopy, isOwnRecord } from '../codebase/derived';
import { nameOf } from '../codebase/file-tree';
import type { Change } from '../codebase/history';
import { type Code, readCode } from '../codebase/lexical';
import type { Plan } from '../plan/plan';
import type { Place } from './report';

export interface Line {
  readonly text: string;
  readonly at: number;
}

/** A file at the start and today. */
export interface FileState {
  /** Today's, or the last one of a deleted file. */
  readonly path: string;
  readonly from?: string;
  readonly change: Place['change'];
  readonly before?: Code;
  readonly after?: Code;
  /** Why today's file could not be read, as a clause. */
  readonly unreadable?: string;
  /** Today's lines that it had not at the start, without comments. All of them where there is no start. */
  addedLines(): readonly Line[];
  removedLines(): readonly Line[];
}

/** All that changed since the start, committed or not. */
export interface Work {
  readonly hasStart: boolean;
  readonly changed: readonly FileState[];
  /** The changed files that are past the limit. */
  readonly unread: readonly string[];
  /** Any file, by its path today or at the start. */
  file(path: string): Promise<FileState>;
}

/** Past the limit, the files that `plan` names are read first, and copies of other code last. */
export async function readWork(codebase: Codebase, commit: string | undefined, plan: Plan): Promise<Work> {
  const history = codebase.history();
  const [changes, touched, { untracked }] = await Promise.all([
    history && commit ? changesOnDisk(codebase, history, commit) : new Map<string, Change>(),
    (commit && history?.touchedOnDisk()) || [],
    codebase.checkout(),
  ]);
  const earlierPaths = new Map([...changes].flatMap(([from, { to }]) => (to ? [[to, from]] : [])));
  const isUntracked = new Set(untracked);
  const states = new Map<string, Promise<FileState>>();

  async function read(path: string): Promise<FileState> {
    const from = earlierPaths.get(path);
    const [old, content, after] = await Promise.all([
      commit && history?.read(commit, from ?? path),
      codebase.read(path),
      codeOf(codebase, path),
    ]);
    const before = old === undefined ? undefined : readCode(old, languageOf(path));
    const told = from ? 'renamed' : (changes.get(path)?.status ?? (isUntracked.has(path) ? 'added' : undefined));
    const isIgnored = content.status === 'absent' && !before && (await codebase.exists(path));
    const change = (): Place['change'] => {
      if (isIgnored) return 'unknown';
      if (content.status === 'absent') return before || told === 'deleted' ? 'deleted' : 'absent';
      if (!commit) return 'unknown';
      if (before && after && !from) return before.text === after.text ? 'unchanged' : 'modified';
      // A file of a nested repository has no past here.
      return told ?? (before ? 'unchanged' : 'unknown');
    };
    return {
      path,
      from,
      change: change(),
      before,
      after,
      unreadable: content.status === 'unreadable' ? content.reason : undefined,
      addedLines: once(() => linesOnlyIn(after, before)),
      removedLines: once(() => linesOnlyIn(before, after)),
    };
  }

  const file = (path: string): Promise<FileState> => {
    const today = changes.get(path)?.to ?? path;
    return cached(states, today, () => read(today));
  };
  const paths = unique(commit ? [...[...changes].map(([path, { to }]) => to ?? path), ...touched, ...untracked] : [])
    .filter((path) => !isOwnRecord(path))
    .sort((a, b) => Number(isCopy(a)) - Number(isCopy(b)) || (a < b ? -1 : 1));
  const named = new Set(
    plan.items.flatMap(({ references }) => references.flatMap((one) => (one.kind === 'path' ? nameOf(one.path) : []))),
  );
  const isNamed = (path: string): boolean => named.has(nameOf(path)) && !isCopy(path);
  const unread = [...paths.filter(isNamed), ...paths.filter((path) => !isNamed(path))].slice(LIMITS.changedFiles);
  const isUnread = new Set(unread);
  const all = await Promise.all(paths.filter((path) => !isUnread.has(path)).map(file));
  return { hasStart: commit !== undefined, changed: all.filter(isChanged), unread, file };
}

export function isChanged({ change }: FileState): boolean {
  return change !== 'unchanged' && change !== 'absent' && change !== 'unknown';
}

/** A line that a file has more often than before counts, wherever it stands. */
function linesOnlyIn(code: Code | undefined, other: Code | undefined): Line[] {
  if (!code || code.text === other?.text) return [];
  const spare = new Map<string, number>();
  for (const line of other?.text.split('\n') ?? []) spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1);
  const shown = code.language ? code.uncommented() : code.text;
  const lines: Line[] = [];
  let at = 0;
  for (const line of code.text.split('\n')) {
    const left = spare.get(line.trim()) ?? 0;
    const text = left ? '' : shown.slice(at, at + line.length);
    if (left) spare.set(line.trim(), left - 1);
    if (text.trim()) lines.push({ text, at });
    at += line.length + 1;
  }
  return lines;
}
