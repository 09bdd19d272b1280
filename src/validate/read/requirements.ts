import { groupBy, uniqueBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import { ancestorsOf, type Block, plainText } from '../../plan/plan';
import { readBlocks } from '../../plan/read-plan';
import { rolesOf } from '../../plan/sections';
import type { Requirement } from '../result';
import { SECTIONS } from '../../plan/lexicon/sections';
import { familyOf, idKey, storiesIn } from './ids';
import { namesOf, sentencesOf, termsOf } from './terms';

/** Text of the request or of a context file. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

export type Draft = Omit<Requirement, 'number'>;

const GROUP = /^(?:requirement|req|要件|要求|需求) ?[-#]?(\d{1,3})(?![\d.]\d)|^(\d{1,3})\.? /i;
const OWN_ID =
  /^\[?([A-Z]{1,5}-\d{1,4}(?:\.\d{1,3})?[a-z]?|(?:N?FR|R|REQ|AC|US)\d{1,4}(?:\.\d{1,3})?)\]?(?: ?[(（][^()（）]{0,80}[)）])? ?(?:[:：·—–.]|- ) ?(?=\S)/;
const USUAL_ID = /^(?:(?:N?FR|R|REQ|AC|US)-?)?\d/;
const DOTTED_ID = /^(?:AC-? ?)?(\d{1,3}\.\d{1,3})[.:]? /;
const LONGEST_TEXT = 1000;

export function numbered(drafts: readonly Draft[]): Requirement[] {
  return uniqueBy(drafts, ({ id, text, source }) => (id ? `${source} ${idKey(id)}` : text.toLowerCase())).map(
    (draft, index) => ({ number: index + 1, ...draft }),
  );
}

/** The requirements to which a document gives ids: Kiro's criteria, Spec Kit's stories and `FR-001`, and the like. */
export function identifiedRequirements(source: Source): Draft[] {
  const { blocks, text } = blocksOf(source);
  const lines = text.split('\n');
  const roles = rolesOf(blocks);
  const children = groupBy(blocks, (block) => blocks[block.parent ?? -1]);
  const within = (block: Block): Block[] => (children.get(block) ?? []).flatMap((child) => [child, ...within(child)]);
  const draft = (id: string, block: Block, words: string): Draft =>
    draftOf(source, block.line, [words, ...(block.level ? [] : within(block).map(plainText))].join(' '), id);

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
    if (!counted.length) return [draft(group, heading, [heading, ...inner].map(plainText).join(' '))];
    return counted.map((block, index) => {
      const words = plainText(block);
      const id =
        DOTTED_ID.exec(words)?.[1] ??
        OWN_ID.exec(words)?.[1] ??
        `${group}.${(countsUp && numberOf(block)) || index + 1}`;
      return draft(id, block, words.replace(DOTTED_ID, '').replace(OWN_ID, ''));
    });
  }

  const drafts = blocks.flatMap((block, index) => {
    const words = plainText(block);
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
  return drafts.filter(({ id = '' }) => USUAL_ID.test(id) || (families.get(familyOf(id))?.length ?? 0) > 1);
}

/** A source's requirements with ids, and the prose that asks for more. In a specification, with its headings, prose only explains. */
export function splitSource(source: Source): { identified: Draft[]; prose: Source } {
  const identified = identifiedRequirements(source);
  if (!identified.length) return { identified, prose: source };
  const { blocks, text } = blocksOf(source);
  const lines = text.split('\n');
  const taken = new Set(identified.map(({ line }) => line));
  for (const block of blocks) {
    if ([block, ...ancestorsOf(blocks, block)].some(({ line }) => taken.has(line)))
      lines.fill('', block.line - 1, block.endLine);
  }
  return {
    identified,
    prose: { name: source.name, text: blocks.some((block) => block.level) ? '' : lines.join('\n') },
  };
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
    // A short line before a capital ends a thought; a long one was only wrapped.
    const thoughts = block.cells ? [block] : block.text.split(/(?<=^.{0,60})\n(?=[A-Z])/m).map((text) => ({ text }));
    return thoughts
      .flatMap((thought) => sentencesOf(plainText(thought)))
      .flatMap((sentence) => {
        const bare = sentence.replace(CUES.courtesy, '');
        const isAside =
          Boolean(block.level) ||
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

function draftOf(source: Source, line: number, words: string, id?: string): Draft {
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
