import { unescaped } from '../plan/escapes';
import type { Block } from '../plan/item';
import { readBlocks } from '../plan/read-plan';
import { readSections } from '../plan/sections';
import { type Layer, layerNamed } from './layers';
import { flatten, unmarked } from './wording';

/** Words of a SPEC on one line, with the 1-based lines that hold them. */
export interface Passage {
  readonly text: string;
  readonly line: number;
  readonly endLine: number;
}

export interface Task extends Passage {
  readonly ticked: boolean;
  /** How many plain bullets stand under it. */
  readonly bullets: number;
}

/** A heading and all that stands under it. `endLine` is the line before the next heading of its rank, or the last one. */
export interface Section {
  readonly level: number;
  readonly line: number;
  readonly endLine: number;
}

export interface Phase extends Section {
  /** `P3`; `UNNUMBERED` where the heading of something that declares a layer has no number. */
  readonly id: string;
  readonly number: number;
  readonly title: string;
  readonly layerField?: Passage;
  /** Undefined unless `layerField` names exactly one known layer. */
  readonly layer?: Layer;
  readonly doneWhen?: Passage;
  readonly tasks: readonly Task[];
  readonly prose: readonly Passage[];
}

export interface Spec {
  readonly blocks: readonly Block[];
  readonly lineCount: number;
  readonly phases: readonly Phase[];
  readonly phasesSection?: Section;
  readonly lintSection?: Section;
  readonly amendmentsSection?: Section;
}

export const UNNUMBERED = 'P?';

const PHASE_HEADING = /^[^\p{L}\p{N}]{0,4}(?:P|Phase )(\d{1,9})([a-z]?)(?:$| ?([—–:-]|\.(?!\d)) ?| )/iu;
const FIELD = /(?<![\w-])(?:\*\*|__)?(layer|done[- ]when)(?:\*\*|__)? ?:(?:\*\*|__)?/gi;

export function readSpec(text: string): Spec {
  const { blocks, lineStarts } = readBlocks(
    text.replaceAll('\u00a0', ' ').replace(/^#{2,6}(?=P\d)/gm, '$& '),
    'SPEC.md',
  );
  const headings = headingsOf(blocks, lineStarts.length);
  const named = (name: RegExp): Heading[] => headings.filter(({ title }) => name.test(title.replace(/^\d+[.)]? /, '')));
  const sections = named(/^phases(?:$| ?[(:—–-])/i);
  const holdsPhase = (section: Heading): boolean => PHASE_HEADING.test(section.firstChild ?? '');
  const phasesSection = sections.find(holdsPhase) ?? sections[0];
  const phases: Phase[] = [];
  for (const heading of headings) {
    const [prefix, number = '', letter = '', separator] = PHASE_HEADING.exec(heading.title) ?? [];
    // A phase at the rank of `## Phases` itself, or in a document with no such heading, needs its dash to count.
    const isInSection =
      phasesSection !== undefined && heading.line > phasesSection.line && heading.line <= phasesSection.endLine;
    const isLoose =
      separator !== undefined && (!phasesSection || heading.line === (phases.at(-1) ?? phasesSection).endLine + 1);
    if (!(isInSection || isLoose) || heading.line <= (phases.at(-1)?.endLine ?? 0) || (!prefix && heading.firstChild))
      continue;
    const body = bodyOf(blocks, heading);
    if (!prefix && !body.layer) continue;
    const { level, line, endLine } = heading;
    const title = flatten(unescaped(heading.source.replaceAll('**', '')).text.normalize()).replace(PHASE_HEADING, '');
    phases.push({
      id: prefix ? `P${number}${letter}` : UNNUMBERED,
      number: Number(number),
      title,
      level,
      line,
      endLine,
      ...body,
    });
  }
  const [[lintSection], [amendmentsSection]] = [named(/^phase[- ]lint\b/i), named(/^amendments\b/i)];
  return { blocks, lineCount: lineStarts.length, phases, phasesSection, lintSection, amendmentsSection };
}

interface Heading {
  readonly level: number;
  readonly line: number;
  readonly source: string;
  readonly title: string;
  readonly index: number;
  readonly endLine: number;
  readonly endIndex: number;
  /** The first phase heading under it. */
  readonly firstChild?: string;
}

function headingsOf(blocks: readonly Block[], lineCount: number): Heading[] {
  const indexes = new Map(blocks.map((block, index) => [block, index]));
  return readSections(blocks).map(({ heading, body }) => {
    const index = indexes.get(heading) ?? 0;
    const endIndex = index + body.length + 1;
    return {
      level: heading.level ?? 0,
      line: heading.line,
      source: heading.text,
      title: unmarked(heading.text),
      index,
      endLine: (blocks[endIndex]?.line ?? lineCount + 1) - 1,
      endIndex,
      firstChild: body
        .flatMap(({ level, text }) => (level ? [unmarked(text)] : []))
        .find((title) => PHASE_HEADING.test(title)),
    };
  });
}

function bodyOf(
  blocks: readonly Block[],
  { index, endIndex }: Heading,
): Pick<Phase, 'layerField' | 'layer' | 'doneWhen' | 'tasks' | 'prose'> {
  const tasks = new Map<number, Task>();
  const prose: Passage[] = [];
  const fields = new Map<string, Passage>();
  for (let at = index + 1; at < endIndex; at++) {
    const block = blocks[at];
    if (!block || block.shape === 'code' || block.level) continue;
    const passage = { text: flatten(unescaped(block.text).text), line: block.line, endLine: block.endLine };
    const owner = tasks.get(block.parent ?? -1);
    if (block.ticked !== undefined) tasks.set(at, { ...passage, ticked: block.ticked, bullets: 0 });
    else if (owner && block.shape === 'list-item')
      tasks.set(block.parent ?? -1, { ...owner, bullets: owner.bullets + 1 });
    if (block.ticked !== undefined) continue;
    prose.push(passage);
    const labels = [...passage.text.matchAll(FIELD)];
    for (const [position, label] of labels.entries()) {
      const name = label[1]?.toLowerCase().replace(' ', '-') ?? '';
      if (fields.has(name)) continue;
      const value = passage.text.slice(label.index + label[0].length, labels[position + 1]?.index).trim();
      fields.set(name, { ...passage, text: value || valueBelow(blocks[at + 1]) });
    }
  }
  const layerField = fields.get('layer');
  return {
    layerField,
    layer: layerNamed(layerName(layerField)),
    doneWhen: fields.get('done-when'),
    tasks: [...tasks.values()],
    prose,
  };
}

/** The value of a label that ends its line: the bullet or the fenced command below it. */
function valueBelow(block: Block | undefined): string {
  if (!block || block.level || block.ticked !== undefined) return '';
  return flatten(block.shape === 'code' ? `\`${block.text}\`` : block.text);
}

/** What a `Layer:` field says, without the remark that may follow it. */
export function layerName(field: Passage | undefined): string {
  return (
    unmarked(field?.text ?? '')
      .split(/[.·;|(—–]| - /)[0]
      ?.trim()
      .replace(/,$/, '') ?? ''
  );
}
