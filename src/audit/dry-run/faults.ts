import { lineBefore, readCode } from '../../codebase/lexical';
import { editsOf, trace } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import { type Case, restOfLine } from './case';
import { isUnimportedEverywhere, isUnknownEverywhere } from './certainty';
import { isOfGenerated, isSurelyNoMember } from './members';
import { isMisplaced } from './misplaced';
import { isOutOfScope } from './out-of-scope';
import { isPromised } from './promises';
import { isRefused } from './refusals';
import { isParameterSpokenOf, proseOf } from './spoken';

/** Ends in the first line under Python's `raises`, for an error that a wrong name or call gives. */
const EXPECTS_FAULT = /[Rr]aises\w*\(\(?(?:Type|Attribute|Import|ModuleNotFound|Name)Error\b.*:\n.*$/;
/** PHP asks whether a class is there by its name, which loads nothing. */
const ASKS_FOR_CLASS = /! ?(?:class|interface|trait|enum)_exists\(\\?$/;
const LONGEST_CALL = 200;
const PLAIN_ARGUMENT = /(?<=^|[(,]\s*)[a-z]\w*(?=[,)])/g;

/**
 * Whether a problem of the overlay would also be one in the code that the plan means: the plan does not promise what is
 * lacking, and the problem holds wherever the block may go. Any other is only listed as not resolved.
 */
export async function isFault(one: Case): Promise<boolean> {
  const { kind, owner } = one.problem;
  if (kind === 'external-module' || (kind === 'unresolved-member' && owner === undefined)) return false;
  if (isMeantToFail(one)) return false;
  const holds = (await isOutOfScope(one)) || (!(await isPromised(one)) && (await holdsEverywhere(one)));
  return holds && !(await isMisplaced(one));
}

async function holdsEverywhere(one: Case): Promise<boolean> {
  const { kind, name, placement, at } = one.problem;
  // A literal that is returned has the type of the function that it was put into.
  if (/-field$|^wrong-type$/.test(kind) && one.unshown.isReturned(placement, at.start)) return false;
  switch (kind) {
    case 'unknown-module':
      return placement.isFileSure || !/^(?:\.|super\b|self\b)/.test(name);
    case 'missing-import':
      return isUnimportedEverywhere(one);
    case 'unknown-name':
    case 'unknown-fixture':
      return isUnknownEverywhere(one);
    case 'unused':
    case 'redeclared':
    case 'refused':
    case 'missing-case':
      return isRefused(one);
    case 'argument-count':
    case 'missing-field':
      return isShapeKnown(one);
    case 'wrong-type':
      return isValueKnown(one) && isShapeKnown(one);
    case 'unimplemented':
      return placement.scope === 'exact' && !isLeftToFill(one) && !isImplementedInWords(one) && isShapeKnown(one);
    default:
      return isSurelyNoMember(one);
  }
}

/** Both the call or literal and its declaration are shown as the plan leaves them. */
async function isShapeKnown(one: Case): Promise<boolean> {
  const { unshown, problem } = one;
  const { name, placement, definition, at } = problem;
  return (
    !unshown.isElided(placement, at.start) &&
    !unshown.reshapes(name, definition) &&
    !isParameterSpokenOf(one) &&
    !isMendedLater(one) &&
    !(await isOfGenerated(one))
  );
}

/** A test may make a wrong call on purpose. */
function isMeantToFail({ context: { plan }, problem: { at, kind } }: Case): boolean {
  if (ASKS_FOR_CLASS.test(lineBefore(plan.text, at.start))) return true;
  return kind !== 'missing-import' && EXPECTS_FAULT.test(plan.text.slice(Math.max(0, at.start - 300), at.start));
}

/** A guessed place gives a local a guessed type, and a union may gain a value in words or from a generator. */
function isValueKnown(one: Case): boolean {
  const { context, unshown, problem } = one;
  const { placement, at, detail } = problem;
  // How many values a function gives does not depend on where it is called, and what may be returned does.
  if (detail?.startsWith('returns '))
    return placement.scope === 'exact' || (placement.isFileSure && !context.plan.text.startsWith('return ', at.start));
  const before = lineBefore(context.plan.text, at.start);
  const rest = context.plan.text.slice(at.start, at.end) + restOfLine(one);
  // Code that found no place may declare an argument anew.
  const [call = ''] = context.plan.text.slice(at.start, at.start + LONGEST_CALL).split(/;|\n\s*\n/);
  if (call.match(PLAIN_ARGUMENT)?.some((variable) => unshown.isStray(variable, at.start))) return false;
  const strings = (before.slice(-1) + rest).match(/(?<=['"])[\w./:{}-]+(?=['"])/g) ?? [];
  const isListed = (value: string): boolean =>
    context.names
      .blocksWith(value)
      .some(({ text }) => text.split('\n').some((line) => line.replace(/^[\s|]*['"]|['"][,;]?$/g, '') === value));
  const isSaid = (value: string): boolean =>
    /^\w+$/.test(value)
      ? unshown.adds(value, at.start)
      : context.plan.items.some(({ shape, text }) => shape !== 'code' && text.includes(value));
  if (strings.length) return !strings.some((value) => isSaid(value) || isListed(value));
  // Statements that were put into the wrong function return the wrong type.
  return placement.scope === 'exact' || (placement.scope === 'hosted' && !/\breturn\b/.test(before + rest));
}

/** A body of nothing but comments is for whoever builds the step to fill. */
function isLeftToFill({ context: { plan }, problem: { at } }: Case): boolean {
  return /^[^{]*\{(?:\s*\/\/.*)+\s*\}/.test(plan.text.slice(at.end, at.end + 2000));
}

/** Most methods that a class lacks are described after its block, or are ones that the plan gives another name. */
function isImplementedInWords({ unshown, problem: { names = [], placement } }: Case): boolean {
  const { item } = placement.edit;
  const after = proseOf(unshown.itemsAround(item).filter(({ index }) => index > item.index));
  const isSettled = (name: string): boolean =>
    unshown.sentencesWith(name).some((one) => after.includes(one) || one.includes(`\`${name}\` → \``));
  return names.filter(isSettled).length > names.length / 2;
}

/** A later step changes the declaration again, and it is that step's business to mend the code written before it. */
function isMendedLater({ context: { plan }, run: { overlay }, problem }: Case): boolean {
  const { definition, placement, file, name } = problem;
  const changer = definition && trace(overlay, definition.file, definition.at)?.placement?.edit;
  if (!changer || changer.item.index <= placement.edit.item.index) return false;
  const later = taskOf(plan, changer.item);
  if (later === taskOf(plan, placement.edit.item)) return false;
  const showsCall = ({ item }: Edit): boolean =>
    item !== changer.item && taskOf(plan, item) === later && item.text.includes(`${name}(`);
  if (editsOf(overlay, file).some(showsCall)) return true;
  const isFirstVersion = !plan.items.some(
    ({ shape, index, text }) =>
      shape === 'code' && index < changer.item.index && readCode(text, undefined).declarationOf(name) !== undefined,
  );
  const attends = later?.items.some(
    ({ text, shape }) => shape !== 'code' && (says(text, 'sweep') || text.includes(file.split('/').at(-1) ?? file)),
  );
  return !isFirstVersion && Boolean(attends);
}
