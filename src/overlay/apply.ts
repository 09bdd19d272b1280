import type { Codebase } from '../codebase/codebase';
import type { CodeEdit, Edit } from '../plan/edit';
import { applyCode } from './apply-code';
import { applyShape } from './apply-shape';
import { applyToFile, applyToSymbol } from './apply-prose';
import type { Outcome, Overlay } from './overlay';
import { withTexts } from './overlay-codebase';
import { openWorkspace, type Resolve } from './workspace';

/** Applies edits in their order, in memory. A parser is loaded only for a language that has code among them. */
export async function applyEdits(
  edits: readonly Edit[],
  codebase: Codebase,
  resolve: Resolve,
  signal?: AbortSignal,
): Promise<Overlay> {
  const workspace = await openWorkspace(codebase, resolve);
  const outcomes = new Map<CodeEdit, Outcome>();
  const kept = new Set(
    edits.flatMap((edit) => (edit.subject === 'symbol' && edit.kind === 'insert' ? edit.reference.name : [])),
  );
  let previous: Outcome | undefined;
  for (const edit of edits) {
    signal?.throwIfAborted();
    if (edit.subject === 'code') outcomes.set(edit, (previous = await applyCode(workspace, edit, previous)));
    else if (edit.subject === 'file') applyToFile(workspace, edit);
    // A name that one step removes and another adds is only being rewritten, unless the step says where it goes.
    else if (!kept.has(edit.reference.name) || edit.destination) await applyToSymbol(workspace, edit);
  }
  // A block that shows a declaration is more exact than a sentence, and a task than the overview before it.
  for (const edit of edits.toReversed()) if (edit.subject === 'symbol') await applyShape(workspace, edit);
  const { files, versions } = workspace;
  const texts = new Map([...files].map(([path, content]) => [path, content?.text]));
  return { before: codebase, after: withTexts(codebase, texts), files, versions, outcomes };
}
