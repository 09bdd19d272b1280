import { cached, groupBy, once } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { type Declared, declaredIn } from '../../codebase/declared';
import { isTestCode } from '../../codebase/project/tests';
import { type Block, inPlan } from '../blocks';
import type { Context } from '../context';
import { likenessOf, shareIn, stemsOf, termsOf } from '../likeness';
import type { Observation } from '../observation';
import type { FileState } from '../work';
import { bodyOf, faultOf, type Located, textOf } from './bodies';

export interface Built extends Located {
  readonly file: FileState;
}

interface Planned extends Located {
  readonly block: Block;
}

/** With this much of the plan's terms, code is as planned. */
export const AS_PLANNED = 0.75;
/** What a declaration under another name must share with the plan's: its code alone, or its name and its code. */
const SAME_CODE = 0.7;
const SAME_WITH_NAME = { name: 0.5, code: 0.45 };
const FEWEST_TERMS = 4;
const MOST_HOLDERS_READ = 30;

/** Each function, test, type, field and shared value that the plan's code declares is there, and is finished. */
export async function checkDeclarations(context: Context, blocks: readonly Block[]): Promise<Observation[]> {
  const planned = blocks.flatMap((block) =>
    declaredIn(block.code)
      .filter((declared) => isWorthSeeking(block, declared) && !isRemovedLater(context, block, declared))
      .map((declared): Planned => ({ block, declared, code: block.code })),
  );
  const versions = groupBy(
    planned,
    ({ block, declared }) => `${block.file?.path} ${declared.parent?.name} ${declared.name}`,
  );
  const lastOf = new Map(
    [...versions.values()].flatMap((all) =>
      all.map((one) => [one, all.findLast(({ declared }) => declared.body) ?? one]),
    ),
  );
  const unnamed = once(() => context.worked.flatMap(freshIn).filter(({ declared }) => !isNamed(context, declared)));
  const observed = new Map(
    await Promise.all(
      planned.map(async (one) => [one.declared, await observe(context, one, lastOf.get(one) ?? one, unnamed)] as const),
    ),
  );
  // What a missing type or function holds is missing with it. Tests are told one by one.
  return planned.flatMap(({ declared }) =>
    declared.kind !== 'test' && declared.parent && observed.get(declared.parent)?.result === 'declaration-absent'
      ? []
      : (observed.get(declared) ?? []),
  );
}

/** A helper inside a test, or a member of a literal inside a function, is a detail of it. */
function isWorthSeeking({ code }: Block, { parent, name, start, nameAt, kind }: Declared): boolean {
  if (name === 'constructor' || /^_+$/.test(name)) return false;
  const isLocalArrow = kind === 'function' && /^\s+(?:const|let) $/.test(code.text.slice(start, nameAt));
  if (!parent) return !isLocalArrow;
  if (parent.kind === 'type') return !parent.parent || parent.parent.kind === 'type';
  return parent.kind === 'function' && /\b(?:function|def) $/.test(code.text.slice(start, nameAt));
}

function isRemovedLater({ plan }: Context, { start, file }: Block, { name }: Declared): boolean {
  return plan.edits.some((edit) => {
    if (edit.at.start < start || (edit.kind !== 'delete' && edit.kind !== 'rename')) return false;
    if (edit.subject === 'file')
      return file?.change !== 'modified' && Boolean(file?.path.endsWith(edit.reference.path));
    return edit.subject === 'symbol' && edit.reference.name === name;
  });
}

export function isNamed({ plan, names }: Context, { name }: Declared): boolean {
  return /^\w+$/.test(name) ? names(name) : plan.text.includes(name);
}

const fresh = new WeakMap<FileState, readonly Built[]>();

/** What a file declares today, and did not at the start. */
export function freshIn(file: FileState): readonly Built[] {
  return cached(fresh, file, () => {
    const { before, after: code } = file;
    const old = new Set(declaredIn(before).map(({ name }) => name));
    return code ? declaredIn(code).flatMap((declared) => (old.has(declared.name) ? [] : { file, code, declared })) : [];
  });
}

/** Those of this name in one state of a file. */
export function namedIn(file: FileState, side: 'before' | 'after', name: string): Built[] {
  const code = file[side];
  // A title may be written with escapes.
  if (!code || (/^\w+$/.test(name) && !code.text.includes(name))) return [];
  return declaredIn(code).flatMap((declared) => (declared.name === name ? { file, code, declared } : []));
}

async function observe(
  context: Context,
  planned: Planned,
  last: Planned,
  unnamed: () => readonly Built[],
): Promise<Observation | undefined> {
  const { block, declared } = planned;
  const { name, kind } = declared;
  const asked = { item: block.edit.item, at: inPlan(block, declared), target: name };
  const called = kind === 'test' ? `The test "${name}"` : name;
  const built = find(context, planned);
  if (built) {
    const { file } = built;
    const seen = { ...asked, file, built: built.declared };
    const earlier = closest(planned, namedIn(file, 'before', name));
    const fault = faultOf(built, last, earlier);
    if (fault) return { ...seen, result: fault.result, message: `${called} in ${file.path} ${fault.reason}.` };
    // What was there already is judged by the lines that the block adds to it.
    if (earlier || (file.change === 'unknown' && kind === 'type')) return undefined;
    if (block.file && file !== block.file && !context.filesOfTask(block.edit.item).includes(file))
      return { ...seen, result: 'differs', message: `${called} is in ${file.path}, not in ${block.file.path}.` };
    const terms = termsOf(bodyOf(planned));
    return kind === 'type' || terms.size < FEWEST_TERMS || shareIn(terms, termsOf(textOf(built))) >= AS_PLANNED
      ? { ...seen, result: 'as-planned', message: `${called} is in ${file.path}.` }
      : { ...seen, result: 'differs', message: `${called} is in ${file.path}, with other code.` };
  }
  if (isDeclaredOtherwise(context, planned)) return undefined;
  const other = isStillUsed(context, planned) ? undefined : counterpartOf(context, planned, unnamed());
  if (other) {
    const message = `${called} is built as ${kind === 'test' ? `"${other.declared.name}"` : other.declared.name} in ${other.file.path}.`;
    return { ...asked, file: other.file, built: other.declared, result: 'differs', message };
  }
  const { file } = block;
  if (!file || (await isThereAlready(context, planned))) return undefined;
  return {
    ...asked,
    file,
    result: kind === 'test' ? 'test-absent' : 'declaration-absent',
    message: `${called} is not in ${file.path}, and nothing like it was added.`,
  };
}

/** In its own file, or else newly in another. */
function find(context: Context, planned: Planned): Built | undefined {
  const { block, declared } = planned;
  const own = block.file && closest(planned, namedIn(block.file, 'after', declared.name));
  if (own) return own;
  const near = context.filesOfTask(block.edit.item);
  const elsewhere = context.worked
    .filter(
      (file) =>
        file.after?.language === block.code.language &&
        (!block.file || declared.kind === 'test' || isTestCode(file.path) === isTestCode(block.file.path)),
    )
    .flatMap((file) =>
      near.includes(file) || !block.file || !namedIn(file, 'before', declared.name).length
        ? namedIn(file, 'after', declared.name)
        : [],
    )
    .filter((one) => Boolean(one.declared.body) || !declared.body || declared.kind !== 'function');
  const best = closest(planned, elsewhere);
  const isSame =
    best &&
    (isDistinctive(declared.name) || declared.kind === 'test' || likeness(planned, best) >= SAME_WITH_NAME.code);
  return isSame ? best : undefined;
}

function likeness(one: Located, other: Located): number {
  return likenessOf(termsOf(textOf(one)), termsOf(textOf(other)));
}

function closest(planned: Planned, all: readonly Built[]): Built | undefined {
  if (all.length < 2) return all[0];
  const worth = (one: Built): number =>
    likeness(planned, one) +
    Number(one.declared.parent?.name === planned.declared.parent?.name) +
    Number(Boolean(one.declared.body) === Boolean(planned.declared.body));
  return all.map((one) => ({ one, worth: worth(one) })).sort((a, b) => b.worth - a.worth)[0]?.one;
}

/** A function may be built as a value, and a field as a parameter or an inherited member. */
function isDeclaredOtherwise(_context: Context, { block: { file }, declared: { name, kind } }: Planned): boolean {
  if (!file?.after || kind === 'test') return false;
  return kind === 'function' ? file.after.declarationOf(name) !== undefined : file.after.offsetsOf(name).length > 0;
}

/** A name that the new code still calls was not renamed. */
function isStillUsed({ worked }: Context, { declared: { name, kind } }: Planned): boolean {
  const call = new RegExp(String.raw`\b${name.replace(/\W/g, '')}\(`);
  return (
    kind === 'function' &&
    isDistinctive(name) &&
    worked.some((file) => file.after?.text.includes(name) && file.addedLines().some(({ text }) => call.test(text)))
  );
}

const stems = new WeakMap<Declared, { name: Set<string>; code: Set<string> }>();

function stemsIn(one: Located): { name: Set<string>; code: Set<string> } {
  return cached(stems, one.declared, () => ({
    name: stemsOf(one.declared.name.replace(/^test/i, '')),
    code: stemsOf(textOf(one)),
  }));
}

/** The new declaration, unknown to the plan, that does what the planned one would. */
function counterpartOf(_context: Context, planned: Planned, unnamed: readonly Built[]): Built | undefined {
  const { kind } = planned.declared;
  const own = stemsIn(planned);
  const rated = unnamed
    .filter(
      ({ declared, code }) =>
        code.language === planned.code.language &&
        (declared.kind === 'test') === (kind === 'test') &&
        (declared.kind === 'type') === (kind === 'type'),
    )
    .map((one) => {
      const other = stemsIn(one);
      return {
        one,
        name: likenessOf(own.name, other.name),
        code: shareIn(own.code, other.code),
        both: likenessOf(own.code, other.code),
      };
    })
    .filter(
      ({ name, code }) =>
        (code >= SAME_CODE && own.code.size >= FEWEST_TERMS) ||
        (name >= SAME_WITH_NAME.name && code >= SAME_WITH_NAME.code),
    );
  return rated.sort((a, b) => b.name + b.both - a.name - a.both)[0]?.one;
}

/** A block may show what another file declares, for the reader to go by. */
async function isThereAlready(
  { holdersOf, work }: Context,
  { block, declared: { name, kind } }: Planned,
): Promise<boolean> {
  if (kind === 'test' || kind === 'field' || (kind === 'function' && !isDistinctive(name))) return false;
  const holders = (await holdersOf(name)).slice(0, MOST_HOLDERS_READ);
  const files = await Promise.all(holders.filter((path) => path !== block.file?.path).map(work.file));
  return files.some(
    (file) =>
      file.after?.language === block.code.language &&
      namedIn(file, work.hasStart ? 'before' : 'after', name).length > 0,
  );
}
