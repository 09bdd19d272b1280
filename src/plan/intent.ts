import { isProse } from '../base/languages';
import { isImperative, lastInList, type Role, roleOf, step } from './grammar';
import { labelIntent } from './labels';
import { ASKS_FOR, PUTS_INTO_MEANS, WITHIN } from './lexicon/symbols';
import { isKept } from './presence';
import type { Claim, Intent, Mention } from './reference';
import { has, isVerb, type Sentence, type Word } from './sentences';

type Reading = Omit<Claim, 'mention'>;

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

const NAMED: Reading = { intent: 'use', force: 'named' };
/** A path that is only the text of a link or an import, even in a list that describes the code. */
const VALUE: Reading = { ...NAMED };
const MOST_WORDS_AFTER_CUE = 5;
const MOST_WORDS_BEFORE_CHANGE = 3;
const SPEC_LABEL = /^(?:design )?spec(?:ification)? :$/;
const STATED: Reading = { intent: 'use', force: 'stated' };
const said = (intent: Intent): Reading => ({ intent, force: 'sentence' });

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

/** After an article, as in "move the unchanged key", the word is about something else. */
function saysFrozen(next: readonly Word[]): boolean {
  return next.some((word, at) => has(word, 'frozen') && !/^(?:the|an)$/.test(next[at - 1]?.text ?? ''));
}

function following(words: Sentence, index: number, count: number): Word[] {
  const next = words.slice(index + 1, index + 1 + count);
  const stop = next.findIndex((word) => word.token);
  return stop < 0 ? next : next.slice(0, stop);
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

function isAboutPart(words: Sentence, index: number): boolean {
  const last = lastInList(words, index);
  const next = words[step(words, last, 1)];
  // In "`a`, `b` and the `c` import", only the last is an import.
  const coversList = last === index || next?.text.endsWith('s');
  return (has(next, 'part') && Boolean(coversList)) || next?.text === '的' || has(words[index - 1], 'part');
}

function isSaidToExist(words: Sentence, { head }: Role): boolean {
  const before = words.slice(Math.max(0, head - 3), head);
  const cue = before.findLastIndex((word) => has(word, 'existing'));
  return (
    cue >= 0 &&
    !before
      .slice(cue + 1)
      .some((word) => word.token || isVerb(word) || has(word, 'means', 'place', 'joint', 'created', 'clause', 'exists'))
  );
}

function isSaidToBeNew(words: Sentence, index: number, { head }: Role): boolean {
  const before = words.slice(Math.max(0, head - 4), head);
  const cue = before.findLastIndex((word) => has(word, 'created', 'added'));
  const isBefore = cue >= 0 && !before.slice(cue + 1).some((word) => has(word, 'place', 'existing'));
  return (
    isBefore ||
    following(words, lastInList(words, index), 4).some(
      (word, at, next) => has(word, 'created', 'added') && has(next[0], 'clause') && at > 0,
    )
  );
}

/** In "extend the `cart.ts` line", the name tells which line of some list is meant. "The `cart.ts` line that…" is in the file. */
function namesEntry(words: Sentence, index: number): boolean {
  const after = words[index + 2];
  return (
    words[index - 1]?.text === 'the' &&
    /^(?:line|row|bullet)$/.test(words[index + 1]?.text ?? '') &&
    !has(after, 'clause') &&
    !after?.token
  );
}

function pathByVerb(words: Sentence, index: number, role: Role): Reading {
  const verb = words[role.verb ?? -1];
  const [second, first] = [words[role.head - 2], words[role.head - 1]];
  // "Change the link from `a.css` to `b.css`" gives two values.
  if (role.marker === 'from' && has(verb, 'modify', 'replace') && words[index + 1]?.text === 'to') return VALUE;
  if (namesEntry(words, index)) return VALUE;
  if (isSaidToBeNew(words, index, role) && !has(verb, 'create'))
    return said(second?.text === 'new' && first?.text === 'file' ? 'create' : 'touch');
  // "Create the parser (`a.ts`)", and "all new tests live under `b/`".
  const earlier = words.slice(0, role.head);
  const isApposed = first?.text === '(' && words[index + 1]?.text === ')' && !earlier.some((word) => word.token);
  if (isApposed && has(earlier.find(isVerb), 'create', 'add')) return { intent: 'touch', force: 'named' };
  if (role.part === 'place' && !verb && earlier.some((word) => word.text === 'new')) return said('touch');
  // "No changes to X", and "the logic lives in X".
  if (first?.text === 'to' && has(second, 'modified') && has(words[role.head - 3], 'negation') && role.head <= 4)
    return said('modify');
  const isImported = first?.text === 'from' && words.slice(0, role.head).some((word) => word.text === 'import');
  // An import's `../tax.js` starts from the importing file.
  if (isImported && words[index]?.token?.path?.path.startsWith('../')) return VALUE;
  if (
    (first?.text === 'in' && has(second, 'exists')) ||
    isImported ||
    (/^(?:use|import)$/.test(first?.text ?? '') && isImperative(words, role.head - 1))
  )
    return said('use');
  // "Add a flag to update `config.yaml`" tells what the program will do.
  const isPurpose =
    words[(role.verb ?? 0) - 1]?.text === 'to' && words.slice(0, role.verb).some((word) => has(word, 'add', 'create'));
  if (isPurpose && !has(verb, 'add', 'create')) return NAMED;
  if (role.part === 'object') {
    const next = words[step(words, lastInList(words, index), 1)];
    const isAdjunct =
      /^[a-z]{3}/.test(next?.text ?? '') &&
      !next?.cues.length &&
      !/^(?:folders?|director|dir|modules?|scripts?|package|containing|\w+ly$|\w+ing$)/.test(next?.text ?? '');
    const isWhole = !isAboutPart(words, index) && next?.text !== 'from' && !isAdjunct;
    if (has(verb, 'create')) return said(isWhole ? 'create' : 'touch');
    if (has(verb, 'add')) return said('touch');
    if (has(verb, 'delete')) return isWhole ? said('delete') : NAMED;
    if (has(verb, 'rename') && earlier.some((word) => has(word, 'imports'))) return VALUE;
    if (has(verb, 'rename')) return said(isAboutPart(words, index) ? 'modify' : 'rename');
    if (has(verb, 'modify', 'replace')) return said('modify');
    if (has(verb, 'use')) return said('use');
  }
  if (role.part === 'place') {
    if (has(verb, 'rename')) return said(/^(?:from|in|から|内|の|从|在)$/.test(role.marker ?? '') ? 'modify' : 'touch');
    if (isSaidToExist(words, role)) return said(has(verb, 'modify', 'add') && role.marker !== 'at' ? 'modify' : 'use');
    const opensSentence = role.head === 1 && role.marker === 'in';
    if (verb && role.marker === (has(verb, 'create', 'add') ? 'from' : 'at')) return NAMED;
    if (has(verb, 'create', 'add'))
      return said(
        opensSentence || (role.marker === 'to' && /^(?:add|append)$/.test(verb?.text ?? '')) ? 'modify' : 'touch',
      );
    if (has(verb, 'modify', 'replace', 'delete') && role.marker !== 'to') return said('modify');
    if (opensSentence) return said(verb ? 'use' : 'modify');
  }
  if (isSaidToExist(words, role)) return said('use');
  if (role.head === 0 && /^[—:(]$/.test(words[index + 1]?.text ?? '') && isVerb(words[index + 2])) {
    return said(has(words[index + 2], 'modify', 'delete', 'replace') ? 'modify' : 'touch');
  }
  return has(verb, 'create', 'add', 'replace', 'rename') ? { intent: 'touch', force: 'named' } : NAMED;
}

/** "In `a.ts`, near the top of `main`, …" */
function isWithinFile(words: Sentence, { head }: Role): boolean {
  return (
    words[0]?.text === 'in' &&
    Boolean(words[1]?.token?.path) &&
    head < 9 &&
    !words.slice(2, head).some((word) => word.token || isVerb(word))
  );
}

/** "Add a check inside `total`" counts on `total`. "Wrap it in `memo`" and "add `a.sh` with a hook in `setup`" do not. */
function isPlaceOfEdit(words: Sentence, { verb = -1, head, marker = '' }: Role): boolean {
  const { text = '' } = words[verb] ?? {};
  const isInNewFile = verb < head && has(words[verb], 'create', 'add') && Boolean(words[verb + 1]?.token?.path);
  // In "add a case, and route it to `x`", the verb is one that the lexicon lacks.
  const hasOwnVerb = marker === 'to' && words.slice(verb + 1, head).some((word) => word.text === 'it');
  return WITHIN.test(marker) && !PUTS_INTO_MEANS.test(text) && !isInNewFile && !hasOwnVerb;
}

/** In "改成 `b`" and "`a` 改 `b`", `b` is what something becomes. */
function isChangedInto(words: Sentence, { verb = -1, head }: Role): boolean {
  if (!/^(?:改|修改|改名|替换|替換|重命名)$/.test(words[verb]?.text ?? '')) return false;
  const subject = words.slice(Math.max(0, verb - MOST_WORDS_BEFORE_CHANGE), verb);
  const named = subject.findLastIndex((word) => word.token?.symbol);
  const followsName =
    named >= 0 && verb === head - 1 && !subject.slice(named).some((word) => has(word, 'placeMark', 'joint'));
  return /^[成叫从]$/.test(words[verb + 1]?.text ?? '') || followsName;
}

/** "Support `Cart.ship()`" and "we need `Cart.ship()`" leave open whether it is there yet. */
function isAskedFor(words: Sentence, { head }: Role): boolean {
  return ASKS_FOR.test(words[head - 1]?.text ?? '') && isImperative(words, head - 1);
}

function symbolByVerb(words: Sentence, index: number, role: Role): Reading {
  const verb = words[role.verb ?? -1];
  if (isSaidToBeNew(words, index, role) || words[index - 1]?.text === 'new') return said('create');
  if (isChangedInto(words, role) || isAskedFor(words, role)) return { intent: 'touch', force: 'named' };
  // In "add `a` to `B` and `c` to `D`", `c` is a second object.
  const isSecondObject = role.marker === 'to' && index > role.head && words[index + 1]?.text === 'to';
  if (isSecondObject && has(verb, 'add')) return said('create');
  if (role.part === 'object') {
    if (has(verb, 'delete')) return isAboutPart(words, index) ? STATED : said('delete');
    if (has(verb, 'rename'))
      return said(verb?.text === 'move' || verb?.text === '移動' || verb?.text === '移动' ? 'modify' : 'rename');
    // "Update every `x` reference" edits what names it.
    if (has(verb, 'modify', 'replace'))
      return /^(?:references?|usages?|mentions?|tests?)$/.test(words[index + 1]?.text ?? '') ? STATED : said('modify');
    if (isSaidToExist(words, role)) return STATED;
    if (has(verb, 'create', 'add')) return said('create');
    // What is only called or read may be a library's.
    if (has(verb, 'call') || verb?.text === 'read') return said('use');
    // "Find a `Row`" looks for a value when the program runs.
    if (has(verb, 'use') && verb?.text !== 'open' && !/^an?$/.test(words[role.head - 1]?.text ?? '')) return STATED;
  }
  const next = step(words, lastInList(words, index), 1);
  if (/^(?:is|are)$/.test(words[next]?.text ?? '') && has(words[next + 1], 'deleted')) return STATED;
  if (index === 0 && /^[:—=]$/.test(words[1]?.text ?? '')) return { intent: 'touch', force: 'named' };
  if (isSaidToExist(words, role) || words[index - 1]?.text === 'existing' || isKept(words, index)) return STATED;
  if (
    words.slice(Math.max(0, index - 2), index).some((word) => /^an?$/.test(word.text)) &&
    has(words[index + 1], 'code')
  )
    return said('touch');
  const isOutcome = /^(?:to|with|as|into|に|へ|为|為|到)$/.test(role.marker ?? '');
  if (
    isOutcome &&
    (has(verb, 'rename', 'replace', 'modify') || /^(?:as|into)$/.test(role.marker ?? '') || verb?.text === 'extract')
  )
    return { intent: 'touch', force: 'named' };
  if (
    role.part === 'place' &&
    role.marker !== 'from' &&
    (role.head === 1 ||
      isWithinFile(words, role) ||
      (role.verb !== undefined && isImperative(words, role.verb) && !has(verb, 'call')))
  )
    return isPlaceOfEdit(words, role) ? STATED : said('use');
  return has(verb, 'create', 'add') &&
    role.part === 'other' &&
    !/^(?:using|via|like|用|按|照|仿)$/.test(role.marker ?? '')
    ? { intent: 'touch', force: 'named' }
    : NAMED;
}

function mentionOf(words: Sentence, index: number, role: Role, { force }: Reading): Mention | undefined {
  const last = lastInList(words, index);
  const lead = words.slice(0, role.head);
  if (lead.slice(-MOST_WORDS_AFTER_CUE).some((word) => has(word, 'foreign'))) return 'aside';
  if (/^(?:undefined|undeclared|non-?existent|invented)$/.test(lead.at(-1)?.text ?? '')) return 'aside';
  if (
    role.part === 'object' &&
    lead.some((word, at) => word.text === 'any' && at - 1 === role.verb && has(lead[at - 1], 'delete'))
  )
    return 'hedged';
  const exception = lead.findLastIndex((word) => has(word, 'exception'));
  const isRule = exception === 0 || lead.slice(0, exception).some((word) => has(word, 'negation', 'denial', 'frozen'));
  if (exception >= 0 && isRule && !lead.slice(exception).some((word) => isVerb(word) || has(word, 'negation')))
    return 'excepted';
  const clauseStart =
    words.slice(0, role.head).findLastIndex((word) => /^[(—:,.，、]$|^(?:but|so|and|then)$/.test(word.text)) + 1;
  const clause = words.slice(
    Math.min(clauseStart, role.part === 'other' ? clauseStart : Math.max(0, (role.verb ?? Infinity) - 2)),
    role.head,
  );
  const after = following(words, last, 6);
  const next = words[last + 1];
  if (
    has(
      after.find((word) => !has(word, 'code', 'neutral', 'placeMark') && word.text.length > 1),
      'denialAfter',
    ) ||
    has(
      clause.findLast((word) => !has(word, 'article', 'existing')),
      'denial',
    ) ||
    (clause.at(-1)?.text === 'no' && after.some((word) => /^(?:exists?|yet)$/.test(word.text)))
  ) {
    const isCondition =
      words.slice(0, index).some((word) => has(word, 'doubt', 'clause')) || after.some((word) => word.text === '場合');
    return isCondition ? 'hedged' : 'denied';
  }
  if (clause.some((word) => has(word, 'negation', 'denial')) || saysFrozen(after.slice(0, 4))) return 'negated';
  if (
    role.verb !== undefined &&
    role.verb > index &&
    words.slice(role.verb + 1, role.verb + 4).some((word) => has(word, 'negationAfter'))
  )
    return 'negated';
  const before = words.slice(0, index);
  const aside =
    next?.text === '(' || has(next, 'hedge', 'doubt') ? words.slice(last + 1, last + (force === 'label' ? 4 : 6)) : [];
  const isConditional =
    words[words[0]?.text === '(' ? 1 : 0]?.text === 'if' ||
    has(words[role.head - 1], 'doubt') ||
    has(aside[Number(next?.text === '(')], 'doubt') ||
    words.slice(role.head, last).some((word) => word.text === 'or');
  if (isConditional || [...before, ...aside].some((word) => has(word, 'hedge'))) return 'hedged';
  return has(words[0], 'expectation') && words[1]?.text === ':' ? 'aside' : undefined;
}
