import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { batched } from '../base/batched';
import { cached } from '../base/collections';
import { LIMITS } from '../base/limits';
import { decodeText, withNewlines } from '../base/text-file';
import { gitOutput, runGit } from './git';

export interface Commit {
  readonly id: string;
  readonly subject: string;
}

export interface Change {
  readonly status: 'added' | 'deleted' | 'modified' | 'renamed';
  /** For a rename, the path today. */
  readonly to?: string;
}

export interface FileVersion {
  readonly commit: string;
  readonly path: string;
}

/** What git knows of the past. Where it cannot answer (a shallow or partial clone), answers are empty. */
export interface History {
  /** The commits that changed a file, newest first, followed through renames. */
  versionsOf(path: string): Promise<readonly FileVersion[]>;
  /** The commit that a name such as `main`, `HEAD~2` or a short id means, with its full id. */
  commitNamed(name: string): Promise<Commit | undefined>;
  lastCommitBefore(time: Date): Promise<string | undefined>;
  /** Takes full ids. A commit counts as its own ancestor. False where either is unknown. */
  isAncestor(earlier: string, later: string): Promise<boolean>;
  read(commit: string, path: string): Promise<string | undefined>;
  readStaged(path: string): Promise<string | undefined>;
  /** The files that one commit renamed, by their path before it. */
  renamesIn(commit: string): Promise<ReadonlyMap<string, Change>>;
  /** What changed between a commit and the index, by each file's path in that commit. */
  changesSince(commit: string): Promise<ReadonlyMap<string, Change>>;
  /** The files on disk that may differ from the index, by their size and time. Asked anew each time. */
  touchedOnDisk(): Promise<readonly string[]>;
  /** The newest commit after `since` that touched one of `paths`, and added or removed `word` where that is given. */
  lastChange(since: string | undefined, paths: readonly string[], word?: string): Promise<Commit | undefined>;
}

const inTurn = pLimit(8);
const MOST_VERSIONS = 200;
/** Most are old texts of files. One plan may ask for hundreds at each of its baselines, and many plans would fill the memory. */
const MOST_ANSWERS = 3000;
const STATUSES: Readonly<Record<string, Change['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

export function gitHistory(root: string): History {
  const answers = new LRUCache<string, Promise<unknown>>({ maxSize: MOST_ANSWERS, sizeCalculation: () => 1 });
  const remembered = <Answer>(key: readonly unknown[], ask: () => Promise<Answer>): Promise<Answer> =>
    cached(answers, JSON.stringify(key), ask) as Promise<Answer>;
  const git = (...args: string[]): Promise<string> =>
    remembered(args, async () => (await inTurn(() => gitOutput(root, ['--literal-pathspecs', ...args]))) ?? '');

  const readBlob = batched((names: readonly string[]) => readBlobs(root, names));

  const renamesIn = async (commit: string): Promise<Map<string, Change>> =>
    parseChanges(
      await git(
        'diff-tree',
        '-r',
        '-z',
        '-M',
        '--relative',
        '--name-status',
        '--no-commit-id',
        '--diff-filter=R',
        commit,
      ),
    );

  async function versionsOf(path: string): Promise<FileVersion[]> {
    // For a file that git does not hold, the log would walk the whole history to find nothing.
    const needless = new AbortController();
    const versions = versionsFrom('HEAD', path, needless.signal).catch(() => []);
    const [text] = await readBlobs(root, [`HEAD:./${path}`]);
    if (text === undefined) needless.abort();
    const [newest] = await versions;
    // Most plans have one version, which then needs no further process.
    if (newest && text !== undefined) void remembered(['read', newest.commit, path], async () => text);
    return versions;
  }

  async function versionsFrom(start: string, path: string, signal?: AbortSignal): Promise<FileVersion[]> {
    const args = [
      '--literal-pathspecs',
      'log',
      `-${MOST_VERSIONS}`,
      '--format=%x01%H',
      '--name-status',
      '--no-renames',
      start,
      '--',
      path,
    ];
    const log = (await gitOutput(root, args, { signal, until: (output) => /^A\t/m.test(output) })) ?? '';
    const entries = log.split('\x01').slice(1);
    const added = entries.findIndex((entry) => /^A\t/m.test(entry));
    const versions = entries
      .slice(0, added < 0 ? undefined : added + 1)
      .map((entry) => ({ commit: entry.split('\n', 1)[0] ?? '', path }));
    const first = versions[added];
    if (!first) return versions;
    const changes = await renamesIn(first.commit);
    const earlier = [...changes].find(([, change]) => change.to === path)?.[0];
    return earlier ? [...versions, ...(await versionsFrom(`${first.commit}^`, earlier))] : versions;
  }

  return {
    versionsOf: (path) => remembered(['versions', path], () => versionsOf(path)),
    async commitNamed(name) {
      const log = await git('log', '-1', '--format=%H %s', '--end-of-options', `${name}^{commit}`, '--');
      return name.includes('..') ? undefined : parseCommit(log);
    },
    async touchedOnDisk() {
      const filters = await git('config', '-z', '--name-only', '--get-regexp', '^filter\\.');
      const args = ['diff-files', '-z', '--name-only', '--relative', '--ignore-submodules=all'];
      const names = await gitOutput(root, args, { env: withEmptySettings(filters.split('\0').filter(Boolean)) });
      return names?.split('\0').filter(Boolean) ?? [];
    },
    lastCommitBefore: async (time) =>
      (
        await git('rev-list', '-1', '--first-parent', `--min-age=${Math.floor(time.getTime() / 1000)}`, 'HEAD')
      ).trim() || undefined,
    read: (commit, path) => remembered(['read', commit, path], () => readBlob(`${commit}:./${path}`)),
    readStaged: (path) => remembered(['staged', path], () => readBlob(`:./${path}`)),
    isAncestor: async (earlier, later) => (await git('merge-base', earlier, later)).trim() === earlier,
    renamesIn,
    changesSince: (commit) =>
      remembered(['changes', commit], async () => {
        const diff = (renames: string): Promise<string | undefined> =>
          inTurn(() =>
            gitOutput(root, ['diff-index', '--cached', '-z', renames, '--relative', '--name-status', commit]),
          );
        // Finding renames takes the files' contents, which a partial clone may lack.
        return parseChanges((await diff('-M')) ?? (await diff('--no-renames')) ?? '');
      }),
    async lastChange(since, paths, word) {
      const log = await git(
        'log',
        '-1',
        '--no-textconv',
        '--format=%h %s',
        ...(word ? ['--pickaxe-regex', `-S(^|[^A-Za-z0-9_])${word}([^A-Za-z0-9_]|$)`] : []),
        since ? `${since}..HEAD` : 'HEAD',
        '--',
        ...paths,
      );
      return parseCommit(log);
    },
  };
}

function parseCommit(log: string): Commit | undefined {
  const [, id, subject = ''] = /^(\w+) (.*)/.exec(log) ?? [];
  return id ? { id, subject } : undefined;
}

/** Git runs a file's filter where its time leaves doubt. An empty command switches the filter off. */
function withEmptySettings(keys: readonly string[]): Record<string, string> {
  const settings = keys.flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${index}`, key] as const,
    [`GIT_CONFIG_VALUE_${index}`, ''] as const,
  ]);
  return { GIT_CONFIG_COUNT: String(keys.length), ...Object.fromEntries(settings) };
}

async function readBlobs(root: string, names: readonly string[]): Promise<(string | undefined)[]> {
  const { stdout } = await runGit(root, ['cat-file', '--batch'], {
    input: names.map((name) => `${name.replaceAll('\n', ' ')}\n`).join(''),
  });
  let at = 0;
  return names.map(() => {
    const start = stdout.indexOf('\n', at) + 1 || stdout.length;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(stdout.toString('utf8', at, start)) ?? [];
    at = size ? start + Number(size) + 1 : start;
    return type === 'blob' && Number(size) <= LIMITS.sourceBytes
      ? withNewlines(decodeText(stdout.subarray(start, at - 1)))
      : undefined;
  });
}

function parseChanges(output: string): Map<string, Change> {
  const fields = output.split('\0');
  const changes = new Map<string, Change>();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const status = STATUSES[fields[at]?.[0] ?? ''] ?? 'modified';
    const path = fields[at + 1] ?? '';
    changes.set(path, status === 'renamed' ? { status, to: fields[++at + 1] } : { status });
  }
  return changes;
}
