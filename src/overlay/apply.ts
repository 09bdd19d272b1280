import { setImmediate as nextTurn } from 'node:timers/promises';
import { LIMITS } from '../base/limits';
import type { Codebase } from '../codebase/codebase';
import { type CodeEdit, type Edit, spanOf } from '../plan/edit';
import { applyCode } from './apply-code';
import { applyShape } from './apply-shape';
import { applyToFile, applyToSymbol } from './apply-prose';
import { codePastLimits } from './limits';
import type { Outcome, Overlay } from './overlay';
import { withTexts } from './overlay-codebase';
import { openWorkspace, OutOfTime, type Resolve } from './workspace';

/** Applies edits in their order, in memory. A parser is loaded only for a language that has code among them. */
export async function applyEdits(
  edits: readonly Edit[],
  codebase: Codebase,
  resolve: Resolve,
  signal?: AbortSignal,
  seconds: number = LIMITS.applySeconds,
): Promise<Overlay> {
  const workspace = await openWorkspace(codebase, resolve, seconds);
  const unapplied = new Map<Edit, string>(codePastLimits(edits));
  async function attempt<Result>(edit: Edit, apply: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return unapplied.has(edit) ? undefined : await apply();
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      unapplied.set(edit, `applying the plan's edits took more than the limit of ${seconds} seconds`);
      return undefined;
    }
  }

  const outcomes = new Map<CodeEdit, Outcome>();
  const kept = new Set(
    edits.flatMap((edit) => (edit.subject === 'symbol' && edit.kind === 'insert' ? edit.reference.name : [])),
  );
  let previous: Outcome | undefined;
  for (const edit of edits) {
    signal?.throwIfAborted();
    if (edit.subject === 'code') {
      // Git's answers are taken in meanwhile, and its next commands start.
      await nextTurn();
      previous = await attempt(edit, () => applyCode(workspace, edit, previous));
      outcomes.set(edit, previous ?? { strays: edit.code ? [spanOf(edit.code)] : [] });
    } else if (edit.subject === 'file') applyToFile(workspace, edit);
    // A name that one step removes and another adds is only being rewritten, unless the step says where it goes.
    else if (!kept.has(edit.reference.name) || edit.destination)
      await attempt(edit, () => applyToSymbol(workspace, edit));
  }
  // A block that shows a declaration is more exact than a sentence, and a task than the overview before it.
  for (const edit of edits.toReversed())
    if (edit.subject === 'symbol') await attempt(edit, () => applyShape(workspace, edit));
  const { files, versions } = workspace;
  const texts = new Map([...files].map(([path, content]) => [path, content?.text]));
  return { before: codebase, after: withTexts(codebase, texts), files, versions, outcomes, unapplied };
}
