/** Whether a plan sees to the users of what it changes. */
import { languageOf } from '../../base/languages';
import type { Span } from '../../base/text-edit';
import { textOf } from '../../codebase/codebase';
import { folderOf, isUnder, stemOf } from '../../codebase/file-tree';
import { lineAt, wordOffsets } from '../../codebase/lexical';
import { editsOf } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import type { Item } from '../../plan/item';
import { isEdit } from '../../plan/reference';
import { says } from '../../plan/sentences';
import { comesAfter, stepOf, taskOf } from '../../plan/steps';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations } from '../../semantics/outline';
import type { Context } from '../context/context';
import type { User } from './breakage';
import type { DryRun } from './dry-run';

/** What makes the change. */
export type Cause = Pick<Edit, 'item' | 'kind'> & Partial<Pick<Edit, 'subject'>>;

/** Whether a step edits a file for this change. One that only names the file, or edits it for another reason, does not. */
export function seesTo(
  context: Context,
  { overlay }: DryRun,
  file: string,
  edit: Cause,
  words: readonly string[],
): boolean {
  const { plan, replay } = context;
  const speaksOfIt = ({ text }: Item): boolean => words.some((word) => wordOffsets(text, word).length > 0);
  const task = taskOf(plan, edit.item);
  // "In `Checkout`, replace …" names a file by its class.
  const stem = stemOf(file);
  const namesClass =
    /^[A-Z]\w*[a-z][A-Z]/.test(stem) &&
    task?.items.some((one) => {
      const step = stepOf(plan, one);
      return (
        step !== task &&
        one.shape !== 'code' &&
        one.text.includes(`\`${stem}\``) &&
        step?.items.some(speaksOfIt) &&
        !step.items.includes(edit.item)
      );
    });
  if (namesClass) return true;
  const editors = [
    ...replay.sameAs({ path: file, matches: [file] }),
    ...replay
      .looseEdits()
      .filter(({ form, matches }) =>
        matches.some((match) => (form === 'folder' ? isUnder(file, match) : match === file)),
      ),
  ].filter(
    ({ reference, item }) => !reference.mention && (isEdit(reference) || (item !== edit.item && speaksOfIt(item))),
  );
  const shown = editsOf(overlay, file).filter((other) => other !== edit);
  if (shown.some((other) => speaksOfIt(other.item))) return true;
  return editors.some(({ item }) => {
    const own = taskOf(plan, item);
    const isShown = editsOf(overlay, file).some(
      (other) => other.subject === 'code' && taskOf(plan, other.item) === own,
    );
    const said = (own?.items ?? stepOf(plan, item)?.items ?? [item]).filter((one) => one.shape !== 'code');
    // A task's own list of files holds those that its change reaches.
    if (own === task && own?.word && item.kind === 'file-target') return true;
    // Within the task that makes the change, an edit whose code is not shown is likely for it.
    if (own === task || (item.kind === 'file-target' && item.parent === edit.item.parent && !own?.id))
      return (
        !isShown ||
        said.some(
          (one) => speaksOfIt(one) && (says(one.text, 'users') || (edit.subject === 'file' && one !== edit.item)),
        )
      );
    return said.some(speaksOfIt);
  });
}

/**
 * Whether each use in a file stands in a function that a later task for that file names, or in a type that it replaces.
 * The uses may go with that work, and their import with them.
 */
export async function isReworked(
  { plan, replay, codebase }: Context,
  file: string,
  users: readonly User[],
  { item }: Cause,
): Promise<boolean> {
  const later = replay
    .sameAs({ path: file, matches: [file] })
    .filter((target) => isEdit(target.reference) && !target.reference.mention && comesAfter(plan, target.item, item))
    .flatMap((target) => taskOf(plan, target.item)?.items ?? []);
  const said = later.flatMap(({ references }) =>
    references.flatMap((one) => (one.kind === 'symbol' && !one.mention ? one.name : [])),
  );
  const replaced = plan.edits.flatMap((edit) =>
    edit.subject === 'code' && later.includes(edit.item) ? edit.replaced : [],
  );
  const language = languageOf(file);
  const text = said.length ? await textOf(codebase, file) : undefined;
  const outline = language && text !== undefined ? (await loadOutliner(language))?.(file, text) : undefined;
  if (!outline || text === undefined) return false;
  const holdsAny = (spans: readonly Span[], { line }: User): boolean =>
    spans.some(({ start, end }) => lineAt(text, start) <= line && line <= lineAt(text, end));
  const reworked = allDeclarations(outline.declarations).filter(({ kind, name }) =>
    (kind === 'function' ? said : replaced).includes(name),
  );
  const uses = users.filter((user) => !holdsAny(outline.imports, user));
  return uses.length > 0 && uses.every((user) => holdsAny(reworked, user));
}

/** Whether the task that makes a change ends by testing the Go package of a file that it does not edit. A later task then comes too late. */
export function isTestedUnmended(context: Context, { overlay }: DryRun, file: string, { item }: Cause): boolean {
  const items = file.endsWith('.go') ? (taskOf(context.plan, item)?.items ?? []) : [];
  const isEdited =
    editsOf(overlay, file).some((edit) => items.includes(edit.item)) ||
    items.some(({ references }) =>
      references.some((one) => one.kind === 'path' && `/${file}`.endsWith(`/${one.path}`)),
    );
  const run = items.findLast(({ references }) => references.some((one) => one.kind === 'operand' && one.tool === 'go'));
  if (isEdited || !run || run.index < item.index) return false;
  const expectsFailure = items.some(
    (one) => one.index >= run.index - 1 && one.shape !== 'code' && says(one.text, 'failure'),
  );
  const isMendedBefore = context.replay
    .sameAs({ path: file, matches: [file] })
    .some((one) => isEdit(one.reference) && one.item.index < item.index && taskOf(context.plan, one.item));
  return (
    !expectsFailure &&
    !isMendedBefore &&
    run.references.some(
      (one) =>
        one.kind === 'operand' && `/${folderOf(file)}`.endsWith(one.value.replace(/^\.|\/(?:\.{3})?$/g, '') || '//'),
    )
  );
}
