import { cached, once } from '../../base/collections';
import { pathWithin } from '../../base/paths';
import type { History } from '../../codebase/history';
import type { PlanInput } from '../../plan/input';
import { fingerprintOf, type SavedVersion } from './saved-versions';

/**
 * The commits at which a plan and its parts were written. Each is an id, `HEAD` for what is being written now, or
 * undefined where history does not reach back so far.
 */
export interface BaselineCommits {
  /** That of the plan's first version. */
  ofPlan(): Promise<string | undefined>;
  /** When the plan first said `text` and has said it ever since; ticking a box or reflowing a line does not count. */
  ofText(text: string): Promise<string | undefined>;
  /** Whether git holds the plan. */
  isCommitted(): Promise<boolean>;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ');
const texts = new WeakMap<History, Map<string, Promise<string>>>();

/**
 * Dates a plan by its commits and by the saves that its host remembers, whichever saw the text first. With neither,
 * the time of its file dates all of it. Starts git at once, and writes nothing.
 */
export function baselineCommits(
  plan: PlanInput,
  root: string,
  history: History,
  saves: Promise<readonly SavedVersion[]> = Promise.resolve([]),
): BaselineCommits {
  const path = plan.path && pathWithin(root, plan.path);
  const versions = path === undefined ? Promise.resolve([]) : history.versionsOf(path);
  const known = cached(texts, history, () => new Map());
  const committedTexts = versions.then((all) =>
    Promise.all(
      all.map(({ commit, path }) =>
        cached(known, `${commit} ${path}`, async () => squeezed((await history.read(commit, path)) ?? '')),
      ),
    ),
  );
  const ownFingerprint = once(() => fingerprintOf(plan.text));

  async function oldestOf(committed: string | undefined, save: SavedVersion | undefined): Promise<string | undefined> {
    // A new clone, or a rebase long ago, may have lost the commit.
    const saved =
      save &&
      ((await history.isAncestor(save.commit, save.commit))
        ? save.commit
        : await history.lastCommitBefore(new Date(save.savedAt)));
    if (committed && saved) return (await history.isAncestor(saved, committed)) ? saved : committed;
    if (committed ?? save) return committed ?? saved;
    const hasVersions = (await versions).length > 0 || (await saves).length > 0;
    return plan.savedAt && !hasVersions ? history.lastCommitBefore(plan.savedAt) : 'HEAD';
  }

  async function firstSaveWith(text: string): Promise<SavedVersion | undefined> {
    const all = await saves;
    if (!all.length) return undefined;
    const whole = fingerprintOf(text);
    // The text may begin in the middle of a word.
    const words = ownFingerprint().includes(whole) ? whole : fingerprintOf(text.replace(/^\w+/, ''));
    return all[oldestOfRun(all, ({ fingerprint }) => fingerprint.includes(words))];
  }

  return {
    ofPlan: async () => oldestOf((await versions).at(-1)?.commit, (await saves).at(-1)),
    async ofText(text) {
      const needle = squeezed(text);
      const first = (await versions)[oldestOfRun(await committedTexts, (version) => version.includes(needle))];
      return oldestOf(first?.commit, await firstSaveWith(text));
    },
    isCommitted: async () => (await versions).length > 0,
  };
}

/** The index at which the versions, newest first, last pass the test without a break; -1 where the newest fails it. */
function oldestOfRun<Version>(versions: readonly Version[], holds: (version: Version) => boolean): number {
  const firstWithout = versions.findIndex((version) => !holds(version));
  return (firstWithout < 0 ? versions.length : firstWithout) - 1;
}
