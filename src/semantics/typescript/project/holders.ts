import { unique } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import { escapeRegExp } from '../../../base/words';
import type { Codebase } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';

/** For each name, the project's code files that hold it. */
export async function holdersOf(
  codebase: Codebase,
  names: readonly string[],
  signal?: AbortSignal,
): Promise<(name: string) => string[]> {
  const wordOf = (name: string): string => /\w+/.exec(name)?.[0] ?? '';
  const words = unique(names.map(wordOf)).filter(Boolean);
  const hits = words.length ? await codebase.search(words, signal) : undefined;
  return (name) => (hits?.get(wordOf(name)) ?? []).filter((path) => languageOf(path) === 'typescript' && !isCopy(path));
}

/** A pattern for a name that is no part of a longer one. */
export function wholeName(name: string): string {
  return `(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`;
}
