/** Whether a plan sees to the users of what it changes. */
import { folderOf, isUnder, stemOf } from '../../codebase/file-tree';
import { wordOffsets } from '../../codebase/lexical';
import { editsOf } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import type { Item } from '../../plan/item';
import { isEdit } from '../../plan/reference';
import { says } from '../../plan/sentences';
import { stepOf, taskOf } from '../../plan/steps';
import type { Context } from '../context/context';
import type { DryRun } from './dry-run';

/** What makes the change. */
type Cause = Pick<Edit, 'item' | 'kind'> & Partial<Pick<Edit, 'subject'>>;

/** "Update all `Cart` constructors", "any call sites that still use it", "fix what the compiler finds". */
const SWEEP =
  /\b(?:all|every|each|any|remaining)\s+(?:[\w`:.()-]+\s+){0,3}(?:call[- ]?sites?|callers?|usages?|references?|importers?|consumers?|constructors?|constructions?|initiali[sz]ers?|literals?|impls?|implement(?:ation|[eo]r)s?|places?|(?:tests?|files?|code|components?|modules?) (?:referencing|using|calling|importing|that))\b(?!\s*[(:]\s*`)|\b(?:fix|follow|resolve)\b.{0,30}\b(?:compiler?|compilation|type|build) errors\b|\b(?:fix|update) the (?:call|construction) sites\b|\bcompiler will (?:name|find|flag|point|list|show)\b/i;
const SEARCH = /\b(?:grep|rg)\b.*/g;
/** As many names after "all places" are the list of them. */
const LEAST_LISTED = 3;

/**
 * A task that says to update "all callers", or searches for the name, has the users in hand without naming them. So has
 * one that re-exports what it moves.
 */
export function sweeps({ plan }: Context, { item, kind }: Cause, names: readonly string[]): boolean {
  const step = taskOf(plan, item);
  const next = step && plan.items[(step.items.at(-1)?.index ?? 0) + 1];
  const around = step
    ? [...step.items, ...(next ? [next] : [])]
    : plan.items.slice(Math.max(0, item.index - 1), item.index + 2);
  const others = plan.edits.flatMap((other) =>
    other.subject === 'symbol' && other.parameters && !names.includes(other.reference.name) ? other.reference.name : [],
  );
  const isAboutIt = (text: string): boolean => names.some((name) => text.includes(name));
  const isOfAnother = (clause: string): boolean => !isAboutIt(clause) && others.some((one) => clause.includes(one));
  const isListed = ({ index }: Item): boolean =>
    (/^In (`[^`]+`(?:,|,? and)? ?)+/.exec(plan.items[index + 1]?.text ?? '')?.[0].split('`').length ?? 0) >
    LEAST_LISTED * 2;
  const isSweep = (clause: string, own: Item): boolean =>
    says(clause, 'sweep') ||
    (SWEEP.test(clause) && !isListed(own) && !/\b(?:unchanged|unaffected|keeps? (?:working|compiling))\b/.test(clause));
  return around.some(
    (own) =>
      own.text.match(SEARCH)?.some(isAboutIt) === true ||
      (own.shape !== 'code' &&
        own.text
          .split(/[;.]\s/)
          .some(
            (clause) =>
              (isSweep(clause, own) && !isOfAnother(clause)) || (kind === 'rename' && /re-?export/i.test(clause)),
          )),
  );
}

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
