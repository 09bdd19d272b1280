import { posix } from 'node:path';
import { cached, groupBy } from '../base/collections';
import { type Codebase, textOf } from './codebase';
import { nameOf } from './file-tree';
import type { Change, History } from './history';
import type { Checkout } from './source';

type Changes = ReadonlyMap<string, Change>;

/** Git's own threshold for a rename. */
const LEAST_SHARE = 0.5;
const MOST_COMPARED = 1000;
const known = new WeakMap<Checkout, Map<string, Promise<Changes>>>();

/**
 * What changed between a commit and the index, and what was deleted or renamed on disk without git being told,
 * by each file's path in that commit.
 */
export async function changesOnDisk(codebase: Codebase, history: History, commit: string): Promise<Changes> {
  const [staged, checkout] = await Promise.all([history.changesSince(commit), codebase.checkout()]);
  return cached(
    cached(known, checkout, () => new Map()),
    commit,
    async () => {
      const changes = new Map(staged);
      const earlierPaths = new Map([...staged].flatMap(([path, { to }]) => (to ? [[to, path]] : [])));
      for (const path of checkout.deleted)
        if (staged.get(path)?.status === 'added') changes.delete(path);
        else changes.set(earlierPaths.get(path) ?? path, { status: 'deleted' });

      const withStatus = (status: Change['status']): string[] =>
        [...changes].flatMap(([path, change]) => (change.status === status ? [path] : []));
      // Git has compared what it was told of.
      const came = [...checkout.untracked, ...(checkout.deleted.length ? withStatus('added') : [])];
      const departures = akin(
        withStatus('deleted').map((path) => staged.get(path)?.to ?? path),
        came,
      );
      const arrivals = akin(came, departures);
      const names = new Set(departures.map(nameOf));
      const [before, after] = await Promise.all([
        linesOf(departures, async (path) => (await history.readStaged(path)) ?? history.read(commit, path)),
        linesOf(
          arrivals.sort((a, b) => Number(names.has(nameOf(b))) - Number(names.has(nameOf(a)))),
          (path) => textOf(codebase, path),
        ),
      ]);
      for (const [path, to] of pairUp(before, after)) {
        const from = earlierPaths.get(path) ?? path;
        if (to === from) changes.set(from, { status: 'modified' });
        else changes.set(from, { status: 'renamed', to });
        if (changes.get(to)?.status === 'added') changes.delete(to);
      }
      return changes;
    },
  );
}

/** A rename keeps a file's extension, or else the rest of its name. */
function akin(paths: readonly string[], others: readonly string[]): string[] {
  const partsOf = (path: string): string[] => [posix.extname(path), posix.parse(path).name];
  const parts = new Set(others.flatMap(partsOf));
  return paths.filter((path) => partsOf(path).some((part) => parts.has(part)));
}

interface FileLines {
  readonly path: string;
  /** Those that hold a word: any two files share their brackets. */
  readonly lines: ReadonlySet<string>;
}

function linesOf(paths: readonly string[], read: (path: string) => Promise<string | undefined>): Promise<FileLines[]> {
  return Promise.all(
    paths.slice(0, MOST_COMPARED).map(async (path) => {
      const lines = ((await read(path)) ?? '').split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
      return { path, lines: new Set(lines.map((line) => line.trim())) };
    }),
  );
}

/** Each file that went, with the one new file that is most like it. Of two that are as alike, neither is taken. */
function pairUp(before: readonly FileLines[], after: readonly FileLines[]): [from: string, to: string][] {
  const holders = new Map<string, FileLines[]>();
  for (const file of after) for (const line of file.lines) cached(holders, line, (): FileLines[] => []).push(file);
  const pairs = before.flatMap((from) => {
    const shared = groupBy(
      [...from.lines].flatMap((line) => holders.get(line) ?? []),
      (file) => file,
    );
    return [...shared].flatMap(([to, { length }]) => {
      const share = length / Math.max(from.lines.size, to.lines.size);
      const score = share + Number(nameOf(from.path) === nameOf(to.path));
      return share >= LEAST_SHARE ? [{ from: from.path, to: to.path, score }] : [];
    });
  });
  const [byFrom, byTo] = [groupBy(pairs, ({ from }) => from), groupBy(pairs, ({ to }) => to)];
  return pairs
    .filter((pair) =>
      [byFrom.get(pair.from), byTo.get(pair.to)].every((rivals) =>
        rivals?.every((rival) => rival === pair || rival.score < pair.score),
      ),
    )
    .map(({ from, to }) => [from, to]);
}
