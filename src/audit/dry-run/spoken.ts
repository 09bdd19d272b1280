/**
 * A slip is made in passing. Where the words around a block speak of the very name that is at fault, its writer has given
 * that name thought, and the words are likely to provide, change or hedge it, by whatever verb and in whatever language.
 */
import { isDistinctive } from '../../base/identifiers';
import { lineBefore, wordOffsets } from '../../codebase/lexical';
import { trace } from '../../overlay/overlay';
import type { Item } from '../../plan/item';
import { isEdit } from '../../plan/reference';
import { says, sentencesIn } from '../../plan/sentences';
import { nearestName } from '../findings/likeness';
import { type Case, isCalled, restOfLine } from './case';
import { isHedge } from './unshown';

export const COMMENT = /(?<=(?:^|\s)(?:\/\/|#) ).*/gm;
/** "If it does not exist", "check whether there is one; if not", "may not exist yet". */
const DOUBTS_PRESENCE = /\b(?:if|whether|may not|might not)\b(?:[^.,]|\.\S)*\b(?:exists?|missing|absent)\b/i;
/** A comment that offers another name, or points to where the real one is. */
const STANDS_IN = /\s(?:\/\/|#) (?:or|see|todo|placeholder)\b/i;
const YET_TO_WRITE = /\b(?:(?:new|standard|small|private) helpers?|implementer|to be (?:written|implemented))\b/i;

/** The task's words name a member or export that is lacking. One that they take to be there, or that is near a real one, is a slip. */
export function isMemberSpokenOf(one: Case): boolean {
  const { name, names = [], at } = one.problem;
  const said = sentencesInTask(one, name);
  const isNearReal = said.length > 0 && isDistinctive(name) && nearestName(name, names) !== undefined;
  return (
    said.length > 0 &&
    !isNearReal &&
    !one.context.names
      .citing(name)
      .some(({ reference }) => reference.intent === 'modify' && reference.start < at.start) &&
    !said.some((sentence) => isTakenAsGiven(sentence) && !says(sentence, 'doubt'))
  );
}

/** "Input" and "context" say so as a label or a first word. Later in a sentence they are plain nouns. */
function isTakenAsGiven(sentence: string): boolean {
  return says(sentence, 'existing') || says(sentence.split('`')[0] ?? '', 'consumed');
}

/** A comment that names a function of the block, or stands on or over its call, says that it is yet to be written. */
export function isLeftInComment(one: Case): boolean {
  const { name, at, placement } = one.problem;
  const { item } = placement.edit;
  if (!isCalled(one) || !isDistinctive(name)) return false;
  const above =
    item.text
      .slice(0, at.start - item.start)
      .split('\n')
      .at(-2) ?? '';
  return [
    ...commentsOf([item]).filter((comment) => wordOffsets(comment, name).length),
    ...(restOfLine(one).match(COMMENT) ?? []),
    ...(/^\s*(?:\/\/|#)/.test(above) ? [above] : []),
  ].some((comment) => YET_TO_WRITE.test(comment) && !says(comment, 'existing', 'use'));
}

/**
 * A call gives more than the function takes today, in a task that edits the function's file and has spoken of it. Words
 * often give a function one more parameter, where no code shows its new head.
 */
export function isParameterSpokenOf({ context, run, unshown, problem }: Case): boolean {
  const { kind, name, definition, placement, detail = '' } = problem;
  const [, takes, given] = /(\d+) arguments?, and is given (\d+)/.exec(detail) ?? [];
  if (kind !== 'argument-count' || !(Number(given) > Number(takes)) || !definition) return false;
  if (trace(run.overlay, definition.file, definition.at)?.placement) return false;
  const { item } = placement.edit;
  const task = unshown.itemsAround(item);
  const near = proseOf(task.filter(({ index }) => index <= item.index + 1));
  return (
    unshown.sentencesWith(name).some((one) => near.includes(one) && !says(one, 'existing', 'consumed', 'use')) &&
    context.replay
      .sameAs({ path: definition.file, matches: [definition.file] })
      .some((target) => task.includes(target.item) && isEdit(target.reference))
  );
}

/** The line's comment or the sentence after the block says to use whatever is there, or the plan doubts that the name is. */
export function isHedged(one: Case): boolean {
  const { context, unshown, problem } = one;
  const { kind, name, placement } = problem;
  const { item } = placement.edit;
  const next = context.plan.items[item.index + 1];
  const note = next?.shape === 'statement' ? [next] : [];
  const [trail = ''] = proseOf(note);
  if ([...(restOfLine(one).match(COMMENT) ?? []), trail].some(isHedge)) return true;
  const isDoubted = (comment: string): boolean => wordOffsets(comment, name).length > 0 && says(comment, 'doubt');
  if (restOfLine(one).match(COMMENT)?.some(isDoubted)) return true;
  if (kind === 'unknown-name' && STANDS_IN.test(restOfLine(one))) return true;
  // A module is spoken of by what is taken from it, and once for all the tasks that import it.
  const isModule = kind === 'unknown-module';
  const words = [name.replace(/^.*\//, ''), ...(isModule ? importedWith(one) : [])];
  return (isModule ? context.plan.items : [...unshown.itemsAround(item), ...note]).some(
    ({ shape, text }) =>
      shape !== 'code' &&
      DOUBTS_PRESENCE.test(text) &&
      text.match(/`[^`]*`/g)?.some((span) => words.some((word) => wordOffsets(span, word).length > 0)),
  );
}

function importedWith(one: Case): string[] {
  const line = lineBefore(one.context.plan.text, one.problem.at.start) + restOfLine(one);
  return /(?<=\{).*(?=\})|(?<=\bfrom +import ).*/.exec(line)?.[0].match(/\b(?!type\b|as\b)\w+/g) ?? [];
}

function sentencesInTask({ unshown, problem }: Case, name: string): string[] {
  const said = new Set(unshown.sentencesWith(name));
  return said.size ? proseOf(unshown.itemsAround(problem.placement.edit.item)).filter((one) => said.has(one)) : [];
}

export function proseOf(items: readonly Item[]): string[] {
  return items.flatMap(({ shape, text }) => (shape === 'code' ? [] : sentencesIn(text)));
}

export function commentsOf(items: readonly Item[]): string[] {
  return items.flatMap(({ shape, text }) => (shape === 'code' ? (text.match(COMMENT) ?? []) : []));
}
