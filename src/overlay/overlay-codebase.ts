import { cached, once } from '../base/collections';
import type { Codebase, Files } from '../codebase/codebase';
import { changedTree } from '../codebase/file-tree';
import { wordOffsets } from '../codebase/lexical';
import type { Content } from '../codebase/source';

/** A codebase in which some files have other text, or none where they are gone. It never changes. */
export function withTexts(base: Codebase, texts: ReadonlyMap<string, string | undefined>): Codebase {
  const contents = new Map<string, Content>();
  const files = once(async (): Promise<Files> => {
    const today = await base.files();
    const written = [...texts].flatMap(([path, text]) => (text === undefined ? [] : [path]));
    const isSameTree = [...texts].every(([path, text]) => today.tree.hasFile(path) === (text !== undefined));
    return {
      ...today,
      tree: isSameTree ? today.tree : changedTree(today.tree, new Set(texts.keys()), written),
      read(path) {
        if (!texts.has(path)) return today.read(path);
        const text = texts.get(path);
        return cached(contents, path, (): Content =>
          text === undefined ? { status: 'absent' } : { status: 'text', text },
        );
      },
    };
  });
  return {
    ...base,
    files,
    tree: async () => (await files()).tree,
    read: async (path) => (await files()).read(path),
    exists: async (path) => (texts.has(path) ? texts.get(path) !== undefined : base.exists(path)),
    async search(words, signal) {
      const hits = await base.search(words, signal);
      const holding = (word: string): string[] => [
        ...(hits.get(word) ?? []).filter((path) => !texts.has(path)),
        ...[...texts].flatMap(([path, text]) => (text && wordOffsets(text, word).length ? [path] : [])),
      ];
      return new Map(words.map((word) => [word, holding(word)]));
    },
  };
}
