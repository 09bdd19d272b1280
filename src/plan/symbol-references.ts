import { isGivenWithLine } from './anchors';
import { roleOf } from './grammar';
import { holdingOf } from './holdings';
import type { Standing } from './intent';
import { isLandmark } from './landmarks';
import { isTakenForGranted } from './presence';
import type { Claim, Holding, SymbolReference } from './reference';
import { has, type Sentence } from './sentences';
import { fileDescribed, fileOfSymbol, isSaidToBeDeclared, ownerOfSymbol } from './symbol-places';

const LONGEST_SHOWN = 80;

/** The reference that the symbol at `index` makes, if any. `text` is the prose that the sentence is from. */
export function symbolReferences(
  text: string,
  words: Sentence,
  index: number,
  claim: Claim,
  standing: Standing,
): SymbolReference[] {
  const { path, symbol, code } = words[index]?.token ?? {};
  if (!symbol) return [];
  const { spelledOut, ...named } = symbol;
  const listsChanges = (standing.label ?? 'use') !== 'use';
  const file =
    path?.path ?? fileOfSymbol(words, index, claim) ?? (listsChanges ? undefined : fileDescribed(words, index));
  const isCode = symbol.called || isCalledCode(words, index);
  // A word without backticks may be any product's name.
  const isBare = !code && !path && !symbol.called && !(isCode && file);
  if (isBare && claim.intent === 'use') return [];

  const holding = isBare ? undefined : holdingOf(words, index, claim, Boolean(standing.describes));
  // A signature that is given with its line is one that its author has seen.
  const isCited = file !== undefined && words.slice(index + 1, index + 4).some((word) => word.token?.lines);
  const declares =
    spelledOut &&
    !(isCited && !listsChanges) &&
    (claim.force === 'named' || (claim.intent === 'use' && code?.text.includes(' = ')));
  const isListed =
    claim.force === 'named' &&
    ((standing.listsExisting && roleOf(words, index).head === 0) ||
      (claim.intent === 'use' && isCode && isGivenWithLine(words, index)));
  const isWhole = code && !spelledOut && code.text.length < LONGEST_SHOWN;
  return [
    {
      kind: 'symbol',
      ...named,
      ...claim,
      ...(declares ? { intent: 'touch', force: 'named' } : isListed ? { intent: 'use', force: 'stated' } : {}),
      ...(isBare && { force: 'named' }),
      ...readingOf(holding),
      text: isWhole ? code.text.replace(/\(.+/s, '()') : text.slice(symbol.start, symbol.end),
      mention: /Xxx|XXX|_xxx/.test(symbol.name) ? 'placeholder' : claim.mention,
      owner: symbol.owner ?? ownerOfSymbol(words, index),
      isCode,
      file: holding ? undefined : file,
      isDeclaredThere: file !== undefined && isSaidToBeDeclared(words, index),
      isLandmark: !isBare && isLandmark(words, index),
      isTakenForGranted: !isBare && isTakenForGranted(words, index),
      isReplaced: isReplaced(words, index),
      holding,
    },
  ];
}

/** To add a name's import is to use the name, not to create it. */
function readingOf(holding: Holding | undefined): Partial<Claim> {
  return holding?.says === 'will-import' ? { intent: 'use', force: 'named' } : {};
}

/** "Replace `a` → `b`", "replace `a` with `b`", "replace the `a()` call". */
function isReplaced(words: Sentence, index: number): boolean {
  const [next, after] = [words[index + 1], words[index + 2]];
  const isOfUses =
    /^(?:calls?|uses?|usages?|references?)$/.test(next?.text ?? '') ||
    ((has(next, 'arrow') || next?.text === 'with') && after?.token !== undefined);
  if (!isOfUses) return false;
  const { part, verb = -1 } = roleOf(words, index);
  return part === 'object' && has(words[verb], 'replace');
}

/** "The `total` function", "class `Cart`", "add a method to `Cart`". */
function isCalledCode(words: Sentence, index: number): boolean {
  const [second, first] = [words[index - 2], words[index - 1]];
  const isHolder =
    /^[A-Z][a-z]/.test(words[index]?.token?.symbol?.name ?? '') &&
    /^(?:to|on)$/.test(first?.text ?? '') &&
    has(second, 'code');
  return (
    isHolder ||
    (has(words[index + 1], 'code') && !has(words[index + 2], 'part')) ||
    (has(first, 'code') && first?.text !== 'type')
  );
}
