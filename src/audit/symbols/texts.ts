import { unique } from '../../base/collections';
import { textOf } from '../../codebase/codebase';
import { lineAt } from '../../codebase/lexical';
import type { Scene } from '../scene';

const MOST_FILES_READ = 300;

export async function filesWithAll(scene: Scene, words: readonly string[]): Promise<string[]> {
  const [first = [], ...others] = await Promise.all(words.map((word) => scene.names.filesWith(word)));
  const sets = others.map((files) => new Set(files));
  return first.filter((file) => sets.every((set) => set.has(file)));
}

/** The first place that has this very text. */
export async function findText(scene: Scene, text: string): Promise<{ file: string; line: number } | undefined> {
  const words = text.match(/\w+/g) ?? [];
  await scene.codebase.search(words, scene.signal);
  for (const file of (await filesWithAll(scene, words)).slice(0, MOST_FILES_READ)) {
    const content = (await textOf(scene.codebase, file)) ?? '';
    if (content.includes(text)) return { file, line: lineAt(content, content.indexOf(text)) };
  }
  return undefined;
}

export function spellingsOf(words: readonly string[]): string[] {
  const capitalized = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const snake = words.join('_');
  return unique([snake, snake.toUpperCase(), capitalized.join(''), words[0] + capitalized.slice(1).join('')]);
}
