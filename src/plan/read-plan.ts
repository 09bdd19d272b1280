import { basename } from 'node:path';
import { PlanproofError } from '../base/errors';
import { extensionOf } from '../base/languages';
import { LIMITS, megabytes } from '../base/limits';
import { lineStartsOf, positionAt } from '../base/text-edit';
import { withNewlines } from '../base/text-file';
import { blank, shorten } from '../base/words';
import { type Block, plainText } from './item';
import { readItems } from './items';
import { readMarkdown } from './markdown';
import type { Plan, PlanForm } from './plan';
import { readEdits } from './read-edits';
import { readSteps } from './read-steps';
import { readSections } from './sections';
import { readStructured } from './structured';
import { findWrapper } from './wrapper';

const FORMS = new Map(
  Object.entries<PlanForm>({
    md: 'markdown',
    markdown: 'markdown',
    mdc: 'markdown',
    yaml: 'yaml',
    yml: 'yaml',
    json: 'json',
  }),
);
const FRONT_MATTER = /^---[ \t]*\n(?=[\w"'#])(?=[^]{0,400}?^[\w-]+:)[^]*?^(?=---[ \t]*$)/my;

/** Reads a plan in any of its forms. `path` only tells the form and stands in for a missing title. */
export function readPlan(source: string, path?: string): Plan {
  const { blocks, ...plan } = readBlocks(source, path);
  const items = readItems(blocks.map((block) => ({ ...detached(block), cells: block.cells?.map(detached) })));
  const steps = readSteps(items, plan.form);
  return { ...plan, items, sections: readSections(items), steps, edits: readEdits({ items, steps }) };
}

/** A slice of a string keeps the whole alive, so caches of slices would hold every version of a plan that was ever typed. */
function detached<Part extends { readonly text: string }>(part: Part): Part {
  return { ...part, text: ` ${part.text}`.slice(1) };
}

export interface Layout extends Pick<Plan, 'title' | 'form' | 'text' | 'lineStarts'> {
  readonly blocks: readonly Block[];
}

/** The layout alone, for documents whose words need no reading. */
export function readBlocks(source: string, path?: string): Layout {
  if (Buffer.byteLength(source) > LIMITS.planBytes) {
    throw new PlanproofError('plan-too-large', `The plan is larger than the limit of ${megabytes(LIMITS.planBytes)}.`);
  }
  const text = withNewlines(source.replace(/^\uFEFF/, ''));
  const lineStarts = lineStartsOf(text);
  const form = FORMS.get(extensionOf(path ?? '')) ?? formOf(text);
  const blocks: Block[] = [];
  const wrapper = form === 'markdown' || form === 'text' ? findWrapper(text.split('\n')) : undefined;
  const start = wrapper ? (lineStarts[wrapper.open + 1] ?? text.length) : 0;
  const end = wrapper ? (lineStarts[wrapper.close] ?? text.length) : text.length;
  // What stands before a fenced plan is blanked, so that every offset stays.
  const own = blank(text.slice(0, start)) + text.slice(start, end);
  const ownForm = wrapper?.form ?? form;
  if (ownForm === 'yaml' || ownForm === 'json') {
    const error = readStructured(own, lineStarts, end, blocks);
    if (error)
      throw new PlanproofError('plan-unreadable', `Cannot read the plan as ${ownForm.toUpperCase()}: ${error}.`);
  } else {
    FRONT_MATTER.lastIndex = start;
    const frontMatter = FRONT_MATTER.exec(own)?.[0] ?? '';
    if (frontMatter) readStructured(own, lineStarts, start + frontMatter.length, blocks);
    const firstLine = frontMatter ? positionAt(lineStarts, start + frontMatter.length).line : 0;
    const unread = (line: number): boolean => line < firstLine || line === wrapper?.open || line === wrapper?.close;
    readMarkdown(text, lineStarts, unread, ownForm === 'text', blocks);
  }
  const titled =
    blocks.find((block) => block.level === 1) ??
    blocks.find((block) => /^(?:title|name)$/.test(block.label ?? '') && block.shape === 'field') ??
    blocks.find((block) => block.level && !block.label);
  return {
    title: titled ? shorten(plainText(titled), 200) : basename(path ?? 'Untitled plan'),
    form,
    text,
    lineStarts,
    blocks,
  };
}

function formOf(text: string): PlanForm {
  if (/^\s*(?:\{\s*"|\[\s*[{"])/.test(text)) return 'json';
  const isYaml =
    /^(?:steps|tasks|todos|plan):[ \t]*\n[ \t]*(?:- |\w+:)/m.test(text) && !/^(?![\w-]+:|[\s#-]|$)/m.test(text);
  if (isYaml && !/^---[ \t]*$/m.test(text.slice(3))) return 'yaml';
  return /^(?:#{1,6} |[ \t]*(?:[-*+] |\d+[.)] |\||```))|`|\*\*/m.test(text) ? 'markdown' : 'text';
}
