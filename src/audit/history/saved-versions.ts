import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { cached } from '../../base/collections';
import { homePath } from '../../base/home';
import { LIMITS } from '../../base/limits';
import { pathWithin } from '../../base/paths';
import { writeTextFile } from '../../base/safe-write';
import { sha256 } from '../../base/sha256';
import { textCache } from '../../base/text-cache';
import { readTextFile, type TextFile, withNewlines } from '../../base/text-file';
import type { Codebase } from '../../codebase/codebase';
import type { History } from '../../codebase/history';

const savedVersion = z.object({
  /** The last commit when it was saved. */
  commit: z.string().regex(/^[0-9a-f]+$/),
  savedAt: z.iso.datetime(),
  fingerprint: z.string(),
});
const VERSION = 1;
const stored = z.object({ version: z.number(), saves: z.array(savedVersion).catch([]) });

/** A state of a plan's file that git did not hold. */
export type SavedVersion = z.infer<typeof savedVersion>;

const MOST_SAVES = 30;
const MOST_PLANS = 500;
/** Two texts under one file name are one plan where they share this much of the word pairs of the longer, or of the shorter. */
const SAME_PLAN = { ofLonger: 0.25, ofShorter: 0.75 };
/** Enough to tell a plan's words apart, and too little to give a secret away. */
const HASH_LENGTH = 5;
const hashes = textCache<string, string>({ max: 30_000 });

/** A short hash of each word, in order, so that the fingerprint of a text holds that of any run of its words. */
export function fingerprintOf(text: string): string {
  const words = text.replace(/\[x\]/gi, '').match(/\w+|[^\p{ASCII}\s]/gu) ?? [];
  return words.map((word) => cached(hashes, word, () => sha256(word).slice(0, HASH_LENGTH))).join(' ');
}

/**
 * For a host: notes the plan's file as it is now in the user's folder, and gives all its saves, newest first.
 * A file's time tells only of its last save; these tell when each part of it was written. It never fails: where
 * the folder cannot be written, only the last save is known.
 */
export async function rememberPlan(
  path: string | undefined,
  codebase: Codebase,
  { isReadOnly = false } = {},
): Promise<readonly SavedVersion[]> {
  const history = codebase.history();
  const plan = history && path !== undefined ? await readTextFile(path).catch(() => undefined) : undefined;
  if (!history || !plan) return [];
  const storePath = homePath('baselines', `${sha256(`${codebase.root}\n${plan.path}`).slice(0, 32)}.json`);
  const [store, committed] = await Promise.all([
    readTextFile(storePath).catch(() => undefined),
    committedText(history, pathWithin(codebase.root, plan.path)),
  ]);
  const isCommitted = committed === withNewlines(plan.text);
  if (isCommitted && !store) return [];

  const { version, saves } = parse(store);
  const fingerprint = fingerprintOf(plan.text);
  if (saves[0]?.fingerprint === fingerprint) return saves;
  const earlier = saves[0] && isSamePlan(saves[0].fingerprint, fingerprint) ? saves : [];
  if (isCommitted) return earlier;
  const commit = await history.lastCommitBefore(plan.savedAt);
  if (commit === undefined) return earlier;
  const all = withinBounds([
    { commit, savedAt: plan.savedAt.toISOString(), fingerprint },
    // Of the saves between two commits, the last says all.
    ...earlier.slice(earlier[0]?.commit === commit ? 1 : 0),
  ]);
  if (version <= VERSION && !isReadOnly) await write(storePath, store, all).catch(() => undefined);
  return all;
}

async function committedText(history: History, path: string | undefined): Promise<string | undefined> {
  const [latest] = path === undefined ? [] : await history.versionsOf(path);
  return latest && history.read(latest.commit, latest.path);
}

/** A damaged file knows of no save, and neither does one of a newer version. */
function parse(store: TextFile | undefined): z.infer<typeof stored> {
  try {
    const { version, saves } = stored.parse(JSON.parse(store?.text ?? ''));
    return { version, saves: version === VERSION ? saves : [] };
  } catch {
    return { version: VERSION, saves: [] };
  }
}

function isSamePlan(one: string, other: string): boolean {
  const pairsOf = (fingerprint: string): Set<string> =>
    new Set(fingerprint.split(' ').flatMap((word, at, words) => (at ? [`${words[at - 1]} ${word}`] : [])));
  const [before, after] = [pairsOf(one), pairsOf(other)];
  const shared = [...before].filter((pair) => after.has(pair)).length;
  return (
    shared >= SAME_PLAN.ofLonger * Math.max(before.size, after.size) ||
    shared >= SAME_PLAN.ofShorter * Math.min(before.size, after.size)
  );
}

/** The first save dates most of a plan, so those after it go first. */
function withinBounds(saves: readonly SavedVersion[]): readonly SavedVersion[] {
  const fits = saves.length <= MOST_SAVES && JSON.stringify(saves).length < LIMITS.planBytes;
  return fits || saves.length <= 2 ? saves : withinBounds(saves.toSpliced(-2, 1));
}

async function write(path: string, replaces: TextFile | undefined, saves: readonly SavedVersion[]): Promise<void> {
  await writeTextFile(path, `${JSON.stringify({ version: VERSION, saves })}\n`, { replaces });
  const folder = homePath('baselines');
  const names = replaces ? [] : await readdir(folder);
  if (names.length <= MOST_PLANS) return;
  const files = await Promise.all(
    names.map(async (name) => ({ name, time: (await stat(join(folder, name))).mtimeMs })),
  );
  const oldest = files.sort((a, b) => b.time - a.time).slice(MOST_PLANS);
  await Promise.all(oldest.map(({ name }) => rm(join(folder, name))));
}
