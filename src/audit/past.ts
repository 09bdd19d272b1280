import { cached, groupBy, once, unique } from '../base/collections';
import { languageOf } from '../base/languages';
import { type Codebase, textOf } from '../codebase/codebase';
import { nameOf } from '../codebase/file-tree';
import type { Change, History } from '../codebase/history';
import type { Evidence } from './report';

export interface Move {
  readonly from: string;
  /** Undefined where it was deleted. */
  readonly to?: string;
}

/** The code as it was when a part of the plan was written. */
export interface Baseline {
  readonly changes: ReadonlyMap<string, Change>;
  /** A file as it was then, by its path today. */
  read(path: string): Promise<string | undefined>;
  /** Files renamed or deleted since, by their name then. */
  readonly removals: ReadonlyMap<string, readonly Move[]>;
  /** The text then of the files that have changed since: in a commit, or among `named` in the work tree. */
  changedCode(named: readonly string[]): Promise<readonly { path: string; text: string }[]>;
  /** Whether this very commit added the file, as when a plan lands with its code. */
  isNewIn(path: string): Promise<boolean>;
  /** The commit since then that last touched these paths, or this word in them. Empty where the change is not committed. */
  blame(paths: readonly string[], word?: string): Promise<Evidence[]>;
}

export interface Past {
  /** When the plan first said `text` and has said it ever since; ticking a box or reflowing a line does not count. */
  baselineOf(text: string): Promise<Baseline | undefined>;
  /** The baseline of the plan's oldest line. */
  earliest(): Promise<Baseline | undefined>;
  /** The last commit ever to touch these paths, or this word in them. */
  lastTouch(paths: readonly string[], word?: string): Promise<Evidence[]>;
  /** Whether git holds the plan. */
  isCommitted(): Promise<boolean>;
}

const NO_PAST: Past = {
  baselineOf: async () => undefined,
  earliest: async () => undefined,
  lastTouch: async () => [],
  isCommitted: async () => false,
};
const MOST_COMPARED = 600;
const squeezed = (text: string): string => text.replace(/\s+/g, ' ');
const texts = new WeakMap<History, Map<string, Promise<string>>>();

/** Starts reading the plan's history at once, so that git works while the plan is parsed. */
export function openPast(codebase: Codebase, planPath: string | undefined, savedAt: Date | undefined): Past {
  const history = codebase.history();
  if (!history) return NO_PAST;
  const versions = planPath === undefined ? Promise.resolve([]) : history.versionsOf(planPath);
  const uncommitted = once(async () =>
    savedAt && !(await versions).length ? history.lastCommitBefore(savedAt) : 'HEAD',
  );
  const baselines = new Map<string, Promise<Baseline>>();
  const byText = new Map<string, Promise<Baseline | undefined>>();
  const at = async (commit: string | undefined): Promise<Baseline | undefined> =>
    commit === undefined ? undefined : cached(baselines, commit, () => baselineAt(codebase, history, commit));
  const earliest = once(async () => at((await versions).at(-1)?.commit ?? (await uncommitted())));
  const known = cached(texts, history, () => new Map());
  const planTexts = once(async () =>
    Promise.all(
      (await versions).map(({ commit, path }) =>
        cached(known, `${commit} ${path}`, async () => squeezed((await history.read(commit, path)) ?? '')),
      ),
    ),
  );
  void Promise.all([earliest(), planTexts()]);
  return {
    earliest,
    lastTouch: (paths, word) => commitEvidence(history, undefined, paths, word),
    isCommitted: async () => (await versions).length > 0,
    baselineOf: (text) =>
      cached(byText, text, async () => {
        const needle = squeezed(text);
        const firstWithout = (await planTexts()).findIndex((version) => !version.includes(needle));
        return firstWithout < 0 ? earliest() : at((await versions)[firstWithout - 1]?.commit ?? 'HEAD');
      }),
  };
}

async function baselineAt(codebase: Codebase, history: History, commit: string): Promise<Baseline> {
  const changed = new WeakMap<readonly string[], ReturnType<Baseline['changedCode']>>();
  const changes = await history.changesSince(commit);
  const earlierPaths = new Map([...changes].flatMap(([path, { to }]) => (to ? [[to, path]] : [])));
  return {
    changes,
    read: (path) => history.read(commit, earlierPaths.get(path) ?? path),
    removals: groupBy(
      [...changes].flatMap(([from, { status, to }]) =>
        status === 'deleted' || status === 'renamed' ? [{ from, to }] : [],
      ),
      ({ from }) => nameOf(from),
    ),
    changedCode: (named) =>
      cached(changed, named, async () => {
        const committed = [...changes]
          .filter(([path, { status }]) => status !== 'added' && languageOf(path))
          .map(([path]) => path);
        const pairs = await Promise.all(
          unique([...named, ...committed])
            .slice(0, MOST_COMPARED)
            .map(async (path) => {
              const [text, today] = await Promise.all([history.read(commit, path), textOf(codebase, path)]);
              return text === undefined || text === today ? [] : [{ path, text }];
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
