import { isProse } from '../base/languages';
import { isCopy, isGenerated, isLockFile, isSnapshot } from '../codebase/derived';
import { folderOf, isUnder } from '../codebase/file-tree';
import { isTestCode } from '../codebase/project/tests';
import { isEdit } from '../plan/reference';
import { changedNames, subjectOf } from './changed-names';
import type { Context } from './context';
import { termsOf } from './likeness';
import { type Built, freshIn } from './located';
import { isGap, type Observation } from './observation';
import type { SetApartReason } from './report';
import type { FileState } from './work';

export interface Extras {
  readonly unplanned: readonly FileState[];
  readonly declarations: readonly Built[];
  readonly setApart: readonly { readonly file: FileState; readonly reason: SetApartReason }[];
}

/** The changes that no step accounts for, with those that come with honest work set apart. */
export function findExtras(context: Context, observations: readonly Observation[]): Extras {
  const { work, replay, planPath } = context;
  const edits = replay.targets.filter(
    ({ reference }) => isEdit(reference) && (!reference.mention || reference.mention === 'hedged'),
  );
  const accounted = new Set([
    ...edits.map(context.fileOf),
    ...observations.filter((one) => !isGap(one)).map(({ file }) => file),
  ]);
  // A sentence that speaks of `src/**` does not make all of it planned.
  const loose = replay.looseEdits().filter(({ path, reference }) => reference.force === 'label' || !path.endsWith('*'));
  const isPlanned = (file: FileState): boolean =>
    accounted.has(file) ||
    loose.some(({ form, path, matches }) =>
      form === 'folder' ? isUnder(file.path, path) : matches.includes(file.path),
    );
  const planned = work.changed.filter(isPlanned);
  const rest = work.changed.filter((file) => !isPlanned(file) && file.path !== planPath);
  const names = rest.length ? changedNames(planned) : new Set<string>();
  const sorted = rest.map((file) => ({ file, reason: reasonToSetApart(context, file, names) }));
  return {
    unplanned: sorted.flatMap(({ file, reason }) => (reason ? [] : file)),
    declarations: extraDeclarations(context, planned, observations),
    setApart: sorted.flatMap(({ file, reason }) => (reason ? { file, reason } : [])),
  };
}

function reasonToSetApart(
  { plan, planPath }: Context,
  file: FileState,
  names: ReadonlySet<string>,
): SetApartReason | undefined {
  const { path } = file;
  if (isLockFile(path)) return 'lock-file';
  if (isSnapshot(path)) return 'snapshot';
  if (isCopy(path) || isGenerated(path, file.after?.text)) return 'generated';
  if (planPath && folderOf(planPath) && isProse(path) && isUnder(path, folderOf(planPath))) return 'plan';
  if (plan.text.includes(path)) return 'named';
  const usesPlanned = (text: string): boolean => [...termsOf(text)].some((term) => names.has(term));
  const lines = [...file.addedLines(), ...file.removedLines()];
  if (isTestCode(path))
    return lines.some(({ text }) => usesPlanned(text)) || names.has(subjectOf(path)) ? 'test' : undefined;
  const follows =
    file.change === 'modified' &&
    file.after?.language &&
    !freshIn(file).length &&
    lines.some(({ text }) => usesPlanned(text));
  return follows ? 'follows' : undefined;
}

/** A new function or type that the plan does not name, and that no other new code uses: a helper is part of what calls it. */
function extraDeclarations(
  context: Context,
  planned: readonly FileState[],
  observations: readonly Observation[],
): Built[] {
  const standIns = new Set(observations.map(({ built }) => built));
  const code = planned.filter(({ path }) => !isTestCode(path));
  return code.flatMap(freshIn).filter(({ file, declared }) => {
    const { kind, name, parent } = declared;
    if ((kind !== 'function' && kind !== 'type') || standIns.has(declared) || context.names(name)) return false;
    if (parent && (parent.kind !== 'type' || freshIn(file).some((one) => one.declared === parent))) return false;
    return !context.isUsed(name);
  });
}
