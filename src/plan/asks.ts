import { isDistinctive } from '../base/identifiers';
import type { Span } from '../base/text-edit';
import type { FileEdit } from './edit';
import { ancestorsOf, type Item, plainText } from './item';
import { IF_ABSENT, ONLY_CHECKS } from './lexicon/steps';
import type { Plan } from './plan';
import type { SymbolReference } from './reference';
import { has, says, sentencesOf } from './sentences';
import type { Step } from './steps';
import { scanTokens } from './tokens';

const LEAD_LENGTH = 60;

/** "Call `total()`", "and calls the new `total()`". */
export function asksToCall(item: Item, { start, isCode, intent }: SymbolReference): boolean {
  if (!isCode || intent === 'create') return false;
  const at = start - item.start;
  const lead = item.text.slice(Math.max(0, at - LEAD_LENGTH), at).replace(/`$/, '');
  const words = sentencesOf(lead.slice(lead.lastIndexOf('`') + 1)).at(-1) ?? [];
  const verb = words.findLastIndex((word) => !has(word, 'article', 'created', 'existing'));
  return has(words[verb], 'call') && (verb === 0 ? !lead.includes('`') : has(words[verb - 1], 'opener', 'joint'));
}

/** Whether a step's own words, or those above it, say that it checks or hands over the work and builds nothing. */
export function onlyChecks({ items }: Pick<Plan, 'items'>, { item, title }: Step): boolean {
  const above = ancestorsOf(items, item).filter(({ level }) => level !== 1);
  return (
    item.role === 'checks' || [title, ...above.slice(0, 1).map(plainText)].some((words) => ONLY_CHECKS.test(words))
  );
}

/** The code that an item's prose names and that is no path, such as a flag, a key or a name. */
export function literalsOf({ shape, text, start }: Item): (Span & { readonly text: string })[] {
  if (shape === 'code') return [];
  const spans = scanTokens(text).flatMap(({ code }) => code ?? []);
  const bare = [...text.matchAll(/(?<![\w/.`-])(?:--[a-z][\w-]+|\w+)(?![\w/`]|\.\w)/g)]
    .filter(([word]) => word.startsWith('--') || isDistinctive(word))
    .map(({ 0: word, index }) => ({ text: word, start: index, end: index + word.length }));
  return [...spans, ...bare].map((own) => ({ text: own.text, start: start + own.start, end: start + own.end }));
}

/** "Create `a.ts` if it does not exist" claims nothing of today's code, and still says what must be there in the end. */
export function editsEitherWay(item: Item): FileEdit[] {
  const [reference, another] = item.references.filter((one) => one.kind === 'path');
  if (
    !reference ||
    another ||
    reference.mention !== 'hedged' ||
    reference.intent === 'use' ||
    !IF_ABSENT.test(item.text)
  )
    return [];
  const kind = reference.intent === 'create' ? 'create' : 'patch';
  return [{ subject: 'file', kind, item, at: reference, reference, isSure: true }];
}

/** Whether the words that lead to a list take the force out of its entries: "Example files:", "Files (one of):". */
export function isUnderHedge({ items }: Pick<Plan, 'items'>, item: Item): boolean {
  const lead = items[item.parent ?? -1];
  return (
    lead?.shape === 'statement' &&
    lead.text.length <= LEAD_LENGTH &&
    (says(lead.text, 'hedge') || /\bone of\b/i.test(lead.text))
  );
}
