import { LRUCache } from 'lru-cache';
import { cached } from '../../base/collections';
import type { Language } from '../../base/languages';
import type { Outline, Outliner } from '../outline';
import { outlineOf } from './outliner';
import { loadParser } from './parser';
import { fileReader, type Rules } from './reader';

const SYNTAXES: Partial<Record<Language, () => Promise<{ rules: Rules }>>> = {
  python: () => import('./languages/python/syntax'),
  go: () => import('./languages/go/syntax'),
  rust: () => import('./languages/rust/syntax'),
};
const outliners = new Map<Language, Promise<Outliner>>();

export function loadOutliner(language: Language): Promise<Outliner> {
  return cached(outliners, language, async () => {
    const syntax = await SYNTAXES[language]?.();
    if (!syntax) throw new Error(`The resolver does not read ${language}.`);
    const read = fileReader(await loadParser(language), syntax.rules);
    const outlines = new LRUCache<string, Outline>({ max: 100 });
    return (path: string, text: string) =>
      cached(outlines, `${path}\0${text}`, () =>
        outlineOf(read(path, text), /\b(?:def|class|fn|struct|enum|impl)\s|\btype\s+\w+\s/),
      );
  });
}
