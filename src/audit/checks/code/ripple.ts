import { groupBy, unique, uniqueBy } from '../../../base/collections';
import { isDistinctive } from '../../../base/identifiers';
import { languageOf } from '../../../base/languages';
import { overlaps, type Span } from '../../../base/text-edit';
import { listed, plural } from '../../../base/words';
import { codeOf, textOf } from '../../../codebase/codebase';
import { nameOf, stemOf } from '../../../codebase/file-tree';
import { wordOffsets } from '../../../codebase/lexical';
import { type Change, changesOf } from '../../../overlay/changes';
import { declaredNames } from '../../../overlay/choose-file';
import { editsOf, trace } from '../../../overlay/overlay';
import { leadOf } from '../../../plan/candidates';
import type { FileEdit } from '../../../plan/edit';
import type { Item } from '../../../plan/item';
import { says } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { FindingCode } from '../../catalogue';
import type { Context } from '../../context/context';
import {
  type Breakage,
  breakageOf,
  moduleWord,
  questionAbout,
  questionAboutFile,
  usedName,
  type User,
} from '../../dry-run/breakage';
import type { DryRun } from '../../dry-run/dry-run';
import { goCallsOutdated } from '../../dry-run/go-calls';
import { implementersLacking, implementersOutdated } from '../../dry-run/implementers';
import { isReworked, isTestedUnmended, seesTo } from '../../dry-run/mending';
import { pathUsers } from '../../dry-run/path-users';
import { proseOf } from '../../dry-run/spoken';
import { sweptBy } from '../../dry-run/sweeps';
import { unshownIn } from '../../dry-run/unshown';
import { type Check, type Draft, inCode, judgeEach, notChecked } from '../check';

const FILES_NAMED = 3;
const MOST_EVIDENCE = 20;
/** Of a folder that is deleted or moved. */
const MOST_FILES_FOLLOWED = 30;

/** What the plan's edits break in code that no step mends: callers, readers, implementers and importers. */
export const ripple: Check = {
  async run(context) {
    const run = await context.dryRun();
    const { files } = run.overlay;
    const changed = [...files.keys()].filter((file) => context.tree.hasFile(file) && languageOf(file));
    const gone = groupBy(
      changed.filter((file) => !files.get(file)),
      (file) => editsOf(run.overlay, file).at(-1),
    );
    const changes = (
      await Promise.all(changed.filter((file) => files.get(file)).map((file) => changesOf(run.overlay, file)))
    ).flat();
    const removedTypes = new Set(changes.filter(({ kind }) => kind === 'removed').map(({ old }) => old.name));
    const strays = [...run.overlay.outcomes.values()].flatMap((outcome) => outcome.strays);
    const isCertain = (change: Change): boolean =>
      !strays.some((span) => overlaps(span, placeOf(context, run, change)));
    const sure = changes.filter((one) => isCertain(one) && !removedTypes.has(one.old.owner ?? ''));
    const abridged = await Promise.all(sure.map((one) => isAbridged(context, run, one)));
    const open = sure.filter((_, at) => !abridged[at]);
    await context.codebase.search(
      [
        ...open.flatMap((change) => [...questionAbout(change).words, moduleWord(change.file)]),
        ...[...gone.values()].flat().map(moduleWord),
      ],
      context.signal,
    );
    const unapplied = [...run.overlay.unapplied].filter(([edit]) => edit.subject !== 'code' || !edit.code);
    return [
      ...unapplied.map(([{ item, at }, why]) =>
        uncheckedUsers(item, at, '', `What this breaks was not checked: ${why}.`),
      ),
      ...(await judgeEach([...gone], async ([edit, own]) =>
        edit?.subject === 'file' ? importers(context, run, edit, own) : undefined,
      )),
      ...(await judgeEach(
        [...files.keys()]
          .filter((file) => !files.get(file) && context.tree.hasFile(file) && !languageOf(file))
          .slice(0, MOST_FILES_FOLLOWED),
        (file) => readers(context, run, file),
      )),
      // A method and the one that it implements break the same calls.
      ...uniqueBy(await judgeEach(open, (change) => users(context, run, change)), ({ message }) => message),
    ];
  },
};

/** A block that leaves code out may cut a function's head short too. One that changes it shows a new parameter, or says so. */
async function isAbridged(context: Context, run: DryRun, { kind, edit, file, old, now }: Change): Promise<boolean> {
  if (kind !== 'reshaped' || edit.subject !== 'code' || !old.parameters || !now?.parameters) return false;
  if (!run.overlay.outcomes.get(edit)?.pieces?.elisions.length) return false;
  const wordsIn = (text: string | undefined, { start, end }: Span): string[] =>
    text?.slice(start, end).match(/\w+/g) ?? [];
  const before = wordsIn(await textOf(run.overlay.before, file), old.parameters);
  const after = wordsIn(run.overlay.files.get(file)?.text, now.parameters);
  const words = proseOf(unshownIn(context, run).itemsAround(edit.item));
  const isDropSaid = (word: string): boolean =>
    !after.includes(word) && words.some((one) => one.includes(`\`${word}\``));
  return (
    after.every((word) => before.includes(word)) &&
    !before.some(isDropSaid) &&
    !proseOf(leadOf(context.plan, edit.item)).some((one) => says(one, 'shape'))
  );
}

async function importers(
  context: Context,
  run: DryRun,
  edit: FileEdit,
  files: readonly string[],
): Promise<Draft | undefined> {
  const isSwept = sweptBy(context, edit, [stemOf(edit.reference.path) || edit.reference.text]);
  const modules = uniqueBy(files, moduleWord);
  const all = await Promise.all(
    modules.slice(0, MOST_FILES_FOLLOWED).map(async (path) => {
      const language = languageOf(path);
      const code = await codeOf(context.codebase, path);
      // A step may speak of what the file declares, and not of the file.
      const words = [
        stemOf(path),
        stemOf(path).replaceAll('-', '_'),
        moduleWord(path),
        ...(code ? declaredNames(code).filter(isDistinctive) : []),
      ];
      const counts = (file: string): boolean => !isSwept(file) && !seesTo(context, run, file, edit, words);
      return language && breakageOf(run, { ...questionAboutFile(path, language), counts }, path, context.signal);
    }),
  );
  const unchecked = Math.max(0, ...all.map((one) => one?.unchecked ?? 0));
  const breakage = { users: all.flatMap((one) => one?.users ?? []), unchecked };
  if (!breakage.users.length && modules.length > MOST_FILES_FOLLOWED)
    return uncheckedUsers(
      edit.item,
      edit.at,
      edit.reference.text,
      `Of its ${modules.length} modules, only ${MOST_FILES_FOLLOWED} were checked for importers.`,
    );
  const what = `${edit.reference.text} is ${edit.kind === 'delete' ? 'deleted' : 'moved'}, but is still imported by`;
  return draftOf(edit.item, edit.at, edit.reference.text, 'removed-file-in-use', what, breakage);
}

/** A script, a template or a file of data is used by its path. */
async function readers(context: Context, run: DryRun, path: string): Promise<Draft | undefined> {
  const edit = editsOf(run.overlay, path).at(-1);
  if (edit?.subject !== 'file') return undefined;
  const isSwept = sweptBy(context, edit, [nameOf(path)]);
  const found = (await pathUsers(context, run, path)).filter(
    ({ file }) => !isSwept(file) && !seesTo(context, run, file, edit, [nameOf(path)]),
  );
  const what = `${path} is ${edit.kind === 'delete' ? 'deleted' : 'moved'}, but is still opened by`;
  return draftOf(edit.item, edit.at, edit.reference.text, 'removed-file-in-use', what, { users: found, unchecked: 0 });
}

async function users(context: Context, run: DryRun, change: Change): Promise<Draft[]> {
  const { kind, edit, file, old, gained } = change;
  const name = usedName(change);
  const words = kind === 'grown' ? gained.map((member) => member.name) : [name];
  const isSwept = sweptBy(
    context,
    edit,
    [old, ...gained].map((one) => one.name),
    old.owner,
  );
  // Whoever changes a declaration has its uses in that file before them.
  const counts = (user: string): boolean =>
    user !== file &&
    !isSwept(user) &&
    (!seesTo(context, run, user, edit, words) || isTestedUnmended(context, run, user, edit));
  const broken = await breakageOf(run, { ...questionAbout(change), counts }, file, context.signal);
  const left = await Promise.all(
    [...groupBy(broken.users, (user) => user.file)].map(async ([user, own]) =>
      !isTestedUnmended(context, run, user, edit) && (await isReworked(context, user, own, edit)) ? [] : own,
    ),
  );
  const breakage = { ...broken, users: left.flat() };
  const at = placeOf(context, run, change);
  const report = (code: FindingCode, what: string, found: Breakage): Draft[] => {
    const draft = draftOf(edit.item, at, targetOf(change), code, what, found);
    const late = unique(found.users.map((user) => user.file)).filter((user) => seesTo(context, run, user, edit, words));
    const note = late.length
      ? ` A later task edits ${listed(late, FILES_NAMED)}, but this one runs the tests first.`
      : '';
    return draft ? [{ ...draft, message: draft.message + note }] : [];
  };
  if (kind === 'removed')
    return report('removed-symbol-in-use', `${name} is ${fateOf(edit)}, but is still used in`, breakage);
  const implementers = kind === 'reshaped' ? implementersOutdated : implementersLacking;
  // Code that found no place may be the very method that an implementer needs.
  const isStray = words.some((word) => unshownIn(context, run).isStray(word, at.start));
  // A Go method shows whose it is.
  const isGiven = ({ name: type }: User): boolean =>
    isStray &&
    (change.language !== 'go' ||
      kind !== 'grown' ||
      words.some((word) => context.plan.text.includes(`${type}) ${word}(`)));
  const behind = hasDefault(context, change)
    ? []
    : (await implementers(run, change)).filter((user) => !isGiven(user) && counts(user.file));
  const calls = (await goCallsOutdated(run, change, context.signal)).filter((user) => counts(user.file));
  const all = { ...breakage, users: [...behind, ...breakage.users, ...calls] };
  if (kind === 'grown')
    return report('new-member-lacking', `${name} gains ${listed(words, FILES_NAMED)}, which is lacking in`, all);
  if (old.kind === 'value')
    return report('signature-in-use', `${name} gets another type, but is still used the old way in`, all);
  const what = behind.length
    ? 'gets another signature, but is still implemented or called the old way in'
    : `gets ${breakage.users.length ? 'other parameters' : 'another signature'}, but is still called the old way in`;
  return report('signature-in-use', `${name} ${what}`, all);
}

/** A method that is shown by its head alone may get a default body in the task's words. Go and TypeScript have none. */
function hasDefault({ plan }: Context, { edit, language, old, gained }: Change): boolean {
  if (!gained.length || language === 'go' || language === 'typescript') return false;
  const names = [old, ...gained].map(({ name }) => name);
  return (taskOf(plan, edit.item)?.items ?? leadOf(plan, edit.item)).some(
    ({ shape, text }) => shape !== 'code' && /\bdefault\b/i.test(text) && names.some((name) => text.includes(name)),
  );
}

function fateOf(edit: Change['edit']): string {
  if (edit.subject === 'symbol' && edit.isHidden) return 'no longer exported';
  if (edit.kind !== 'rename') return 'deleted';
  return edit.subject === 'symbol' && !edit.to ? 'moved' : 'renamed';
}

function targetOf(change: Change): string {
  const { edit, gained } = change;
  if (gained[0]) return `${usedName(change)}.${gained[0].name}`;
  if (edit.subject !== 'symbol') return usedName(change);
  return edit.holder ? `${edit.holder}.${edit.reference.text}` : edit.reference.text;
}

/** The words of the plan that make a change. */
function placeOf({ plan }: Context, { overlay }: DryRun, { edit, file, old, now, gained }: Change): Span {
  const written = [...gained, ...(now ? [now] : [])].flatMap(({ nameAt, name }) => {
    const origin = trace(overlay, file, nameAt);
    return origin?.placement?.edit === edit ? [{ start: origin.offset, end: origin.offset + name.length }] : [];
  });
  const said = edit.subject === 'code' ? wordOffsets(plan.text.slice(edit.at.start, edit.at.end), old.name) : [];
  const [start] = said.map((offset) => edit.at.start + offset);
  return written[0] ?? (start === undefined ? edit.at : { start, end: start + old.name.length });
}

/** It stands after the words, since their own finding says only that the name or path is there. */
function uncheckedUsers(item: Item, { end }: Span, target: string, message: string): Draft {
  return notChecked({ item, at: { start: end, end }, target }, message);
}

export function draftOf(
  item: Item,
  at: Span,
  target: string,
  code: FindingCode,
  what: string,
  { users: all, unchecked }: Breakage,
): Draft | undefined {
  const files = unique(all.map(({ file }) => file));
  if (!files.length) {
    const rest = `Not checked for uses of ${target} that would break: ${plural(unchecked, 'more file')} with that name.`;
    return unchecked ? uncheckedUsers(item, at, target, rest) : undefined;
  }
  const more = unchecked
    ? ` ${plural(unchecked, 'more file')} with that name ${unchecked === 1 ? 'was' : 'were'} not checked.`
    : '';
  return {
    item,
    at,
    target,
    code,
    classification: 'risky',
    summary: `breaks ${plural(files.length, 'file')}`,
    message: `${what} ${plural(files.length, 'file')} that no step mends: ${listed(files, FILES_NAMED)}.${more}`,
    evidence: uniqueBy(all, ({ file }) => file)
      .slice(0, MOST_EVIDENCE)
      .map(({ file, line }) => inCode(file, line)),
  };
}
