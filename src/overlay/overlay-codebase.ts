import { cached, once } from '../base/collections';
import type { Codebase, Files } from '../codebase/codebase';
import { fileTree } from '../codebase/file-tree';
import { wordOffsets } from '../codebase/lexical';
import type { Content } from '../codebase/source';

/** A codebase in which some files have other text, or none where they are gone. It never changes. */
export function withTexts(base: Codebase, texts: ReadonlyMap<string, string | undefined>): Codebase {
  const contents = new Map<string, Content>();
  const files = once(async (): Promise<Files> => {
    const today = await base.files();
    const kept = today.tree.files.filter((path) => !texts.has(path));
    const written = [...texts].flatMap(([path, text]) => (text === undefined ? [] : [path]));
    const isSameTree = kept.length + written.length === today.tree.files.length && written.every(today.tree.hasFile);
    return {
      ...today,
      tree: isSameTree ? today.tree : fileTree([...kept, ...written]),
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
