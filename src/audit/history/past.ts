import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, groupBy, unique } from '../../base/collections';
import { languageOf } from '../../base/languages';
import { changesOnDisk } from '../../codebase/changes';
import type { Codebase } from '../../codebase/codebase';
import { nameOf } from '../../codebase/file-tree';
import type { Change, History } from '../../codebase/history';
import type { PlanInput } from '../../plan/input';
import type { Evidence } from '../report';
import { baselineCommits } from './baseline';
import type { SavedVersion } from './saved-versions';

export interface Move {
  readonly from: string;
  /** Undefined where it was deleted. */
  readonly to?: string;
}

/** The code as it was when a part of the plan was written. */
export interface Baseline {
  readonly commit: string;
  readonly changes: ReadonlyMap<string, Change>;
  /** A file as it was then, by its path today. */
  read(path: string): Promise<string | undefined>;
  /** Files renamed or deleted since, by their name then. */
  readonly removals: ReadonlyMap<string, readonly Move[]>;
  /** Where a file is today that was renamed and then changed too much to be known again. */
  successorOf(path: string): Promise<string | undefined>;
  /** The text then of the files that have changed since: in a commit, or among `named` in the work tree. */
  changedCode(named: readonly string[]): Promise<readonly { path: string; text: string }[]>;
  /** Whether this very commit added the file, as when a plan lands with its code. */
  isNewIn(path: string): Promise<boolean>;
  /** The commit since then that last touched these paths, or this word in them. Empty where the change is not committed. */
  blame(paths: readonly string[], word?: string): Promise<Evidence[]>;
}

export interface Past {
  /** The code as it was when the plan first said `text`. */
  baselineOf(text: string): Promise<Baseline | undefined>;
  /** The baseline of the plan's oldest line. */
  earliest(): Promise<Baseline | undefined>;
  /** The last commit ever to touch these paths, or this word in them. */
  lastTouch(paths: readonly string[], word?: string): Promise<Evidence[]>;
  /** Whether git holds the plan. */
  isCommitted(): Promise<boolean>;
  /** Whether a file may have changed since the plan was written. Uncommitted work that is older than the plan has not. */
  isNewer(path: string): Promise<boolean>;
}

const NO_PAST: Past = {
  baselineOf: async () => undefined,
  earliest: async () => undefined,
  lastTouch: async () => [],
  isCommitted: async () => false,
  isNewer: async () => false,
};
const MOST_COMPARED = 600;
/** How often a file is followed from one name to the next. */
const MOST_RENAMES = 5;

/** Starts reading the plan's history at once, so that git works while the plan is parsed. */
export function openPast(codebase: Codebase, plan: PlanInput, saves?: Promise<readonly SavedVersion[]>): Past {
  const history = codebase.history();
  if (!history) return NO_PAST;
  const commits = baselineCommits(plan, codebase.root, history, saves);
  const baselines = new Map<string, Promise<Baseline>>();
  const byText = new Map<string, Promise<Baseline | undefined>>();
  const at = async (commit: string | undefined): Promise<Baseline | undefined> =>
    commit === undefined ? undefined : cached(baselines, commit, () => baselineAt(codebase, history, commit));
  const earliest = commits.ofPlan().then(at);
  // It fails only where the files cannot be listed, and the audit reports that.
  earliest.catch(() => undefined);
  return {
    earliest: () => earliest,
    lastTouch: (paths, word) => commitEvidence(history, undefined, paths, word),
    isCommitted: () => commits.isCommitted(),
    async isNewer(path) {
      const savedAt = (await saves)?.at(-1)?.savedAt ?? plan.savedAt;
      const file = await stat(join(codebase.root, path)).catch(() => undefined);
      return !file || (await commits.isCommitted()) || (savedAt !== undefined && file.mtime > new Date(savedAt));
    },
    baselineOf: (text) => cached(byText, text, () => commits.ofText(text).then(at)),
  };
}

async function baselineAt(codebase: Codebase, history: History, commit: string): Promise<Baseline> {
  const changed = new WeakMap<readonly string[], ReturnType<Baseline['changedCode']>>();
  const changes = await changesOnDisk(codebase, history, commit);
  const earlierPaths = new Map([...changes].flatMap(([path, { to }]) => (to ? [[to, path]] : [])));
  return {
    commit,
    changes,
    read: (path) => history.read(commit, earlierPaths.get(path) ?? path),
    removals: groupBy(
      [...changes].flatMap(([from, { status, to }]) =>
        status === 'deleted' || status === 'renamed' ? [{ from, to }] : [],
      ),
      ({ from }) => nameOf(from),
    ),
    async successorOf(path) {
      let name: string | undefined = path;
      for (let renames = 0; name && renames < MOST_RENAMES; renames++) {
        const last = await history.lastChange(commit, [name]);
        name = last && (await history.renamesIn(last.id)).get(name)?.to;
        if (name && (await codebase.tree()).hasFile(name)) return name;
      }
      return undefined;
    },
    changedCode: (named) =>
      cached(changed, named, async () => {
        const committed = [...changes]
          .filter(([path, { status }]) => status !== 'added' && languageOf(path))
          .map(([path]) => path);
        const pairs = await Promise.all(
          unique([...named, ...committed])
            .slice(0, MOST_COMPARED)
            .map(async (path) => {
              const [text, today] = await Promise.all([history.read(commit, path), codebase.read(path)]);
              const mayBeSame = today.status === 'text' ? today.text === text : today.status !== 'absent';
              return text === undefined || mayBeSame ? [] : [{ path, text }];
            }),
        );
        return pairs.flat();
      }),
    isNewIn: async (path) => commit !== 'HEAD' && (await history.read(`${commit}^`, path)) === undefined,
    blame: (paths, word) => commitEvidence(history, commit, paths, word),
  };
}

async function commitEvidence(
  history: History,
  since: string | undefined,
  paths: readonly string[],
  word?: string,
): Promise<Evidence[]> {
  const commit = await history.lastChange(since, paths, word);
  return commit ? [{ kind: 'commit', ...commit }] : [];
}

/** " in commit abc123", for a message. */
export function byCommit([evidence]: readonly Evidence[]): string {
  return evidence?.kind === 'commit' ? ` in commit ${evidence.id}` : '';
}
