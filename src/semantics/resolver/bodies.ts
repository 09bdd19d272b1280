import { cached } from '../../base/collections';
import type { Span } from '../../base/text-edit';

/**
 * The insides of the function bodies that their layout alone shows: every line is indented further than the head, and
 * the closing brace stands under it.
 */
export function bodiesIn(text: string, functionHead: RegExp | undefined): Span[] {
  if (!functionHead) return [];
  const heads = new RegExp(`${functionHead.source}$`, 'gm');
  const outdents = new Map<number, RegExp>();
  const bodies: Span[] = [];
  for (let head = heads.exec(text); head; head = heads.exec(text)) {
    const indent = head[1] ?? '';
    const outdent = cached(outdents, indent.length, () => new RegExp(`\\n[ \\t]{0,${indent.length}}\\S`, 'g'));
    const start = (outdent.lastIndex = heads.lastIndex);
    if (outdent.exec(text)?.[0] !== `\n${indent}}`) continue;
    bodies.push({ start, end: outdent.lastIndex - 1 });
    heads.lastIndex = outdent.lastIndex;
  }
  return bodies;
}
