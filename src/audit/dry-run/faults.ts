import { isDistinctive } from '../../base/identifiers';
import { codeOf, textOf } from '../../codebase/codebase';
import { isGenerated } from '../../codebase/derived';
import { lineBefore, readCode, wordOffsets } from '../../codebase/lexical';
import { trace } from '../../overlay/overlay';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import { nearestName, slipBetween } from '../findings/likeness';
import { isRefused } from './refusals';
import { type Case, isImportOwed, isScopeKnown } from './scope';
import { sentencesIn } from './unshown';

const MOST_HOLDERS_READ = 30;
/** Ends in the first line under Python's `raises`, for an error that a wrong name or call gives. */
const EXPECTS_FAULT = /[Rr]aises\w*\(\(?(?:Type|Attribute|Import|ModuleNotFound|Name)Error\b.*:\n.*$/;

/**
 * Whether a problem of the overlay would also be one in the code that the plan means. The two differ in what the plan
 * only says in words, and in what is around a block whose place is a guess.
 */
export async function isFault(one: Case): Promise<boolean> {
  const { unshown, problem } = one;
  const { kind, name, placement, definition, at } = problem;
  if (isHedged(one) || isMeantToFail(one)) return false;
  switch (kind) {
    case 'external-module':
      return false;
    case 'unknown-module':
      return isModuleAbsent(one);
    case 'missing-import':
      return isImportOwed(one);
    case 'unknown-name':
    case 'unknown-fixture':
      return !(await isProvided(one)) && (await isScopeKnown(one));
    case 'not-exported':
    case 'unknown-member':
    case 'unknown-field':
    case 'unknown-argument':
      if (await isProvided(one)) return false;
      return isOnGuessedType(one) || (await isOwnerOpen(one)) ? isStranger(one) : true;
    case 'unresolved-member':
      return problem.owner !== undefined && !(await isProvided(one)) && isStranger(one);
    case 'unused':
    case 'redeclared':
    case 'refused':
      return isRefused(one);
    case 'argument-count':
    case 'missing-field':
    case 'wrong-type':
    case 'unimplemented':
      return (
        (kind !== 'unimplemented' || (placement.scope === 'exact' && !isLeftToFill(one))) &&
        (kind !== 'wrong-type' || isValueKnown(one)) &&
        (kind !== 'missing-field' || !problem.names?.every((field) => unshown.isSaid(field, 'delete', 'deleted'))) &&
        !unshown.isElided(placement, at.start) &&
        !unshown.reshapes(name, definition) &&
        !isMendedLater(one) &&
        !(await isOfGenerated(one))
      );
  }
}

/** A comment at the end of the line, or the sentence after the block, says to use whatever is really there. */
function isHedged({ context: { plan }, problem: { at, placement } }: Case): boolean {
  const rest = plan.text.slice(at.end, plan.text.indexOf('\n', at.end));
  const next = plan.items[placement.edit.item.index + 1];
  const trail = next?.shape === 'statement' ? sentencesIn(next.text)[0] : undefined;
  return [/\s(?:\/\/|#) (.*)/.exec(rest)?.[1], trail].some((words) => words !== undefined && says(words, 'sketch'));
}

/** A test may make a wrong call on purpose. */
function isMeantToFail({ context: { plan }, problem: { at, kind } }: Case): boolean {
  return kind !== 'missing-import' && EXPECTS_FAULT.test(plan.text.slice(Math.max(0, at.start - 300), at.start));
}

async function isProvided({ context, unshown, problem }: Case): Promise<boolean> {
  const { kind, name, definition, at } = problem;
  // Words that add what the plan's code declares say nothing of any other module.
  const isOfModule = kind === 'not-exported' || (kind === 'unknown-member' && definition?.at === 0);
  const isAdded = isOfModule && unshown.isShown(name) ? unshown.isSaid(name, 'exports') : unshown.adds(name, at.start);
  return isAdded || (await context.companions()).some(({ text }) => wordOffsets(text, name).length > 0);
}

async function isModuleAbsent({ context, unshown, problem: { name, placement } }: Case): Promise<boolean> {
  if ((!placement.isFileSure && /^(?:\.|super\b|self\b)/.test(name)) || unshown.creates(name)) return false;
  const stem =
    name
      .replace(/\.[cm]?[jt]sx?$/, '')
      .split(/[/.\\]|::/)
      .at(-1) ?? name;
  return !(await context.companions()).some(({ text }) => text.includes(stem));
}

/** `this` is the class that the code was put into, which may be the wrong one. */
function isOnGuessedType({ context, problem: { placement, at, owner } }: Case): boolean {
  const isOwn = /\b(?:this|self|Self|static)(?:\??\.|->|::)$/.test(context.plan.text.slice(at.start - 8, at.start));
  const [nearest = ''] = placement.edit.subject === 'code' ? placement.edit.anchors : [];
  const namesOtherType =
    /^[A-Z][a-z]/.test(nearest) && nearest !== owner && !placement.edit.item.text.includes(nearest);
  return isOwn && (placement.scope === 'loose' || !placement.isFileSure || namesOtherType);
}

/** A guessed place gives a local a guessed type, and a union may gain a value in words. */
function isValueKnown({ context, unshown, problem: { placement, at, detail } }: Case): boolean {
  const { text: plan } = context.plan;
  // How many values a function gives does not depend on where it is called, and what may be returned does.
  if (detail?.startsWith('returns '))
    return placement.scope === 'exact' || (placement.isFileSure && !plan.startsWith('return ', at.start));
  const line = lineBefore(plan, at.start) + plan.slice(at.start, plan.indexOf('\n', at.start));
  const strings = line.slice(Math.max(0, lineBefore(plan, at.start).length - 1)).match(/(?<=['"])\w+(?=['"])/g) ?? [];
  const isListed = (word: string): boolean =>
    context.names.blocksWith(word).some(({ text }) => new RegExp(`^[\\s|]*['"]${word}['"][,;]?$`, 'm').test(text));
  if (strings.length) return !strings.some((word) => unshown.adds(word, at.start) || isListed(word));
  // Statements that were put into the wrong function return the wrong type.
  const returns = /\breturn\b/.test(line);
  return placement.scope === 'exact' || (placement.scope === 'hosted' && !returns);
}

/** A body of nothing but comments is for whoever builds the step to fill. */
function isLeftToFill({ context: { plan }, problem: { at } }: Case): boolean {
  return /^[^{]*\{(?:\s*\/\/.*)+\s*\}/.test(plan.text.slice(at.end, at.end + 2000));
}

async function isOfGenerated({ context, problem: { definition } }: Case): Promise<boolean> {
  return definition !== undefined && isGenerated(definition.file, await textOf(context.codebase, definition.file));
}

/** The type or module may gain members that the plan does not show. */
async function isOwnerOpen(one: Case): Promise<boolean> {
  const { unshown, problem } = one;
  const { definition, owner = '' } = problem;
  return (
    (definition !== undefined && unshown.edits(definition.file)) ||
    unshown.reshapes(owner, definition) ||
    isOfGenerated(one)
  );
}

/** On an open type, a name is wrong only where it is a slip from a real member and nothing has it, or where it is plainly another type's. */
async function isStranger({
  context,
  unshown,
  problem: { kind, name, names = [], owner = '' },
}: Case): Promise<boolean> {
  if (!isDistinctive(name) || unshown.isSaid(name) || context.names.isIntroduced(name)) return false;
  const holders = await context.names.filesWith(name);
  // Where all members are known, being near one of them is enough.
  if (!holders.length && kind !== 'unresolved-member' && nearestName(name, names)) return true;
  if (!holders.length) return names.some((real) => (slipBetween(name, real) ?? Infinity) <= 2);
  if (holders.length > MOST_HOLDERS_READ) return false;
  const codes = (await Promise.all(holders.map((file) => codeOf(context.codebase, file)))).flatMap(
    (code) => code ?? [],
  );
  const [home, another] = codes.filter((code) => code.declarationOf(name) !== undefined);
  // A type with a method of the same name likely has the same outside base, whose method both may override.
  if (names.some((real) => isDistinctive(real) && /^[a-z]/.test(real) && home?.declarationOf(real) !== undefined))
    return false;
  const mayOverride = new RegExp(
    String.raw`(?:super(?:\(\))?\.|parent::|base\.)${name}\b|[Oo]verride[^;{]*\b${name}\b`,
  );
  return (
    Boolean(home) && !another && !codes.some((code) => mayOverride.test(code.text) || code.offsetsOf(owner).length > 0)
  );
}

/** A later step changes the declaration again, and it is that step's business to mend the code written before it. */
function isMendedLater({ context: { plan }, run: { overlay }, problem }: Case): boolean {
  const { definition, placement, file, name } = problem;
  const changer = definition && trace(overlay, definition.file, definition.at)?.placement?.edit;
  if (!changer || changer.item.index <= placement.edit.item.index) return false;
  const later = taskOf(plan, changer.item);
  const isFirstVersion = !plan.items.some(
    ({ shape, index, text }) =>
      shape === 'code' && index < changer.item.index && readCode(text, undefined).declarationOf(name) !== undefined,
  );
  const attends = later?.items.some(
    ({ text, shape }) => shape !== 'code' && (says(text, 'sweep') || text.includes(file.split('/').at(-1) ?? file)),
  );
  return !isFirstVersion && later !== taskOf(plan, placement.edit.item) && Boolean(attends);
}
