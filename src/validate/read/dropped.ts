import { pathWithin } from '../../base/paths';
import type { Redactor } from '../../base/redact';
import type { Codebase } from '../../codebase/codebase';
import { idsIn } from './ids';
import { type Snapshot, takeSnapshot } from './snapshot';
import { shareOf, termsOf } from './terms';

/** A step that cited requirements in a committed version of the plan, and that no step of today resembles. */
export interface DroppedStep {
  readonly title: string;
  readonly cites: readonly string[];
  readonly commit: string;
}

const VERSIONS_READ = 3;
const SAME_STEP = 0.6;

/** Empty without git. A version that lacks most of today's steps was another plan, and tells nothing. */
export async function droppedSteps(snapshot: Snapshot, codebase: Codebase, redactor: Redactor): Promise<DroppedStep[]> {
  const [history, path] = [codebase.history(), pathWithin(codebase.root, snapshot.path)];
  if (!history || path === undefined) return [];
  const today = snapshot.steps.map((step) => termsOf(step.text));
  const titles = new Set(snapshot.steps.map((step) => step.title));
  const dropped: DroppedStep[] = [];
  for (const version of (await history.versionsOf(path)).slice(0, VERSIONS_READ)) {
    const text = (await history.read(version.commit, version.path)) ?? '';
    const steps = idsIn(text).length ? stepsIn(text, snapshot.path, redactor) : [];
    const gone = steps.filter((step) => {
      const terms = termsOf(step.text);
      return !titles.has(step.title) && !today.some((own) => shareOf(terms, own) >= SAME_STEP);
    });
    if (2 * (steps.length - gone.length) < today.length) break;
    dropped.push(
      ...gone.map(({ title, ownCites }) => ({ title, cites: ownCites, commit: version.commit.slice(0, 7) })),
    );
  }
  return dropped;
}

/** An old version that cannot be read as a plan is no fault of today's. */
function stepsIn(text: string, path: string, redactor: Redactor): Snapshot['steps'] {
  try {
    return takeSnapshot({ text, path, origin: 'file' }, redactor).steps;
  } catch {
    return [];
  }
}
