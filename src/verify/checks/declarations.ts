import { groupBy, once } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { declaredIn, marksOf } from '../../codebase/declared';
import { endsWithPath } from '../../codebase/file-tree';
import { isTestCode } from '../../codebase/project/tests';
import { taskOf } from '../../plan/steps';
import { type Block, inPlan } from '../blocks';
import type { Context } from '../context';
import { AS_PLANNED, likenessOf, shareIn, termsOf } from '../likeness';
import { bodyOf, type Built, freshIn, type Located, namedIn, textOf } from '../located';
import { inNewLines } from '../new-lines';
import type { Observation } from '../observation';
import type { FileState } from '../work';
import { faultOf } from './bodies';
import { isCalledInPlan } from './calls';
import { counterpartOf } from './counterpart';

interface Planned extends Located {
  readonly block: Block;
}

/** With this much code in common, two declarations of one name are the same one. */
const SAME_DECLARATION = 0.45;
const FEWEST_TERMS = 4;
const MOST_HOLDERS_READ = 30;

/** Each function, test, type, field and shared value that the plan's code declares is there, finished and called. */
export async function checkDeclarations(context: Context, blocks: readonly Block[]): Promise<Observation[]> {
  const all = blocks.flatMap((block) =>
    declaredIn(block.code).map((declared): Planned => ({ block, declared, code: block.code })),
  );
  const planned = all.filter((one) => isWorthSeeking(one) && !isRemovedLater(context, one));
  const found = new Map(planned.map((one) => [one.declared, find(context, one, planned)]));
  const versions = groupBy(planned, ({ declared }) => found.get(declared)?.declared);
  const taken = new Set([...found.values()].map((one) => one?.declared));
  const unknown = once(() => context.worked.flatMap(freshIn).filter(({ declared }) => !taken.has(declared)));
  const tests = planned.filter(({ declared }) => declared.kind === 'test');

  async function observe(one: Planned): Promise<Observation | undefined> {
    const { declared, block } = one;
    const built = found.get(declared);
    const last = versions.get(built?.declared)?.findLast((version) => version.declared.body);
    if (built) return observeBuilt(context, blocks, one, built, last ?? one);
    // What a missing or renamed type holds goes with it. Tests are told one by one.
    const owner = declared.parent && found.get(declared.parent);
    if ((declared.parent && !owner && declared.kind !== 'test') || isDeclaredOtherwise(one, owner)) return undefined;
    const beside = tests.filter((test) => test !== one && test.block.file === block.file);
    const isAmongVerbatim = beside.filter((test) => found.get(test.declared)).length * 2 > beside.length;
    const other = isStillUsed(context, one) ? undefined : counterpartOf(one, unknown(), isAmongVerbatim);
    if (other) return observeCounterpart(one, other);
    // Where the plan names no file, the rest of the block shows it.
    const sibling = declaredIn(block.code)
      .map((own) => found.get(own))
      .find((own) => own && freshIn(own.file).some((one) => one.declared === own.declared));
    return observeAbsent(context, one, block.file ?? sibling?.file);
  }

  return (await Promise.all(planned.map(observe))).flatMap((one) => one ?? []);
}

/** A function that new code uses and does not declare is missing, not renamed. */
function isStillUsed({ worked }: Context, { code, declared: { name, kind } }: Planned): boolean {
  if (kind !== 'function' || !isDistinctive(name)) return false;
  return worked.some(
    (file) =>
      file.after?.language === code.language && inNewLines([file], name) && !namedIn(file, 'after', name).length,
  );
}

/** A helper inside a test, or a member of a literal inside a function, is a detail of it. */
function isWorthSeeking({ code, declared: { parent, name, start, nameAt, kind } }: Planned): boolean {
  if (name === 'constructor' || /^_+$/.test(name)) return false;
  const head = code.text.slice(start, nameAt);
  if (!parent) return kind !== 'function' || !/^\s+(?:const|let) $/.test(head);
  if (parent.kind === 'type') return !parent.parent || parent.parent.kind === 'type';
  return parent.kind === 'function' && /\b(?:function|def) $/.test(head);
}

function isRemovedLater({ plan }: Context, { block: { start, file }, declared: { name } }: Planned): boolean {
  return plan.edits.some((edit) => {
    if (edit.at.start < start || (edit.kind !== 'delete' && edit.kind !== 'rename')) return false;
    if (edit.subject === 'file')
      return file !== undefined && !file.after && endsWithPath(file.path, edit.reference.path);
    return edit.subject === 'symbol' && edit.reference.name === name && !(file && namedIn(file, 'after', name).length);
  });
}

function about({ block, declared }: Planned): Pick<Observation, 'item' | 'at' | 'target'> {
  return { item: block.edit.item, at: inPlan(block, declared), target: declared.name };
}

function nameOf({ declared: { kind, name } }: Located): string {
  return kind === 'test' ? `the test "${name}"` : name;
}

function sentence(one: Located, rest: string): string {
  return `${nameOf(one).replace(/^the /, 'The ')} ${rest}.`;
}

/** `last` is the plan's final version of it. */
function observeBuilt(
  context: Context,
  blocks: readonly Block[],
  planned: Planned,
  built: Built,
  last: Planned,
): Observation | undefined {
  const {
    block,
    declared: { name, kind },
  } = planned;
  const { file } = built;
  const is = (result: Observation['result'], rest: string): Observation => ({
    ...about(planned),
    file,
    built: built.declared,
    result,
    message: sentence(planned, rest),
  });
  const earlier = closest(planned, namedIn(file, 'before', name));
  const fault = faultOf(built, last, earlier);
  if (fault) return is(fault.result, `in ${file.path} ${fault.reason}`);
  // What was there already is judged by the lines that the block adds to it.
  if (earlier || (file.change === 'unknown' && kind === 'type' && block.edit.kind !== 'create')) return undefined;
  // A framework may call a function that has a decorator or an annotation.
  const needsCaller = kind === 'function' && !isTestCode(file.path) && !marksOf(built.code, built.declared);
  if (needsCaller && context.work.hasStart && isCalledInPlan(blocks, name) && !context.isUsed(name))
    return is('call-absent', `is in ${file.path}, but nothing outside tests calls it, as the plan's code does`);
  if (block.isFileSure && file !== block.file && !context.filesOfTask(block.edit.item).includes(file))
    return is('differs', `is in ${file.path}, not in ${block.file?.path}`);
  const terms = termsOf(bodyOf(last));
  return kind === 'type' || terms.size < FEWEST_TERMS || shareIn(terms, termsOf(textOf(built))) >= AS_PLANNED
    ? is('as-planned', `is in ${file.path}`)
    : is('differs', `is in ${file.path}, with other code`);
}

function observeCounterpart(planned: Planned, other: Built): Observation {
  const fault = faultOf(other, planned, undefined);
  const message = sentence(
    planned,
    `is built as ${nameOf(other)} in ${other.file.path}${fault ? `, which ${fault.reason}` : ''}`,
  );
  return {
    ...about(planned),
    file: other.file,
    built: other.declared,
    result: fault?.result ?? 'differs',
    message,
    isByLikeness: true,
  };
}

async function observeAbsent(
  context: Context,
  planned: Planned,
  file: FileState | undefined,
): Promise<Observation | undefined> {
  const {
    block,
    declared: { kind },
  } = planned;
  const { isFileSure } = block;
  // A helper of tests is a means, and the tests are the end.
  const holdsTests = file && isTestCode(file.path) && declaredIn(file.after).some((one) => one.kind === 'test');
  const isHelper = kind !== 'test' && (block.isBesideTests || (holdsTests && isFileSure));
  const isAsked = file !== undefined || (kind === 'test' && taskOf(context.plan, block.edit.item) !== undefined);
  if (!isAsked || isHelper || (await isQuoted(context, planned))) return undefined;
  const message = sentence(
    planned,
    `is not in ${isFileSure ? file?.path : 'the changed code'}, and nothing like it was added`,
  );
  return { ...about(planned), file, result: kind === 'test' ? 'test-absent' : 'declaration-absent', message };
}

/** In its own file, or else newly in another. */
function find(context: Context, planned: Planned, all: readonly Planned[]): Built | undefined {
  const {
    block,
    declared: { name, kind, body },
  } = planned;
  const own = block.file && closest(planned, namedIn(block.file, 'after', name));
  if (own || kind === 'field') return own;
  const near = context.filesOfTask(block.edit.item);
  const isForTests = block.isFileSure && block.file ? isTestCode(block.file.path) : block.hasTests;
  const taken = all
    .filter((other) => other.declared.name === name && other.block.isFileSure)
    .map((other) => other.block.file);
  const mayBeOld = (file: FileState): boolean => !block.file || (!block.isFileSure && near.includes(file));
  const isSame = (one: Built): boolean => {
    const isDouble = kind !== 'test' && !isForTests && isTestCode(one.file.path);
    if (one.declared.kind === 'field' || (isDouble && block.isFileSure && likeness(planned, one) < AS_PLANNED))
      return false;
    if (!mayBeOld(one.file) && namedIn(one.file, 'before', name).length) return false;
    if (kind !== 'function') return true;
    if (body && !one.declared.body) return false;
    const least = isDouble || !isDistinctive(name) ? SAME_DECLARATION : body ? SAME_DECLARATION / 2 : 0;
    return likeness(planned, one) >= least;
  };
  const files = context.worked.filter(
    (file) => file.after?.language === block.code.language && !(block.isFileSure && taken.includes(file)),
  );
  return closest(planned, files.flatMap((file) => namedIn(file, 'after', name)).filter(isSame));
}

function likeness(one: Located, other: Located): number {
  return likenessOf(termsOf(textOf(one)), termsOf(textOf(other)));
}

function closest(planned: Planned, all: readonly Built[]): Built | undefined {
  if (all.length < 2) return all[0];
  const { parent, body } = planned.declared;
  const worth = (one: Built): number =>
    likeness(planned, one) +
    Number(one.declared.parent?.name === parent?.name) +
    Number(Boolean(one.declared.body) === Boolean(body));
  return all.map((one) => ({ one, worth: worth(one) })).sort((a, b) => b.worth - a.worth)[0]?.one;
}

/** A function may be built as a value, a field as a parameter, and a type may be imported. */
function isDeclaredOtherwise({ block, declared: { name, kind } }: Planned, owner: Built | undefined): boolean {
  const code = owner?.code ?? block.file?.after;
  if (!code || kind === 'test') return false;
  return kind === 'function' ? code.declarationOf(name) !== undefined : code.offsetsOf(name).length > 0;
}

/** A block may show what another file declares, for the reader to go by. */
async function isQuoted({ holdersOf, work }: Context, planned: Planned): Promise<boolean> {
  const { name, kind, body } = planned.declared;
  if (kind === 'test' || kind === 'field' || (kind === 'function' && !isDistinctive(name))) return false;
  const holders = (await holdersOf(name)).slice(0, MOST_HOLDERS_READ);
  const files = await Promise.all(holders.filter((path) => path !== planned.block.file?.path).map(work.file));
  const isBrought = planned.block.isFileSure && planned.block.file?.change === 'added';
  return files
    .flatMap((file) => namedIn(file, work.hasStart ? 'before' : 'after', name))
    .some((other) => kind !== 'function' || (!isBrought && (!body || likeness(planned, other) >= SAME_DECLARATION)));
}
