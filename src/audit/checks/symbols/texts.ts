import { unique } from '../../../base/collections';
import { textOf } from '../../../codebase/codebase';
import { lineAt } from '../../../codebase/lexical';
import type { Context } from '../../context/context';

const MOST_FILES_READ = 300;

export async function filesWithAll(context: Context, words: readonly string[]): Promise<string[]> {
  const [first = [], ...others] = await Promise.all(words.map((word) => context.names.filesWith(word)));
  const sets = others.map((files) => new Set(files));
  return first.filter((file) => sets.every((set) => set.has(file)));
}

/** The first place that has this very text. */
export async function findText(context: Context, text: string): Promise<{ file: string; line: number } | undefined> {
  const words = text.match(/\w+/g) ?? [];
  await context.codebase.search(words, context.signal);
  for (const file of (await filesWithAll(context, words)).slice(0, MOST_FILES_READ)) {
    const content = (await textOf(context.codebase, file)) ?? '';
    if (content.includes(text)) return { file, line: lineAt(content, content.indexOf(text)) };
  }
  return undefined;
}

export function spellingsOf(words: readonly string[]): string[] {
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const snake = words.join('_');
  return unique([snake, snake.toUpperCase(), capitalized.join(''), words[0] + capitalized.slice(1).join('')]);
}
