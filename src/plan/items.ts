import { cached } from '../base/collections';
import { textCache } from '../base/text-cache';
import { withQuoteAsAnchor } from './anchors';
import { blockReferences } from './block-references';
import { unescaped } from './escapes';
import type { Standing } from './intent';
import type { Block, Item, ItemKind, Role } from './item';
import { labelIntentOf } from './labels';
import type { Cue } from './lexicon';
import { proseReferences } from './prose-references';
import { type Intent, isEdit, type Mention, type Reference } from './reference';
import { isLinesCell, linesIn, withAnchorsOfRow } from './row-lines';
import { withPlacesOfRow } from './row-symbols';
import { rolesOf } from './sections';
import { has, isVerb, type Sentence, sentencesOf } from './sentences';
import { stepOpening } from './step-names';

/** What a block passes on to those under it. */
interface Setting {
  readonly label?: Intent;
  readonly mention?: Mention;
  readonly kind?: ItemKind;
  readonly aboutImports?: boolean;
  readonly listsExisting?: boolean;
}

/** "NEW - the bridge", where the rest of the cell describes the file. */
const OPENS_AS_NEW = /^\W*new(?: file)?[*)\]]*(?: [-–—]|[:.,]) /i;
/** In a row or its header, these let an arrow between two files be a move. */
const CHANGE = /\b(?:renam|mov(?:e|ing)|relocat|change|action)|移動|移动|迁移|改名|重命名|リネーム/i;
const KINDS: readonly (Cue & ItemKind)[] = ['decision', 'assumption', 'constraint'];

// While a plan is being typed, all but one of its blocks read as they did before.
const readings = textCache<string, readonly Reference[]>({ max: 30_000 });
const settings = textCache<string, Setting & { readonly ownKind?: ItemKind }>({ max: 30_000 });

/** Reads each block's words: its references, its kind and whether it is done. */
export function readItems(blocks: readonly Block[]): Item[] {
  const items: Item[] = [];
  const passedOn: Setting[] = [];
  const roles = rolesOf(blocks);
  for (const [index, block] of blocks.entries()) {
    // A task's heading may stand under any section, such as the constraints before it.
    const above = (block.level && isNamedStep(block) ? undefined : passedOn[block.parent ?? -1]) ?? {};
    const own = block.shape === 'code' ? {} : cached(settings, `${block.level} ${block.text}`, () => settingOf(block));
    const mention = above.mention ?? own.mention;
    const references = referencesOf(block, blocks[index - 1], blocks[index + 1], above, roles[index]).map(
      (reference) => (mention ? { ...reference, mention } : reference),
    );
    const kind = own.kind ?? above.kind ?? kindOf(references) ?? own.ownKind ?? 'action';
    passedOn.push({
      label: own.label,
      aboutImports: own.aboutImports,
      listsExisting: own.listsExisting,
      mention,
      kind: own.kind ?? above.kind,
    });
    const done = block.ticked ?? items[block.parent ?? -1]?.done ?? false;
    items.push({ ...block, index, kind, role: roles[index] ?? 'other', references, done });
  }
  return items.map((item) => withQuoteAsAnchor(item, items[item.index + 1]));
}

function isNamedStep({ text }: Block): boolean {
  return stepOpening(text)?.word !== undefined;
}

function settingOf(block: Block): Setting & { readonly ownKind?: ItemKind } {
  // A label may have a remark before its colon: "Non-goals (for now):".
  const opening = block.text.slice(0, 200).replace(/^([^`:(]{1,30})\([^()]*\)(?=\**:)/, '$1');
  const words = sentencesOf(opening.replace(/`[^`]*`/g, ' x ')).flat();
  const colon = words.findIndex((word) => word.text === ':');
  const isTitle = block.level !== undefined || (colon < 0 && block.text.endsWith('**'));
  const title =
    block.level === 1 || isNamedStep(block)
      ? []
      : isTitle
        ? words.slice(0, 8)
        : words.slice(0, colon <= 4 ? Math.max(0, colon) : 0);
  const isOut = title.some((word) => has(word, 'outOfScope'));
  const isAside = !isVerb(title[0]) && title.some((word) => has(word, 'aside'));
  const lastVerb = words.findLast(isVerb);
  const leadsList = /[:：]\W{0,3}$/.test(block.text.slice(-5));
  const byVerb = has(lastVerb, 'add', 'create')
    ? 'touch'
    : has(lastVerb, 'delete') && words.at(-2) === lastVerb
      ? 'delete'
      : ordersUpdateOfDocs(words)
        ? 'modify'
        : undefined;
  return {
    label: labelIntentOf(block.text) ?? (leadsList ? byVerb : undefined),
    aboutImports: words.some((word) => has(word, 'imports')) && !words.some((word) => word.text === 'move'),
    listsExisting: saysExisting(title),
    mention: isOut ? 'out-of-scope' : isAside ? 'aside' : undefined,
    kind: isOut ? 'constraint' : KINDS.find((kind) => title.some((word) => has(word, kind))),
    ownKind: block.level ? undefined : KINDS.find((kind) => words.slice(0, 8).some((word) => has(word, kind))),
  };
}

/** "This phase should update docs and tracking:", with no other verb. */
function ordersUpdateOfDocs(words: Sentence): boolean {
  const [verb = -1, another] = words.flatMap((word, at) => (isVerb(word) ? at : []));
  return (
    another === undefined &&
    words[verb]?.text === 'update' &&
    words.slice(verb + 1, verb + 3).some(({ text }) => /^(?:docs|documentation)$/.test(text)) &&
    !words.some((word) => has(word, 'hedge', 'doubt', 'negation', 'created', 'added'))
  );
}

/** "Existing helpers", "Code to reuse", "Old test"; not "Changes to existing files". */
function saysExisting(title: Sentence): boolean {
  return (
    title.some((word) => has(word, 'existing') || /^(?:reus|复用|再利用)/.test(word.text)) &&
    !title.some((word) => has(word, 'create', 'add', 'modify', 'created', 'added', 'modified', 'negation', 'arrow'))
  );
}

function kindOf(references: readonly Reference[]): ItemKind | undefined {
  const edits = references.filter(
    (reference) => isEdit(reference) && !reference.mention && reference.force !== 'named',
  );
  if (edits.length) return edits[0]?.force === 'label' ? 'file-target' : 'change';
  return references.some(({ mention }) => mention === 'denied') ? 'assumption' : undefined;
}

function referencesOf(
  block: Block,
  previous: Block | undefined,
  next: Block | undefined,
  above: Setting,
  role: Role | undefined,
): Reference[] {
  if (block.shape === 'code') {
    const lead = previous && previous.shape !== 'code' ? previous.text.slice(-400) : '';
    const trail = next?.text.slice(0, 40) ?? '';
    return placed(block.start, [block.label, lead, trail, block.text].join('\0'), () =>
      blockReferences(block.text, block.label ?? '', lead, trail),
    );
  }
  const label = (block.label ? labelIntentOf(block.label) : undefined) ?? above.label;
  const describes = role === 'background' && block.shape !== 'statement' && !block.level;
  if (!block.cells) {
    const references = readProse(block, {
      label,
      describes,
      assumed: above.kind === 'assumption',
      aboutImports: above.aboutImports,
      listsExisting: above.listsExisting && block.shape === 'list-item',
    });
    const isSpecification = role === 'work' && !label && !above.listsExisting && specifies(block);
    return isSpecification
      ? references.map((one) => (opensItem(one, block) ? { ...one, intent: 'touch' } : one))
      : references;
  }
  // A cell that holds only a verb, in any column, tells what the row does.
  const action = block.cells
    .map(({ text }) => (OPENS_AS_NEW.test(text) ? 'create' : text.length < 24 ? labelIntentOf(text) : undefined))
    .find((intent) => intent && intent !== 'touch');
  const renames = action === 'rename' || label === 'rename';
  const tellsOfChange =
    Boolean(action ?? label) || block.cells.some((cell) => CHANGE.test(`${cell.label} ${cell.text}`));
  let paths = 0;
  const all = block.cells.flatMap((cell, column) => {
    if (isLinesCell(cell)) return linesIn(cell);
    const isOutcome = /^(?:to|new|after|dest)/i.test(cell.label) || (renames && paths > 0);
    // After a cell of code, a sentence that names a file is a remark on that code.
    const isRemark =
      block.cells?.slice(0, column).some(isOnlyCode) === true && !isOnlyCode(cell) && !labelIntentOf(cell.label);
    const own = isOutcome ? 'touch' : paths || isRemark ? undefined : (action ?? label);
    const references = readProse(cell, {
      describes,
      showsFlow: !tellsOfChange && !labelIntentOf(cell.label),
      listsExisting: (above.listsExisting && column === 0) || saysExisting(sentencesOf(cell.label).flat()),
      label: own ?? (/^(?:changes?|status)$/i.test(cell.label) ? undefined : labelIntentOf(cell.label)),
    });
    paths += references.filter(({ kind }) => kind === 'path').length;
    return references;
  });
  return withAnchorsOfRow(block.cells, withPlacesOfRow(block.cells, all));
}

function isOnlyCode({ text }: { readonly text: string }): boolean {
  return /^`[^`]+`$/.test(text.trim());
}

/** A step's bullet that opens with code and has no verb, such as "`Cart.total()`, `Cart.clear()`.", says what to write. */
function specifies({ shape, text }: Block): boolean {
  if (shape !== 'list-item' || !text.startsWith('`')) return false;
  const [first = []] = sentencesOf(text.slice(0, 400).replace(/`[^`]*`/g, ' x '));
  return !first.some((word) => isVerb(word) || has(word, 'exists', 'existing', 'clause', 'modified', 'deleted'));
}

/** A name before any word, which is said of nothing else. */
function opensItem(reference: Reference, { start, text }: Block): boolean {
  const before = text
    .slice(0, reference.start - start)
    .replace(/`[^`]*(?:`|$)/g, (span) => (span.includes('/') ? 'path' : ''));
  return reference.kind === 'symbol' && reference.force === 'named' && /^(?:\W|and)*$/.test(before);
}

function readProse(
  { start, text, quoting }: Pick<Block, 'start' | 'text' | 'quoting'>,
  standing: Standing,
): Reference[] {
  return placed(
    start,
    [
      standing.label,
      standing.assumed,
      standing.describes,
      standing.aboutImports,
      standing.showsFlow,
      standing.listsExisting,
      text,
    ].join(),
    () => {
      const meant = unescaped(text, quoting);
      return proseReferences(meant.text, standing).map((reference) => {
        const [from, to] = [meant.sourceOffset(reference.start), meant.sourceOffset(reference.end)];
        return { ...reference, start: from, end: to, ...(reference.kind === 'path' && { text: text.slice(from, to) }) };
      });
    },
  );
}

function placed(offset: number, key: string, read: () => readonly Reference[]): Reference[] {
  return cached(readings, key, read).map((reference) => ({
    ...reference,
    start: reference.start + offset,
    end: reference.end + offset,
  }));
}
