import { languageNamed } from '../base/languages';
import type { Span } from '../base/text-edit';
import { commandReferences, opensAsCommand } from './commands';
import { labelIntentOf } from './labels';
import { isPlaceholder, namesFile } from './path-syntax';
import type { Claim, PathReference, Reference } from './reference';
import { has, isVerb, sentencesOf } from './sentences';
import { readLocated, scanTokens } from './tokens';

const SHELLS = /^(?:bash|sh|shell|zsh|console|powershell|pwsh|cmd|fish)$/i;
const COMMAND = /^\s*(?:\$ )?(?:npm|pnpm|yarn|bun|make|git|cd|go|cargo) /;
const BRANCH = /^([ │|\t]*)[├└][─-]+ ?(\S+)(.*)/;
const COMMENT_HEADER =
  /^([ \t]*(?:\/\/|#|\/\*|<!--|--) ?(?:(?:File|In|Path|(?:Add|Append) to|Update):? )?)(\S+?)(?=(?<=\/[\w.-]+\.\w+)[(（]|:?(?: [(—-]|,| \*\/| -->|[ \t]*\n))/gim;
const DIFF_HEADER = /^([ \t]*\+\+\+ (?:b\/)?)(\S+)/gm;
const PART_LABEL =
  /^[ \t]*(?:\/\/|#|\/\*|<!--)[ \t]*(before|old|current|from|after|new|to)\b[ \t]*(?:[:(].{0,60}|\*\/|-->|code:?)?$/gim;

export function fenceLanguage(info: string | undefined): string {
  return /^[\w#+]*/.exec(info ?? '')?.[0] ?? '';
}

/** The references in a fenced block, with offsets from the start of its code. `lead` and `trail` are the prose just before and after it. */
export function blockReferences(code: string, info: string, lead: string, trail: string): Reference[] {
  const tag = fenceLanguage(info);
  if (!languageNamed(tag) && /^[ │|\t]*[├└]─/m.test(code)) return treeReferences(code);
  const cited = /^\d+:\d+:(.+)$/.exec(info)?.[1];
  const claim = cited ? CURRENT : quoteClaim(code, lead, trail);
  const headers = headerPaths(code, tag === 'diff');
  const quotes = quotedParts(code, tag, claim).map((part): Reference => ({
    kind: 'quote',
    ...part,
    file: cited ?? (headers.length === 1 ? headers[0]?.path : undefined),
  }));
  const isShell = SHELLS.test(tag) || (!tag && (COMMAND.test(code) || opensAsCommand(code)));
  return [...headers, ...quotes, ...(isShell && claim.force === 'named' ? commandReferences(code, 0) : [])];
}

/** Enough for a comment or a decorator above a declaration. */
const OPENING_LINES = 3;
/** Imports with declarations: after "drop the old route:", that is the file as it is to be. */
const WHOLE_FILE = [/^(?:import|from|package|use) /m, /^(?:export |pub |async )*(?:def|class|function|func|fn) /m];
/** "把 X 从循环去掉：" has said what goes, so the block may show what is left. */
const NAMES_WHAT_GOES = /[把将將](?!以下|下[面列方]|[这這])[^。]{1,200}$/;
/** "With:" or "to this:" after a block; not "To verify, run" or "With these imports at the top". */
const LEADS_TO_REPLACEMENT =
  /^\W*(?:(?:and )?(?:replace|change) (?:it |that |them )?)?(?:with|to|into)\b(?! (?:verify|test|check|confirm|run|see|keep|avoid|make|this in place|(?:the |these )?imports?)\b)/i;
const SHOWS_TODAY =
  /(?:\bcurrently (?:looks?|reads?)(?: like(?: this)?)?|\bcurrent \w+(?: \w+)? (?:looks? like(?: this)?|reads)|(?:现在|当前|目前)(?:是|为))\**[:：]\W{0,3}$/i;
const CURRENT: Claim = { intent: 'use', force: 'sentence' };
const UNSAID: Claim = { intent: 'use', force: 'named' };

/** Whether the prose before a block says that it shows the code as it is. */
function quoteClaim(code: string, lead: string, trail: string): Claim {
  const [last = [], earlier = []] = sentencesOf(lead, scanTokens(lead)).toReversed();
  // "Remove the import. In both files:" is one statement.
  const isOnlyPlace = has(last[0], 'place') && !last.some(isVerb) && earlier.some((word) => has(word, 'delete'));
  const words = isOnlyPlace ? [...earlier, ...last] : last;
  const opensBlock = /[:：]\W{0,3}$/.test(lead);
  // "Problem: the cart rounds twice:" leads to the code at fault.
  const isComplaint = has(words[0], 'problem') && words[1]?.text === ':' && words.length > 3 && !isVerb(words[2]);
  if (
    opensBlock &&
    isComplaint &&
    !words.some((word) => has(word, 'hedge', 'expectation') || /^(?:should|like|fix)$/.test(word.text))
  )
    return CURRENT;
  if (opensBlock && SHOWS_TODAY.test(lead) && !words.some((word) => has(word, 'hedge', 'expectation'))) return CURRENT;
  const outside = words.filter(
    (_, at) =>
      words.slice(0, at + 1).findLast((word) => /^[()]$/.test(word.text))?.text !== '(' &&
      !/^[():]$/.test(words[at]?.text ?? ''),
  );
  const verb = outside.findLastIndex(
    (word) =>
      isVerb(word) && !has(word, 'call') && !/^(?:following|export|build|copy|record|store|output)$/.test(word.text),
  );
  // A clause such as "that are now unused" only says which.
  const clause = outside.findIndex((word, at) => at > verb && /^(?:that|which)$/.test(word.text));
  const rest = outside.slice(verb + 1, clause >= 0 && has(outside[verb], 'delete') ? clause : undefined);
  if (
    words.some((word) => has(word, 'hedge', 'negation', 'expectation')) ||
    /\b(?:like|something|each|every)\b/i.test(lead.slice(-50))
  )
    return UNSAID;
  if (
    rest.some(
      (word) =>
        has(word, 'after', 'arrow', 'created', 'added', 'outcome') || /^(?:so|as|by|into|and|using)$/.test(word.text),
    )
  )
    return UNSAID;
  if (has(outside[verb], 'delete') && opensBlock) {
    if (WHOLE_FILE.every((part) => part.test(code)) || NAMES_WHAT_GOES.test(lead)) return UNSAID;
    // "Replace lines 3-9. Drop the second hint:" leads to the replacement.
    if (!isOnlyPlace && has(earlier.find(isVerb), 'replace')) return UNSAID;
    // A block that does not open with the name that the step removes shows what is left.
    const removed = rest.find((word) => word.token || has(word, 'place'))?.token?.symbol?.name;
    return removed && !code.trim().split('\n', OPENING_LINES).join('\n').includes(removed)
      ? UNSAID
      : { intent: 'delete', force: 'sentence' };
  }
  if (
    opensBlock &&
    (/^(?:find|locate)$/.test(outside[verb]?.text ?? '') || (outside.at(-1)?.text === 'from' && verb >= 0))
  )
    return CURRENT;
  // "Replace:" leads to the new code as often as to the old; what follows the block tells which.
  if (has(outside[verb], 'modify', 'replace') && LEADS_TO_REPLACEMENT.test(trail)) return CURRENT;
  if (has(words[0], 'after')) return UNSAID;
  const isLabel = verb < 0 && outside.length <= (outside[0]?.text === 'from' ? 1 : 3) && has(outside[0], 'before');
  const said = outside
    .filter((word) => !word.token && !has(word, 'article', 'place'))
    .map((word) => word.text)
    .join(' ');
  const isShown =
    /^(?:(?:current|existing) (?:code|implementation|version|function|method)|.{0,30}currently (?:reads|is|has|contains))$/.test(
      said,
    );
  return isLabel || (opensBlock && isShown) ? CURRENT : UNSAID;
}

/** The parts of a block that may be current code: a diff's old side, a part marked "Before", or all of it. */
function quotedParts(code: string, tag: string, claim: Claim): (Span & Claim & { text: string })[] {
  if (tag === 'diff') {
    const text = code.replace(/^[ \t]*(?:\+|---|@@|diff |index ).*|^[ \t]*-/gm, (mark) => ' '.repeat(mark.length));
    return [{ start: 0, end: code.length, text, ...CURRENT }];
  }
  const labels = [...code.matchAll(PART_LABEL)].map((match) => ({
    match,
    isOld: /^(?:before|old|current|from)$/i.test(match[1] ?? ''),
  }));
  if (!labels[0]?.isOld || labels.every(({ isOld }) => isOld))
    return [{ start: 0, end: code.length, text: code, ...claim }];
  return labels.flatMap(({ match, isOld }, index) => {
    const [start, end] = [match.index + match[0].length, labels[index + 1]?.match.index ?? code.length];
    return isOld ? [{ start, end, text: code.slice(start, end), ...CURRENT }] : [];
  });
}

/** The comments that say which file the code below them is for, such as `// src/a.ts`, and a diff's `+++ b/src/a.ts`. */
export function headerPaths(code: string, isDiff: boolean): PathReference[] {
  return [...code.matchAll(isDiff ? DIFF_HEADER : COMMENT_HEADER)].flatMap(
    ({ 1: opening = '', 2: text = '', index }) => {
      const path = readLocated(text, index + opening.length)?.path;
      const isFirst = !code.slice(0, index).replace('<?php', '').trim();
      // Further down, a comment that opens with a file's name may be a remark, so there it must be all of its line.
      const isHeader = isFirst || isDiff || /^(?:[ \t]*\n|:? \()/.test(code.slice(path?.end).replace(/^:[\d-]+/, ''));
      if (!path || !isHeader || !namesFile(path.path) || isPlaceholder(path.path)) return [];
      return [{ kind: 'path', ...path, text: code.slice(path.start, path.end), intent: 'touch', force: 'named' }];
    },
  );
}

/** A drawn tree mixes the old and the new, so only a marked entry claims anything. */
function treeReferences(code: string): Reference[] {
  const folders: { indent: number; name: string }[] = [];
  return [...code.matchAll(/^.+/gm)].flatMap(({ 0: line, index }): Reference[] => {
    const [, indent, text = '', note = ''] = BRANCH.exec(line) ?? [];
    if (indent === undefined) {
      if (/^\s*[\w.][\w./-]*\/(?:\s|$)/.test(line))
        folders.splice(0, Infinity, { indent: -1, name: line.trim().split(/\s/)[0] ?? '' });
      return [];
    }
    while ((folders.at(-1)?.indent ?? -2) >= indent.length) folders.pop();
    const path = folders.map(({ name }) => name).join('') + text;
    folders.push({ indent: indent.length, name: text.replace(/\/?$/, '/') });
    if (!namesFile(text)) return [];
    const marked = labelIntentOf(/[a-z\u3040-\u9fff]+/i.exec(note)?.[0] ?? '');
    const intent = marked === 'create' ? 'touch' : marked === 'delete' || marked === 'modify' ? marked : 'use';
    const start = index + line.length - note.length - text.length;
    return [
      {
        kind: 'path',
        start,
        end: start + text.length,
        text,
        path,
        intent,
        force: 'named',
        ...(isPlaceholder(path) && { mention: 'placeholder' }),
      },
    ];
  });
}
