import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { cached, once } from '../base/collections';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { LIMITS, megabytes } from '../base/limits';
import { pathWithin } from '../base/paths';
import { decodeText } from '../base/text-file';
import { gitOutput, runGit } from './git';
import { gitHistory } from './history';
import type { Content, Link, Source } from './source';

interface GitListing {
  readonly files: readonly string[];
  /** The root and each repository nested in it, as prefixes of their files. */
  readonly repositories: readonly string[];
}

export function diskSource(folder: string): Source {
  const root = resolve(folder);
  const realRoot = once(() => realpathSync.native(root));
  let listing: Promise<GitListing | undefined> | undefined;

  return {
    root,
    async list() {
      listing = listWithGit(root, '');
      try {
        await (await opendir(root)).close();
        return (await listing)?.files ?? (await listWithoutGit(root));
      } catch (error) {
        throw new PlanproofError('codebase-unreachable', `Cannot read the codebase at ${root}: ${causeOf(error)}.`, {
          cause: error,
        });
      }
    },
    read: (path) => readContent(realRoot(), path),
    exists: (path) => Promise.resolve(existsSync(join(root, path))),
    async search(patterns, signal) {
      const repositories = (await (listing ??= listWithGit(root, '')))?.repositories;
      return repositories && searchWithGit(root, repositories, patterns, signal);
    },
    history: () => gitHistory(root),
  };
}

// Synchronous on purpose: for many small files it is several times faster than the thread pool.
function readContent(realRoot: string, path: string): Content | Link {
  try {
    const real = realpathSync.native(join(realRoot, path));
    const inner = pathWithin(realRoot, real);
    if (inner === undefined) return { status: 'unreadable', reason: 'it is a link that leaves the workspace' };
    const info = statSync(real);
    if (!info.isFile()) return { status: 'binary' };
    if (inner.toLowerCase().normalize() !== path.toLowerCase().normalize())
      return { status: 'link', to: inner.normalize() };
    if (info.size > LIMITS.sourceBytes)
      return { status: 'unreadable', reason: `it is larger than the limit of ${megabytes(LIMITS.sourceBytes)}` };
    const text = decodeText(readFileSync(real));
    return text.includes('\0') ? { status: 'binary' } : { status: 'text', text };
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? { status: 'absent' } : { status: 'unreadable', reason: causeOf(error) };
  }
}

async function listWithGit(root: string, prefix: string): Promise<GitListing | undefined> {
  const output = await gitOutput(join(root, prefix), [
    'ls-files',
    '-z',
    '-t',
    '--stage',
    '--cached',
    '--deleted',
    '--others',
    '--exclude-standard',
  ]);
  // An empty answer also comes from a folder that an outer repository ignores.
  if (!output) return undefined;
  const files = new Set<string>();
  const nested: string[] = [];
  for (const entry of output.split('\0').filter(Boolean)) {
    const path = prefix + entry.slice(entry[0] === '?' ? 2 : entry.indexOf('\t') + 1);
    if (entry[0] === 'R') files.delete(path);
    else if (entry.startsWith('H 160000') && existsSync(join(root, path, '.git'))) nested.push(`${path}/`);
    else if (path.endsWith('/')) nested.push(path);
    else files.add(path);
  }
  const inner = await Promise.all(nested.map((path) => listWithGit(root, path)));
  return {
    files: [...files, ...inner.flatMap((listing) => listing?.files ?? [])],
    repositories: [prefix, ...inner.flatMap((listing) => listing?.repositories ?? [])],
  };
}

async function listWithoutGit(root: string): Promise<string[]> {
  const { globby } = await import('globby');
  return globby('**', {
    cwd: root,
    dot: true,
    gitignore: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/.git/**', '**/node_modules/**'],
  });
}

async function searchWithGit(
  root: string,
  repositories: readonly string[],
  patterns: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string[]> | undefined> {
  const found = new Map<string, string[]>();
  const args = [
    'grep',
    '-PoIz',
    '--untracked',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '--no-full-name',
    '--no-recurse-submodules',
    '-f',
    '-',
  ];
  for (const prefix of repositories) {
    for (const pattern of patterns) {
      const { status, stdout } = await runGit(join(root, prefix), args, {
        input: `${pattern}\n`,
        signal,
        env: { LC_ALL: 'C' },
      });
      // Some builds of git have no -P.
      if (status !== 0 && status !== 1) return undefined;
      for (const hit of new Set(stdout.toString().split('\n'))) {
        const [path, word] = hit.split('\0');
        if (word) cached(found, word, (): string[] => []).push(prefix + path);
      }
    }
  }
  return found;
}
