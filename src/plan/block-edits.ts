import { unique } from '../base/collections';
import { isDistinctive } from '../base/identifiers';
import { languageNamed } from '../base/languages';
import { blank } from '../base/words';
import { fenceLanguage, headerPaths } from './block-references';
import { candidatesOf, leadOf } from './candidates';
import { type Candidate, type CodeEdit, type Fragment, spanOf } from './edit';
import type { Item } from './item';
import { LEADS_TO_NEW_FORM } from './lexicon/blocks';
import type { QuoteReference } from './reference';
import { says } from './sentences';
import { stepOf, type Stepped, taskOf, withParents } from './steps';

type Sides = Pick<CodeEdit, 'code' | 'old'>;

/** Prose that may stand between a quote and what replaces it. */
const ITEMS_BETWEEN = 2;
const TOPIC_WORDS = 8;
/** "Mark as deprecated or remove:" leaves the choice open. */
const MAY_REMOVE = /\bor (?:remove|delete|drop)\b[^.`]*$/i;
const REPLACED = /(?<=\b(?:replac(?:e|es|ing)|in place of) (?:the )?`)\w+(?=`(?!'s))/gi;
const OF_PRODUCT = /\b(?:implement\w*|fix|pass|green|stubs?)\b/i;
const IN_FILE = /^In `[^`]+`:$/;
const COMMENT = /^[ \t]*(?:\/\/|#(?![[!]|include|define|if)|\/\*+|<!--)(.*)/;
const NAME_IN_COMMENT =
  /\b[A-Za-z_]*(?:[a-z][A-Z]|_[a-z])\w*|\b\w+(?=\(\))|(?<=\b(?:[Ii]n|[Ii]nside|to) (?:the |class )?)[A-Z]\w+/g;

/** The edits of a fenced block. A quote of current code is part of the edit that replaces it. */
export function blockEdits(plan: Stepped, item: Item): CodeEdit[] {
  const tag = fenceLanguage(item.label);
  const language = languageNamed(tag);
  const isDiff = /^(?:diff|patch)$/i.test(tag);
  if (!language && !isDiff && (tag || !/[;{]$/m.test(item.text))) return [];
  if (item.references.some(({ mention }) => mention) || isReplacedByNext(plan, item)) return [];
  const quoted = replacedQuote(plan, item);
  const lead = [...leadOf(plan, item), ...(quoted ? leadOf(plan, quoted) : [])];
  const around = filesAround(plan, quoted ?? item);
  const references = lead.flatMap((one) => one.references.toReversed()).filter(({ mention }) => !mention);
  const anchors = references.flatMap((one) =>
    one.kind === 'symbol' ? [one.name, ...(one.owner ? [one.owner] : [])] : [],
  );
  const line = references.find((one) => one.kind === 'lines')?.from;
  const heading = plainWordsOf(lead.find(({ level }) => level));
  const topic = unique([...(lead[0]?.level ? [] : plainWordsOf(lead[0])), ...heading.filter(isDistinctive)]);
  return partsOf(item, isDiff).flatMap(({ fragment, header }) => {
    const files = header ? [header, ...around] : [...leadFiles(plan, item, quoted), ...around];
    const all = isDiff ? hunksOf(fragment) : sidesOf(item, fragment, quoted);
    const firm = MAY_REMOVE.test(lead[0]?.text ?? '') ? all.filter(({ code }) => code) : all;
    return firm.map((sides): CodeEdit => ({
      subject: 'code',
      item,
      at: spanOf(sides.code ?? sides.old ?? fragment),
      language,
      files,
      ...sides,
      ...kindOf(sides, lead[0]?.text ?? '', files[0]),
      anchors: unique([...namesInOpeningComment(fragment.text), ...anchors]),
      topic,
      isForTest: writesFailingTest(plan, item),
      replaced: lead[0]?.text.match(REPLACED) ?? [],
      continues: says(lead[0]?.text ?? '', 'sameFile') && files[0]?.place !== 'lead' && !header,
      line,
    }));
  });
}

/** "Step 1: Write the failing test". A task of that title holds the product's code too. */
function writesFailingTest(plan: Stepped, item: Item): boolean {
  const chain = withParents(stepOf(plan, item));
  const task = taskOf(plan, item);
  return chain
    .slice(0, task ? chain.indexOf(task) : 0)
    .some(
      ({ title }) => says(title, 'test') && says(title, 'failure') && !OF_PRODUCT.test(title) && !says(title, 'run'),
    );
}

function filesAround(plan: Stepped, item: Item): Candidate[] {
  const previous = taskOf(plan, item)
    ? undefined
    : plan.items.findLast(({ shape, index }) => shape === 'code' && index < item.index);
  const around = candidatesOf(plan, item).filter(({ place }) => place !== 'block');
  // "In `a.ts`:" leads to each block of the list under it.
  const edited = around.find(({ reference }) => reference.intent !== 'use');
  const heads =
    edited &&
    IN_FILE.test(edited.item.text) &&
    !plan.items.slice(edited.item.index + 1, item.index).some(({ shape, level }) => shape === 'statement' || level);
  const carried = carriedTo(plan, item, around);
  return around.map((candidate) => ({
    ...candidate,
    isCarried: candidate === carried,
    place: heads && candidate === edited ? 'lead' : candidate.place,
    isSpent: previous && candidate.item.index <= previous.index,
  }));
}

/** "In `a.ts`, add the import:" and then "Add the function:" are about one file. */
function carriedTo(plan: Stepped, item: Item, around: readonly Candidate[]): Candidate | undefined {
  const [nearest, next] = around;
  if (nearest?.place !== 'task' || next?.item === nearest.item) return undefined;
  const isEdited = around.some(
    ({ reference: { path, intent } }) => intent !== 'use' && `/${path}`.endsWith(`/${nearest.reference.path}`),
  );
  if (stepOf(plan, item)?.item === nearest.item && isEdited) return nearest;
  const block = plan.items[nearest.item.index + 1];
  const isSameStep = plan.items.slice(nearest.item.index + 1, item.index).every(({ level }) => !level);
  return block?.shape === 'code' &&
    isSameStep &&
    stepOf(plan, block) === stepOf(plan, item) &&
    candidatesOf(plan, block)[0]?.place === 'lead'
    ? nearest
    : undefined;
}

function plainWordsOf(item: Item | undefined): string[] {
  return (item?.text.replace(/`[^`]*`/g, '').match(/[A-Za-z]\w+/g) ?? []).slice(0, TOPIC_WORDS);
}

/** "In `b.ts`, replace it with:" after a quote. */
function leadFiles(plan: Stepped, item: Item, quoted: Item | undefined): Candidate[] {
  return quoted ? candidatesOf(plan, item).filter(({ place }) => place === 'lead') : [];
}

function quotesIn(item: Item): QuoteReference[] {
  return item.references.filter((one): one is QuoteReference => one.kind === 'quote' && one.force !== 'named');
}

function isWhollyQuoted(item: Item): boolean {
  return (
    fenceLanguage(item.label) !== 'diff' &&
    quotesIn(item).some(({ start, end }) => start === item.start && end === item.end)
  );
}

/** Whatever leads to a block, a bare "Replace with:" between it and the next makes it the old code. */
function isReplacedByNext({ items }: Stepped, item: Item): boolean {
  const [words, next] = items.slice(item.index + 1, item.index + 3);
  if (!words || words.level || words.shape === 'code' || next?.shape !== 'code' || next.label !== item.label)
    return false;
  return !quotesIn(item).length && !quotesIn(next).length && LEADS_TO_NEW_FORM.test(words.text);
}

/** The block of current code that this one replaces, or follows. */
function replacedQuote(plan: Stepped, item: Item): Item | undefined {
  const before = plan.items.slice(Math.max(0, item.index - ITEMS_BETWEEN - 1), item.index);
  const block = before.findLast(({ shape }) => shape === 'code');
  if (block && isReplacedByNext(plan, block)) return block;
  const between = before.filter(({ index }) => block && index > block.index);
  const isQuote = block && isWhollyQuoted(block) && quotesIn(block)[0]?.intent !== 'delete';
  const goesOn = between.every(({ level, text }) => !level && says(text.slice(-80), 'after', 'replace'));
  const isAddition = between.some(({ text }) => says(text, 'add') && !says(text, 'replace', 'modify'));
  return isQuote && goesOn && !isAddition && !isWhollyQuoted(item) ? block : undefined;
}

/** A block may hold code for several files, each under a comment with its path. */
function partsOf(item: Item, isDiff: boolean): { fragment: Fragment; header?: Candidate }[] {
  const headers = headerPaths(item.text, isDiff).map((path) => ({
    from: item.text.lastIndexOf('\n', path.start) + 1,
    header: {
      item,
      place: 'block' as const,
      reference: { ...path, start: path.start + item.start, end: path.end + item.start },
    },
  }));
  const opensWithHeader =
    headers[0] &&
    !item.text
      .slice(0, headers[0].from)
      .replace(/^(?:<\?php|diff |index |--- ).*/gm, '')
      .trim();
  const parts = opensWithHeader ? headers : [{ from: 0, header: undefined }, ...headers];
  return parts.map(({ from, header }, index) => {
    const start = index ? from : 0;
    return { header, fragment: { start: item.start + start, text: item.text.slice(start, parts[index + 1]?.from) } };
  });
}

function hunksOf({ start, text }: Fragment): Sides[] {
  return [...text.matchAll(/(?:^(?![ \t]*(?:@@|\+\+\+ |--- |diff |index )).*\n?)+/gm)]
    .filter(([hunk]) => /^[ \t]*[+-]/m.test(hunk))
    .map(({ 0: hunk, index }) => {
      const margin = /^[ \t]*?(?=[+-])/m.exec(hunk)?.[0] ?? '';
      const side = (own: string, other: string): Fragment | undefined => {
        const kept = hunk.replace(new RegExp(`^${margin}(?:[${other}].*|[${own}])`, 'gm'), blank);
        return kept.trim() ? { start: start + index, text: kept } : undefined;
      };
      return { code: side('+', '-'), old: side('-', '+') };
    });
}

/** A block is new code, current code, or both, in parts marked "Before" and "After". */
function sidesOf(item: Item, fragment: Fragment, quoted: Item | undefined): Sides[] {
  const { start, end } = spanOf(fragment);
  const quotes = quotesIn(item).filter((quote) => quote.start < end && quote.end > start);
  const between = (from: number, to: number): Fragment => ({
    start: from,
    text: fragment.text.slice(from - start, to - start),
  });
  if (!quotes.length) return [{ code: fragment, old: quoted && { start: quoted.start, text: quoted.text } }];
  if (isWhollyQuoted(item)) return quotes[0]?.intent === 'delete' ? [{ old: fragment }] : [];
  return quotes.map((quote, index) => ({
    old: between(Math.max(start, quote.start), Math.min(end, quote.end)),
    code: between(Math.min(end, quote.end), quotes[index + 1]?.start ?? end),
  }));
}

function kindOf({ code, old }: Sides, lead: string, file: Candidate | undefined): Pick<CodeEdit, 'kind' | 'isSure'> {
  if (old) return { kind: code ? 'replace' : 'delete', isSure: true };
  const words = lead.slice(-200);
  if (says(words, 'replace', 'rewrite') && says(words, 'wholeFile')) return { kind: 'create', isSure: true };
  if (file?.place === 'lead' && file.reference.intent === 'create') return { kind: 'create', isSure: true };
  if (says(words, 'replace', 'rewrite')) return { kind: 'replace', isSure: false };
  return { kind: says(words, 'add', 'create') ? 'insert' : 'patch', isSure: false };
}

/** "// In JobManager.start():" */
function namesInOpeningComment(code: string): string[] {
  const lines = code.trimStart().split('\n', 3);
  const end = lines.findIndex((line) => !COMMENT.test(line));
  const comments = lines.slice(0, end < 0 ? lines.length : end).join(' ');
  return /\b(?:in|inside|within|to|after|before|update)\b/i.test(comments)
    ? (comments.match(NAME_IN_COMMENT) ?? [])
    : [];
}
