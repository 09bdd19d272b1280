import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { cached } from '../base/collections';
import { languageOf } from '../base/languages';
import { withNewlines } from '../base/text-file';
import { diskSource } from './disk-source';
import { type FileTree, fileTree } from './file-tree';
import type { History } from './history';
import { type Code, readCode } from './lexical';
import { type Checkout, type Content, type Installed, type ProvidedSymbol, type Source, WITHOUT_GIT } from './source';
import { wordPattern } from './word-pattern';

/** The one view of the code that every job uses: asynchronous, cached until told of a change, and lazy. */
export interface Codebase {
  readonly root: string;
  tree(): Promise<FileTree>;
  /** A listed file, with `\n` line endings. Ignored files read as absent, and nothing outside the root is read. */
  read(path: string): Promise<Content>;
  files(): Promise<Files>;
  /** Whether anything is at this path, ignored or not. */
  exists(path: string): Promise<boolean>;
  /** For each word (letters, digits and `_`), the files that hold it whole. New words take one pass together. */
  search(words: readonly string[], signal?: AbortSignal): Promise<ReadonlyMap<string, readonly string[]>>;
  /** What the editor knows of a file in a language with no built-in parser. A hit is evidence; an empty answer is not. */
  symbols(path: string): Promise<readonly ProvidedSymbol[]>;
  history(): History | undefined;
  checkout(): Promise<Checkout>;
}

/** The listed files, for a checker or a resolver, which cannot wait. A file that has not changed gives the same `Content`. */
export interface Files {
  readonly tree: FileTree;
  read(path: string): Content;
  readonly installed?: Installed;
}

/** A codebase that a long-lived host keeps up to date. */
export interface LiveCodebase extends Codebase {
  /** Text that stands in for a file on disk, such as an unsaved buffer; undefined takes it away. */
  setBuffer(path: string, text: string | undefined): void;
  /** These files' contents changed on disk. */
  filesChanged(paths: readonly string[]): void;
  /** These files or folders came or went, or are rules of what git ignores. The history and what searches found elsewhere are kept. */
  filesMoved(paths: readonly string[]): void;
  /** Any file may have changed, or git moved: forget everything but the buffers. */
  reset(): void;
}

const ABSENT: Content = { status: 'absent' };
const CACHED_FILES = 2000;
const CACHED_WORDS = 50_000;
const WORDS_PER_PATTERN = 1500;
const STEM_LENGTH = 4;
const FILES_PER_TURN = 200;
/** Each search reads the changed files itself. Past this many, git is quicker. */
const MOST_EDITED = 200;

export function openCodebase(root: string, symbols?: Source['symbols']): LiveCodebase {
  return createCodebase({ ...diskSource(root), symbols });
}

/** A file's text, or undefined where it has none that can be read. */
export async function textOf(codebase: Codebase, path: string): Promise<string | undefined> {
  const content = await codebase.read(path);
  return content.status === 'text' ? content.text : undefined;
}

const codes = new WeakMap<Content, Code>();

/** A file read as code, without a parser. */
export async function codeOf(codebase: Codebase, path: string): Promise<Code | undefined> {
  const content = await codebase.read(path);
  return content.status === 'text' ? cached(codes, content, () => readCode(content.text, languageOf(path))) : undefined;
}

export function createCodebase(source: Source): LiveCodebase {
  const buffers = new Map<string, string>();
  let contents = new LRUCache<string, Content>({ max: CACHED_FILES });
  const wordsIn = new WeakMap<Content, ReadonlySet<string>>();
  // Replaced, not emptied, so that a search under way cannot put old answers among the new.
  let hits = new Map<string, readonly string[]>();
  /** Beginnings of words for which `hits` has every word that the code holds. */
  let stems = new Set<string>();
  /** Files whose text may differ from what `hits` saw. */
  const edited = new Set<string>();
  /** Composed form to the form on disk, where they differ. */
  const spellings = new Map<string, string>();
  const waiting = new Map<AbortSignal | undefined, { asked: Set<string>; done: Promise<void> }>();
  let searching: Promise<unknown> = Promise.resolve();
  let listed: Promise<FileTree> | undefined;
  /** The last listing. A file that it lacks has been in no search. */
  let searched: FileTree | undefined;
  let history = source.history();

  function composed(path: string): string {
    const normal = path.normalize();
    if (normal !== path) spellings.set(normal, path);
    return normal;
  }

  function tree(): Promise<FileTree> {
    const own: Promise<FileTree> = (listed ??= source.list().then((files) => {
      const listing = fileTree(files.map(composed));
      if (own === listed) noteListing(listing);
      return listing;
    }));
    return own;
  }

  function noteListing(listing: FileTree): void {
    for (const path of searched ? differences(searched, listing) : []) edited.add(path);
    if (searched && edited.size > MOST_EDITED + buffers.size) forgetSearches();
    searched = listing;
  }

  function forgetListing(): void {
    [listed, contents] = [undefined, new LRUCache({ max: CACHED_FILES })];
  }

  function forgetSearches(): void {
    [hits, stems, searched] = [new Map(), new Set(), undefined];
    edited.clear();
    for (const path of buffers.keys()) touch(path);
  }

  function load(listing: FileTree, path: string): Content {
    if (!listing.hasFile(path)) return ABSENT;
    const buffer = buffers.get(path);
    const content =
      buffer === undefined ? source.read(spellings.get(path) ?? path) : ({ status: 'text', text: buffer } as const);
    if (content.status === 'link') {
      return listing.hasFile(content.to)
        ? load(listing, content.to)
        : { status: 'unreadable', reason: 'it is a link to an ignored file' };
    }
    return content.status === 'text' ? { status: 'text', text: withNewlines(content.text) } : content;
  }

  async function files(): Promise<Files> {
    const asked = tree();
    const listing = await asked;
    // A reset meanwhile has emptied the cache, which an older listing must not fill.
    if (asked !== listed) return files();
    const current = contents;
    return {
      tree: listing,
      read: (path) => (listing.hasFile(path) ? cached(current, path, () => load(listing, path)) : ABSENT),
      installed: source.installed,
    };
  }

  const read = async (path: string): Promise<Content> => (await files()).read(path);

  async function scan(patterns: readonly string[], signal?: AbortSignal): Promise<Map<string, string[]>> {
    const pattern = new RegExp(patterns.join('|'), 'g');
    const found = new Map<string, string[]>();
    const listing = await tree();
    for (const [index, path] of listing.files.entries()) {
      if (index % FILES_PER_TURN === 0) await nextTurn(undefined, { signal });
      const content = load(listing, path);
      for (const word of new Set(content.status === 'text' ? content.text.match(pattern) : []))
        cached(found, word, (): string[] => []).push(path);
    }
    return found;
  }

  /** A lone new word is likely being typed, so all that begin like it are found at once and the next letters need no search. */
  async function searchFor(words: readonly string[], signal?: AbortSignal): Promise<void> {
    const isTyped = hits.size > 0 && words.length === 1 && (words[0] ?? '').length >= STEM_LENGTH;
    const sought = isTyped ? words.map(beginningOf) : words.toSorted();
    const patterns = Array.from({ length: Math.ceil(sought.length / WORDS_PER_PATTERN) }, (_, at) =>
      wordPattern(sought.slice(at * WORDS_PER_PATTERN, (at + 1) * WORDS_PER_PATTERN), isTyped),
    );
    const [into, stemsInto] = [hits, stems];
    const found = (await source.search(patterns, signal)) ?? (await scan(patterns, signal));
    for (const word of [...words, ...found.keys()]) into.set(word, found.get(word)?.map(composed) ?? []);
    if (isTyped) for (const stem of sought) stemsInto.add(stem);
  }

  const isKnown = (word: string): boolean => hits.has(word) || stems.has(beginningOf(word));

  /** Each search reads the whole repository, so all words asked for in one turn, or while a search runs, share the next. */
  function searchSoon(words: readonly string[], signal?: AbortSignal): Promise<void> {
    const batch = cached(waiting, signal, () => {
      const asked = new Set<string>();
      const done = searching
        .then(() => nextTurn())
        .then(() => {
          waiting.delete(signal);
          const fresh = [...asked].filter((word) => !isKnown(word));
          return fresh.length ? searchFor(fresh, signal) : undefined;
        });
      searching = done.catch(() => undefined);
      return { asked, done };
    });
    for (const word of words) batch.asked.add(word);
    return batch.done;
  }

  function touch(path: string): void {
    contents.delete(path);
    edited.add(path);
  }

  return {
    root: source.root,
    tree,
    files,
    read,
    exists: (path) => source.exists(path),
    history: () => history,
    checkout: () => tree().then(() => source.checkout?.() ?? WITHOUT_GIT),
    async search(words, signal) {
      await tree();
      if (hits.size > CACHED_WORDS + words.length && !waiting.size) [hits, stems] = [new Map(), new Set()];
      // A reset meanwhile drops what was found.
      while (!words.every(isKnown)) await searchSoon(words, signal);
      const known = hits;
      const current = await Promise.all(
        [...edited].map(async (path) => {
          const content = await read(path);
          return { path, words: cached(wordsIn, content, () => wordsOf(content)) };
        }),
      );
      const holding = (word: string, files: readonly string[] = []): readonly string[] =>
        current.length
          ? [
              ...files.filter((file) => !edited.has(file)),
              ...current.filter((file) => file.words.has(word)).map((file) => file.path),
            ]
          : files;
      return new Map(words.map((word) => [word, holding(word, known.get(word))]));
    },
    symbols: async (path) => (await source.symbols?.(path)) ?? [],
    setBuffer(path, text) {
      if (buffers.get(path) === text) return;
      if (text === undefined) buffers.delete(path);
      else buffers.set(path, text);
      touch(path);
    },
    filesChanged: (paths) => paths.forEach(touch),
    filesMoved(paths) {
      forgetListing();
      if (!searched) return forgetSearches();
      for (const path of paths) [path, ...searched.filesUnder(path)].forEach(touch);
    },
    reset() {
      history = source.history();
      forgetListing();
      forgetSearches();
    },
  };
}

function differences(one: FileTree, other: FileTree): string[] {
  return [...one.files.filter((path) => !other.hasFile(path)), ...other.files.filter((path) => !one.hasFile(path))];
}

function wordsOf(content: Content): ReadonlySet<string> {
  return new Set(content.status === 'text' ? content.text.match(/\w+/g) : []);
}

function beginningOf(word: string): string {
  return word.slice(0, STEM_LENGTH);
}
