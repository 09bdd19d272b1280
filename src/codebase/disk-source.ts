import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { cached, once, unique } from '../base/collections';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { LIMITS, megabytes } from '../base/limits';
import { pathWithin } from '../base/paths';
import { decodeText } from '../base/text-file';
import { folderOf } from './file-tree';
import { runGit } from './git';
import { type Repository, searchWithGit } from './git-search';
import { gitHistory } from './history';
import { type Checkout, type Content, type Installed, type Link, type Source, WITHOUT_GIT } from './source';

interface GitListing {
  /** Undefined where git does not list the folder. */
  readonly files?: readonly string[];
  /** The root, and each repository nested in it. */
  readonly repositories: readonly Repository[];
  readonly checkout: Checkout;
}

const SUBMODULE_MODE = '160000';
const INSTALLED_FILE = /(?:^|\/)node_modules\/.+\.(?:d\.[cm]?ts|json)$/;

export function diskSource(folder: string): Source {
  const root = resolve(folder);
  const realRoot = once(() => realpathSync.native(root));
  let listing: Promise<GitListing> | undefined;
  let checkout = WITHOUT_GIT;

  return {
    root,
    async list() {
      const own = (listing = listWithGit(root, ''));
      try {
        await (await opendir(root)).close();
        const listed = await own;
        if (own === listing) checkout = listed.checkout;
        return listed.files ?? (await listWithoutGit(root));
      } catch (error) {
        throw new PlanproofError('codebase-unreachable', `Cannot read the codebase at ${root}: ${causeOf(error)}.`, {
          cause: error,
        });
      }
    },
    checkout: () => checkout,
    read: (path) =>
      checkout.sparse.has(path)
        ? { status: 'unreadable', reason: 'the sparse checkout leaves it out' }
        : readContent(realRoot(), path),
    installed: installedIn(realRoot),
    exists: (path) => Promise.resolve(existsSync(join(root, path))),
    async search(patterns, signal) {
      const { files, repositories } = await (listing ??= listWithGit(root, ''));
      return files && searchWithGit(root, repositories, patterns, signal);
    },
    history: () => gitHistory(root),
  };
}

function installedIn(realRoot: () => string): Installed {
  function locate(path: string): string | undefined {
    const full = join(realRoot(), path);
    if (!INSTALLED_FILE.test(path) || !existsSync(full)) return undefined;
    const real = pathWithin(realRoot(), realpathSync.native(full));
    return real !== undefined && INSTALLED_FILE.test(real) ? real : undefined;
  }
  return {
    locate,
    read(path) {
      const real = locate(path);
      const content = real === undefined ? undefined : readContent(realRoot(), real);
      return content?.status === 'text' ? content.text : undefined;
    },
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

async function listWithGit(root: string, prefix: string): Promise<GitListing> {
  const { status, stdout, stderr } = await runGit(join(root, prefix), [
    'ls-files',
    '-z',
    '-v',
    '--stage',
    '--cached',
    '--deleted',
    '--others',
    '--exclude-standard',
  ]);
  // An empty answer also comes from a folder that an outer repository ignores.
  if (status !== 0 || !stdout.length)
    return { repositories: [], checkout: { ...WITHOUT_GIT, isRefused: stderr.includes('safe.directory') } };
  const files = new Set<string>();
  const [deleted, untracked, nested]: [string[], string[], string[]] = [[], [], []];
  const [sparse, overlooked, submodules]: [string[], string[], string[]] = [[], [], []];
  const folders = new Map<string, boolean>();
  const isOnDisk = (path: string): boolean =>
    cached(folders, folderOf(path), () => existsSync(join(root, folderOf(path)))) && existsSync(join(root, path));
  for (const entry of stdout.toString().split('\0').filter(Boolean)) {
    // A tag is in lower case where git is told to assume that the file is unchanged.
    const tag = entry.charAt(0).toUpperCase();
    const path = prefix + entry.slice(tag === '?' ? 2 : entry.indexOf('\t') + 1);
    if (tag === '?') (path.endsWith('/') ? nested : untracked).push(path);
    else if (entry.startsWith(SUBMODULE_MODE, 2)) submodules.push(path);
    else if (tag === 'R') deleted.push(path);
    else files.add(path);
    // One tag marks both what a sparse checkout leaves out and a file whose local changes git is told to overlook.
    if (tag === 'S' && files.has(path)) (isOnDisk(path) ? overlooked : sparse).push(path);
    else if (entry.startsWith('h') && files.has(path)) overlooked.push(path);
  }
  for (const path of deleted) files.delete(path);
  const absentSubmodules = unique(submodules).filter((path) => !existsSync(join(root, path, '.git')));
  const present = unique(submodules).filter((path) => !absentSubmodules.includes(path));
  const inner = await Promise.all(
    [...nested, ...present.map((path) => `${path}/`)].map((path) => listWithGit(root, path)),
  );
  return {
    files: [...files, ...untracked, ...absentSubmodules, ...inner.flatMap((listing) => listing.files ?? [])],
    repositories: [
      { prefix, unindexed: [...untracked, ...overlooked] },
      ...inner.flatMap((listing) => listing.repositories),
    ],
    checkout: {
      deleted,
      untracked: untracked.map((path) => path.normalize()),
      sparse: new Set([...sparse, ...inner.flatMap(({ checkout }) => [...checkout.sparse])]),
      absentSubmodules: [...absentSubmodules, ...inner.flatMap(({ checkout }) => checkout.absentSubmodules)],
      isRefused: inner.some(({ checkout }) => checkout.isRefused),
    },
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
