import { languageOf } from '../../base/languages';
import { lineStartsOf, positionAt } from '../../base/text-edit';
import { loadOutliner } from '../../semantics/index';
import type { Declaration } from '../../semantics/outline';

/** Whole lines of a file, counted from 1, that make sense by themselves. */
export interface Passage {
  readonly from: number;
  readonly to: number;
  /** The declaration that it is, or begins. */
  readonly name?: string;
  readonly isImports?: boolean;
}

/** A longer declaration is cut at its members, and what has none into parts of this length. */
const LONGEST_PASSAGE = 60;
const PLAIN_PASSAGE = 20;

/** Cuts a file into passages that together cover it: by its declarations where a parser knows them. */
export async function passagesOf(path: string, text: string): Promise<Passage[]> {
  const language = languageOf(path);
  const outline = language && (await loadOutliner(language))?.(path, text);
  const starts = lineStartsOf(text);
  const lineAt = (offset: number): number => positionAt(starts, offset).line;
  const passages: Passage[] = [];
  let next = 1;

  function addUpTo(last: number, first: Omit<Passage, 'from' | 'to'> = {}): void {
    const length = outline ? LONGEST_PASSAGE : PLAIN_PASSAGE;
    for (let own = first; next <= last; own = {}) {
      const to = Math.min(last, next + length - 1);
      passages.push({ ...own, from: next, to });
      next = to + 1;
    }
  }

  // A declaration takes the comment and the blank lines before it.
  function add({ name, start, end, children, kind }: Declaration): void {
    const [first] = children;
    if (lineAt(start) - next > PLAIN_PASSAGE) addUpTo(lineAt(start) - 1);
    if (first && lineAt(end) - lineAt(start) >= LONGEST_PASSAGE) {
      addUpTo(lineAt(first.start) - 1, { name });
      for (const child of children) add(child);
      if (kind === 'function') addUpTo(lineAt(end));
    } else addUpTo(lineAt(end), { name });
  }

  const firstDeclared = outline?.declarations[0]?.start ?? Infinity;
  const lastImport = outline?.imports.findLast(({ end }) => end <= firstDeclared);
  if (lastImport) addUpTo(lineAt(lastImport.end), { isImports: true });
  for (const declaration of outline?.declarations ?? []) add(declaration);
  addUpTo(starts.length - Number(text.endsWith('\n')));
  return passages;
}
