import { isProse } from '../base/languages';
import { lastInList, type Role, roleOf, step } from './grammar';
import { labelIntent } from './labels';
import { mentionOf, saysFrozen } from './mentions';
import { pathByVerb } from './path-intent';
import { following, isAboutPart, NAMED, type Reading, said, STATED, VALUE } from './readings';
import type { Claim, Intent } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';
import { symbolByVerb } from './symbol-intent';

/** What a sentence stands under. */
export interface Standing {
  readonly label?: Intent;
  /** A heading or lead-in makes it an assumption. */
  readonly assumed?: boolean;
  /** It stands in a list that describes today's code, such as "Context" or "Inputs". */
  readonly describes?: boolean;
  /** It stands under words about imports, where an arrow rewrites one and moves no file. */
  readonly aboutImports?: boolean;
  /** It stands in a table that says nothing of changes, where an arrow shows a flow. */
  readonly showsFlow?: boolean;
  /** A heading, lead-in or column says that what it lists exists. */
  readonly listsExisting?: boolean;
}

const SPEC_LABEL = /^(?:design )?spec(?:ification)? :$/;

/** What a sentence claims of the token at `index`. */
export function claimOf(words: Sentence, index: number, standing: Standing): Claim {
  const { label: inherited, assumed } = standing;
  const role = roleOf(words, index);
  const isPath = Boolean(words[index]?.token?.path);
  const reading =
    byStatement(words, index, assumed) ??
    byArrow(words, index, role, standing) ??
    byMarker(words, index) ??
    (!inherited && isSpecOfPlan(words, index) ? STATED : undefined) ??
    byLabel(words, index, role, inherited) ??
    (isPath ? pathByVerb(words, index, role) : symbolByVerb(words, index, role));
  const mention = mentionOf(words, index, role, reading);
  const isFrozen = mention === 'negated' && saysFrozen(following(words, lastInList(words, index), 4));
  if (isPath && reading === NAMED && standing.describes && !words.slice(0, index).some(tellsOfChange))
    return { ...said('use'), mention };
  return isFrozen ? { ...said('modify'), mention } : { ...reading, mention };
}

function tellsOfChange(word: Word): boolean {
  return (
    has(word, 'create', 'add', 'created', 'added', 'delete', 'deleted', 'rename', 'before') ||
    /^(?:will|was|were|should)$/.test(word.text)
  );
}

/** "`a.ts` exists", where that is said of today and not of what a step leaves behind. */
function byStatement(words: Sentence, index: number, assumed: boolean | undefined): Reading | undefined {
  const verb = words.slice(index + 1, index + 3).findIndex((word) => has(word, 'exists'));
  const isOfToday =
    verb === 1
      ? has(words[index + 1], 'existing')
      : verb === 0 && (assumed || words.slice(0, index).some((word) => has(word, 'assumption', 'existing')));
  return isOfToday ? STATED : undefined;
}

/** "Spec: `docs/cart.md`". A source file after that label is a test, which may be new. */
function isSpecOfPlan(words: Sentence, index: number): boolean {
  const path = words[index]?.token?.path?.path ?? '';
  if (index > 3 || !path.includes('/') || !isProse(path)) return false;
  const label = words.slice(0, index).map(({ text }) => text);
  return SPEC_LABEL.test(label.join(' ')) && !words.some((word) => has(word, 'create', 'created', 'added'));
}

/** "`a` → `b`", under a verb or label that says it is a rename. Without one, an arrow may be any flow. */
function byArrow(
  words: Sentence,
  index: number,
  role: Role,
  { aboutImports, showsFlow }: Standing,
): Reading | undefined {
  const isPath = Boolean(words[index]?.token?.path);
  if (has(words[index - 1], 'arrow') && words[index - 2]?.token) return { intent: 'touch', force: 'named' };
  if (!has(words[index + 1], 'arrow') || !words[index + 2]?.token) return undefined;
  if (isPath && (aboutImports || words.slice(0, role.head).some((word) => has(word, 'imports')))) return VALUE;
  const extensionAt = (at: number): string | undefined => words[at]?.token?.path?.path.match(/\.\w+$|\/$/)?.[0];
  const standsAlone =
    isPath && !showsFlow && index === 0 && extensionAt(0) === extensionAt(2) && !has(words[3], 'arrow');
  return standsAlone || words.slice(0, role.head).some((word) => has(word, 'rename')) ? said('rename') : undefined;
}

/** "`a.ts` (new)", "`a.ts` — deleted". */
function byMarker(words: Sentence, index: number): Reading | undefined {
  if (!/^[(—:]$/.test(words[index + 1]?.text ?? '')) return undefined;
  const rest = words.slice(index + 2, index + 8);
  if (
    words[index]?.token?.path &&
    /^(?:replac|overwrit|rewrit)/.test(rest[0]?.text ?? '') &&
    has(rest[1], 'existing', 'article')
  )
    return said('modify');
  const stop = rest.findIndex((word) => /^[),—:.，、]$/.test(word.text));
  const marker = stop < 0 ? rest : rest.slice(0, stop);
  // In "(new file: `b.ts`)" the label is that of what follows.
  if (rest[stop]?.text === ':' && rest[stop + 1]?.token) return undefined;
  // "`a.ts`: create, run and stop jobs" tells what the file does.
  const isListed = rest[stop]?.text === '、' || (rest[stop]?.text === ',' && has(rest[stop + 2], 'joint'));
  if (words[index + 1]?.text !== '(' && isListed) return undefined;
  const intent =
    marker.length <= 3 &&
    marker.some((word) => isVerb(word) || has(word, 'created', 'modified', 'deleted')) &&
    labelIntent(marker);
  // After a symbol, ": remove task" tells what it does.
  const isDescription = !words[index]?.token?.path && words[index + 1]?.text !== '(' && marker.length > 1;
  if (intent && intent !== 'touch' && intent !== 'use' && !isDescription) return { intent, force: 'label' };
  return has(marker[0], 'created', 'create') && !words.slice(0, index).some((word) => has(word, 'modify'))
    ? said('touch')
    : undefined;
}

/** "Modify: `a.ts`", or a name that opens an item under such a label. */
function byLabel(words: Sentence, index: number, { head }: Role, inherited: Intent | undefined): Reading | undefined {
  const colon = step(words, head, -1);
  const opening = words.slice(0, colon).findLastIndex((word) => word.text === ':') + 1;
  const own = words[colon]?.text === ':' ? labelIntent(words.slice(opening, head)) : undefined;
  const leads = words
    .slice(0, head)
    .every(
      (word) => has(word, 'article', 'existing') || word.text === '(' || word.text === ')' || word.text.length === 1,
    );
  const intent = own ?? (leads && !words.slice(0, head).some((word) => word.token) ? inherited : undefined);
  // "The screenshots under `help/`", in a list of what is created.
  const isPlaceOfNew =
    inherited === 'create' &&
    /^(?:in|at|under)$/.test(words[head - 1]?.text ?? '') &&
    !words.slice(0, head).some((word) => word.token?.path ?? isVerb(word));
  if (!intent) return isPlaceOfNew && words[index]?.token?.path ? said('touch') : undefined;
  if (!words[index]?.token?.path) {
    if (intent === 'use') return NAMED;
    return {
      intent: intent === 'delete' && isAboutPart(words, index) ? 'use' : intent,
      force: intent === 'touch' ? 'named' : 'sentence',
    };
  }
  const edit = following(words, index, 2).find((word) => has(word, 'modify', 'delete', 'replace'));
  return (intent === 'touch' || (intent === 'delete' && !own)) && edit && words[index + 1] !== edit
    ? said('modify')
    : { intent, force: 'label' };
}
