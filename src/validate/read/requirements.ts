import { groupBy, uniqueBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { ancestorsOf, type Block, plainText } from '../../plan/item';
import { SECTIONS } from '../../plan/lexicon/sections';
import { CUES } from '../../plan/lexicon/statements';
import { readBlocks } from '../../plan/read-plan';
import { NO_WORK, rolesOf } from '../../plan/sections';
import type { Requirement } from '../result';
import { familyOf, idKey, storiesIn } from './ids';
import { asWritten, namesOf, sentencesOf, termsOf } from './terms';

/** Text of the request or of a context file. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

export interface Demand extends Requirement {
  /** What the request says under it: its scenarios. */
  readonly detail?: string;
  /** The heading that names it, or the group of criteria that it is part of. */
  readonly heading?: string;
}

export type Draft = Omit<Demand, 'number'>;

const GROUP = /^(?:requirement|req|要件|要求|需求) ?[-#]?(\d{1,3})(?![\d.]\d)|^(\d{1,3})\.? /i;
const OWN_ID =
  /^\[?([A-Z]{1,5}-\d{1,4}(?:\.\d{1,3})?[a-z]?|(?:N?FR|R|REQ|AC|US)\d{1,4}(?:\.\d{1,3})?)\]?(?: ?[(（][^()（）]{0,80}[)）])? ?(?:[:：·—–.]|- ) ?(?=\S)/;
const USUAL_ID = /^(?:(?:N?FR|R|REQ|AC|US)-?)?\d/;
const DOTTED_ID = /^(?:AC-? ?)?(\d{1,3}\.\d{1,3})[.:]? /;
const NAMED = /^requirement ?[:：] ?(?=\S)/i;
const NOTHING = /^(?:[^:]{1,40}: )?[(_*]*(?:none|n\/a)[.)_*]*(?: ?[(—–-].*)?$/i;
/** Sections of a specification that explain or list its requirements, and add none. */
const EXPLAINING =
  /^\W*(?:\d\S* )?(?:introduction|overview|summary|purpose|edge cases|key entities|clarifications?|dependencies|success criteria|measurable outcomes|(?:(?:new|modified) )?capabilities|renamed|project description|はじめに|概要|プロジェクト説明)/i;
const LONGEST_TEXT = 1000;
/** A longer line may have been wrapped. */
const SHORT_LINE = 60;
/** A line that ends so goes on in the next. */
const UNFINISHED = /(?:,|\b(?:an?|the|and|or|of|to|by|as|in|on|for|with|that|is|are|be))$/i;

export function numbered(drafts: readonly Draft[]): Demand[] {
  return uniqueBy(drafts, ({ id, text, source }) => (id ? `${source} ${idKey(id)}` : text.toLowerCase())).map(
    (draft, index) => ({ number: index + 1, ...draft }),
  );
}

/** The requirements to which a document gives ids: Kiro's criteria, Spec Kit's stories and `FR-001`, and OpenSpec's named ones. */
export function identifiedRequirements(source: Source): Draft[] {
  const { blocks, text } = blocksOf(source);
  const lines = text.split('\n');
  const roles = rolesOf(blocks);
  const children = groupBy(blocks, (block) => blocks[block.parent ?? -1]);
  const within = (block: Block): Block[] => (children.get(block) ?? []).flatMap((child) => [child, ...within(child)]);
  const under = (block: Block): string[] => within(block).map(asWritten);
  const draft = (id: string | undefined, block: Block, words: string): Draft =>
    block.level
      ? { ...draftOf(source, block.line, words, id), detail: under(block).join('\n') }
      : draftOf(source, block.line, [words, ...under(block)].join(' '), id);

  /** OpenSpec's `### Requirement: Name`, with the sentence under it. Its scenarios are part of it. */
  function named(heading: Block): Draft {
    const name = asWritten(heading).replace(NAMED, '');
    const [first] = children.get(heading) ?? [];
    if (ancestorsOf(blocks, heading).some((above) => /^removed\b/i.test(above.text)))
      return draft(undefined, heading, `Remove: ${name}`);
    const words = first?.shape === 'statement' ? `${name}: ${asWritten(first)}` : name;
    return { ...draft(undefined, heading, words), heading: name };
  }

  function criteria(heading: Block, group: string): Draft[] {
    const inner = within(heading).flatMap(dottedLines);
    const lead = inner.findIndex(
      (block) => block.shape !== 'list-item' && SECTIONS.criteria.test(plainText(block).slice(0, 24)),
    );
    if (lead < 0 && /^\d/.test(plainText(heading))) return [];
    const entries = inner
      .slice(lead + 1)
      .filter(
        (block) =>
          (block.shape === 'list-item' || DOTTED_ID.test(plainText(block))) &&
          ancestorsOf(blocks, block).every((ancestor) => ancestor.shape !== 'list-item'),
      );
    const numberOf = (block: Block): string | undefined => /^[ \t>]*(\d+)[.)]\s/.exec(lines[block.line - 1] ?? '')?.[1];
    const counted = entries.some(numberOf) ? entries.filter(numberOf) : entries;
    const countsUp = new Set(counted.map(numberOf)).size === counted.length;
    if (!counted.length) return [draft(group, heading, [heading, ...inner].map(asWritten).join(' '))];
    return counted.map((block, index) => {
      const words = asWritten(block);
      const id =
        DOTTED_ID.exec(words)?.[1] ??
        OWN_ID.exec(words)?.[1] ??
        `${group}.${(countsUp && numberOf(block)) || index + 1}`;
      const criterion = draft(id, block, words.replace(DOTTED_ID, '').replace(OWN_ID, ''));
      const title = asWritten(heading).replace(GROUP, '');
      return { ...criterion, heading: title, detail: counted.length > 1 ? undefined : title };
    });
  }

  const drafts = blocks.flatMap((block, index) => {
    const words = asWritten(block);
    if (block.level && NAMED.test(words)) return [named(block)];
    if (block.shape === 'code' || roles[index] === 'excluded') return [];
    if (block.level) {
      const [story] = storiesIn(words.slice(0, 16));
      if (story) return [draft(story, block, words.replace(/^\D+\d+[ :：—–-]*/, '').replace(/[(（]Priority.*/, ''))];
      const group = GROUP.exec(words);
      if (group) return criteria(block, String(Number(group[1] ?? group[2])));
    }
    const [prefix = '', id] =
      OWN_ID.exec(words) ?? (/^\*\*[A-Z]{1,5}-\d+\*\* /.test(block.text) ? /^(\S+) /.exec(words) : null) ?? [];
    const isTitle = block.level === 1 || (block.shape === 'statement' && /^\*\*[^*]+\*\*$/.test(block.text));
    const isOutcome = ancestorsOf(blocks, block).some(
      (ancestor) => ancestor.level && SECTIONS.outcomes.test(ancestor.text),
    );
    // "PROJ-123: Add export" is a ticket's name, and the request is the prose around it.
    const isTicket = id !== undefined && !USUAL_ID.test(id) && block.shape !== 'list-item' && block.shape !== 'row';
    return id && !isTitle && !isOutcome && !isTicket ? [draft(id, block, words.slice(prefix.length))] : [];
  });
  // One "UTF-8: …" is no scheme of ids.
  const families = groupBy(drafts, ({ id = '' }) => familyOf(id));
  return drafts.filter(({ id }) => !id || USUAL_ID.test(id) || (families.get(familyOf(id))?.length ?? 0) > 1);
}

/** A source's requirements with ids or names, and the prose that asks for more, line for line. */
export function splitSource(source: Source): { identified: Draft[]; prose: Source } {
  const identified = identifiedRequirements(source);
  if (!identified.length) return { identified, prose: source };
  const { blocks, text } = blocksOf(source);
  const roles = rolesOf(blocks);
  const taken = new Set(identified.map(({ line }) => line));
  const lists = new Set(blocks.flatMap((block) => (taken.has(block.line) && !block.level ? [block.parent] : [])));
  const isSpecification = blocks.some((block) => block.level);

  function asksMore(block: Block, index: number): boolean {
    const above = ancestorsOf(blocks, block);
    if ([block, ...above].some(({ line }) => taken.has(line))) return false;
    if (!isSpecification) return true;
    if (block.level || block.shape === 'code') return false;
    if (block.shape !== 'statement' && lists.has(block.parent)) return true;
    const heading = above.find(({ level }) => level);
    if (NO_WORK.includes(roles[index] ?? 'other') || explains(block, above)) return false;
    const words = asWritten(block);
    if (/^(?:user story|objective|input)\b|^(?:目的|目標|ユーザーストーリー) ?[:：]|[:：]$/i.test(words)) return false;
    const isListed = block.shape === 'list-item' && /requirements?$|constraints?$/i.test(heading?.text ?? '');
    return isListed || sentencesOf(words).some(isDemand);
  }

  const lines = text.split('\n');
  const kept = lines.map(() => '');
  for (const { line, endLine } of blocks.filter(asksMore))
    for (let row = line - 1; row < endLine; row++) kept[row] = lines[row]?.trimStart() ?? '';
  return { identified, prose: { name: source.name, text: kept.join('\n') } };
}

export function explains(block: Block, above: readonly Block[]): boolean {
  return [block, ...above].some(({ level = 0, text }) => level > 1 && EXPLAINING.test(text));
}

export function isDemand(sentence: string): boolean {
  return CUES.demand.test(sentence) || CUES.imperative.test(sentence) || CUES.constraintOpening.test(sentence);
}

/** A source without what it rules out. */
export function askedText(source: Source): string {
  const { blocks } = blocksOf(source);
  const roles = rolesOf(blocks);
  return blocks
    .filter((_, index) => roles[index] !== 'excluded')
    .flatMap((block) => sentencesOf(asWritten(block)))
    .filter((sentence) => !CUES.ruledOut.test(sentence) && !CUES.putOff.test(sentence))
    .join('\n');
}

/** `1.1 When…` is no list to markdown, so such lines run together in one paragraph. */
function dottedLines(block: Block): Block[] {
  if (block.shape !== 'statement') return [block];
  let line = block.line;
  return block.text.split(/\n(?= {0,8}\**\d{1,3}\.\d{1,3}\b)/).map((text) => {
    const part = { ...block, text, line };
    line += text.split('\n').length;
    return part;
  });
}

/** Each thing that prose asks for. Only what is plainly background is left out, since a dropped demand would pass unseen. */
export function proseRequirements(source: Source): Draft[] {
  const { blocks } = blocksOf(source);
  const roles = rolesOf(blocks);
  const clauses = blocks.flatMap((block, index) => {
    const role = roles[index];
    const leadsList =
      blocks[index + 1]?.parent === index && blocks[index + 1]?.shape === 'list-item' && termsOf(block.text).size < 3;
    if (block.shape === 'code' || role === 'questions' || role === 'assumptions' || leadsList) return [];
    const isIndex = ancestorsOf(blocks, block).some(({ text }) => /^(?:new|modified) capabilities$/i.test(text));
    return thoughtsOf(block)
      .filter((thought) => !isNothing(thought))
      .flatMap(sentencesOf)
      .flatMap((sentence) => {
        const bare = sentence.replace(CUES.courtesy, '');
        const isAside =
          Boolean(block.level) ||
          isIndex ||
          (/:$/.test(bare) && CUES.pronoun.test(bare)) ||
          ((role === 'background' || CUES.aside.test(bare)) && !CUES.demand.test(bare));
        return (role === 'excluded' ? [`Out of scope: ${bare.replace(/^out of scope: /i, '')}`] : clausesOf(bare))
          .filter((clause) => termsOf(clause).size || namesOf(clause).length)
          .map((clause) => ({ isAside, draft: draftOf(source, block.line, clause) }));
      });
  });
  const asked = clauses.filter((clause) => !clause.isAside);
  return (asked.length ? asked : clauses).map((clause) => clause.draft);
}

/** The lines of a block that each say a thing of their own, also where pasting has put them on one line. */
function thoughtsOf(block: Block): string[] {
  if (block.cells) return [asWritten(block)];
  const rows = block.text.split('\n').map((row) => row.trim());
  const mayBeWrapped = rows.some((row) => row.length > SHORT_LINE);
  const joined = rows.reduce((text, row, index) => {
    const goesOn = UNFINISHED.test(rows[index - 1] ?? '') || (mayBeWrapped && !CUES.imperative.test(row));
    return `${text}${goesOn ? ' ' : '\n'}${row}`;
  });
  return joined.split('\n').flatMap((text) => unpasted(asWritten({ text })));
}

/** Cuts before a bullet, a number or a capital that opens a new demand. */
function unpasted(line: string): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const match of line.matchAll(/ ([-*•] |\d{1,2}[.)] )?(?=\p{L})/gu)) {
    const [before, start] = [line.slice(from, match.index).slice(-200), match.index + match[0].length];
    const next = line.slice(start, start + 40);
    const isNewThought = match[1] ?? (/^[A-Z][a-z]+ [a-z]/.test(next) && !UNFINISHED.test(before));
    if (!isNewThought || !CUES.imperative.test(next) || !/ .* /.test(before) || /[:：]$/.test(before)) continue;
    parts.push(line.slice(from, match.index));
    from = start;
  }
  return [...parts, line.slice(from)];
}

/** "Add X and email Y" asks for two things; "import and export Y" for one. */
function clausesOf(sentence: string): string[] {
  const clauses: string[] = [];
  let from = 0;
  for (const match of sentence.matchAll(new RegExp(CUES.secondAsk, 'gi'))) {
    const before = sentence.slice(from, match.index);
    if (
      before.split(' ').length < 3 ||
      /^(?:when|if|after|before|once|while|on)\b[^,]*$/i.test(before) ||
      CUES.ruledOut.test(before)
    )
      continue;
    clauses.push(before);
    from = match.index + match[0].length;
  }
  return [...clauses, sentence.slice(from)];
}

export function isNothing(text: string): boolean {
  return NOTHING.test(text);
}

export function draftOf(source: Source, line: number, words: string, id?: string): Draft {
  const text = shorten(words, LONGEST_TEXT).replace(/[;?]$/, '');
  return {
    id,
    tag:
      CUES.constraint.test(text.replace(/`[^`]*`/g, '')) || CUES.constraintOpening.test(text)
        ? 'CONSTRAINT'
        : 'EXPLICIT',
    text,
    source: source.name,
    line,
  };
}

function blocksOf({ name, text }: Source): ReturnType<typeof readBlocks> {
  return readBlocks(text, /\.(?:json|ya?ml)$/i.test(name) ? name : 'request.md');
}
