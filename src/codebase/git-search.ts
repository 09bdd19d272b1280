import { join } from 'node:path';
import { cached } from '../base/collections';
import { runGit } from './git';

/** Paths are relative to the codebase's root. */
export interface Repository {
  /** What the paths of its files begin with. */
  readonly prefix: string;
  /** The files whose text on disk a search by git's index would not read. */
  readonly unindexed: readonly string[];
}

const GREP = [
  '--literal-pathspecs',
  'grep',
  '-PoIz',
  '--no-color',
  '--no-line-number',
  '--no-column',
  '--no-full-name',
  '--no-recurse-submodules',
  '-f',
  '-',
];
/** More would not fit on every system's command line, so git then walks the folders for them. */
const MOST_NAMED_CHARACTERS = 20_000;

/** The files that hold each word that a pattern matches. Undefined where git cannot search so: some builds have no -P. */
export async function searchWithGit(
  root: string,
  repositories: readonly Repository[],
  patterns: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string[]> | undefined> {
  const found = new Map<string, string[]>();
  for (const repository of repositories) {
    const { prefix } = repository;
    for (const pattern of patterns) {
      const options = { input: `${pattern}\n`, signal, env: { LC_ALL: 'C' } };
      const answers = await Promise.all(
        scopesOf(repository).map((scope) => runGit(join(root, prefix), [...GREP, ...scope], options)),
      );
      if (answers.some(({ status }) => status !== 0 && status !== 1)) return undefined;
      for (const hit of new Set(answers.flatMap(({ stdout }) => stdout.toString().split('\n')))) {
        const [path, word] = hit.split('\0');
        if (word) cached(found, word, (): string[] => []).push(prefix + path);
      }
    }
  }
  // The answers are kept, and as slices they would keep all of git's output.
  return structuredClone(found);
}

/** `--untracked` alone will not do: it is slower, and passes over tracked files that an ignore rule matches. */
function scopesOf({ prefix, unindexed }: Repository): string[][] {
  const paths = unindexed.map((path) => path.slice(prefix.length));
  if (!paths.length) return [[]];
  return [[], paths.join(' ').length > MOST_NAMED_CHARACTERS ? ['--untracked'] : ['--no-index', '--', ...paths]];
}
