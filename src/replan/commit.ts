import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PlanproofError } from '../base/errors';
import { type GitOptions, gitOutput, runGit } from '../codebase/git';
import { flatten } from './wording';

/** Whether a file can be committed alone, found out before the person is asked. */
export type Committability =
  { readonly obstacle: string } | { readonly obstacle?: undefined; readonly hasOtherChanges: boolean };

/** What a message calls the file. */
export type FileKind = 'SPEC' | 'plan' | 'ledger';

type Git = (args: readonly string[], options?: GitOptions) => Promise<string | undefined>;

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

export async function committability(path: string, kind: FileKind = 'SPEC'): Promise<Committability> {
  const { git, name, filters } = await repositoryOf(path);
  const gitFolder = await git(['rev-parse', '--absolute-git-dir']);
  if (gitFolder === undefined) return { obstacle: `the ${kind} is not in a git repository` };
  const unfinished = Object.entries(UNFINISHED).find(([marker]) => existsSync(join(gitFolder, marker)))?.[1];
  if (unfinished) return { obstacle: `a ${unfinished} is under way` };
  if ((await git(['var', 'GIT_AUTHOR_IDENT'])) === undefined)
    return { obstacle: 'git has no user.name and user.email' };
  if (await git(['check-ignore', '--', name])) return { obstacle: `git ignores the ${kind}` };
  // Without its filter, a file that is meant to be stored encrypted would be committed in the clear.
  const filter = (await git(['check-attr', '-z', 'filter', '--', name]))?.split('\0')[2] ?? '';
  if (filters.has(filter))
    return {
      obstacle: `git stores the ${kind} through the filter "${flatten(filter, 40)}", which Planproof does not run`,
    };
  const [committed, staged, saved] = await Promise.all([
    git(['rev-parse', '-q', '--verify', `HEAD:./${name}`]),
    git(['rev-parse', '-q', '--verify', `:./${name}`]),
    git(['hash-object', '--', name]),
  ]);
  if (staged !== committed && staged !== saved)
    return { obstacle: `another version of the ${kind} is staged, and a commit would replace it` };
  return { hasOtherChanges: saved !== committed };
}

/**
 * Commits one file as it is on disk, and returns the commit's id. The commit is built in an index of its own, so that what else is
 * staged stays staged, and with plumbing, so that no hook, filter, editor or signing program runs. Fails with the code `not-committed`.
 */
export async function commitAlone(path: string, message: string, kind?: FileKind): Promise<string> {
  const { obstacle } = await committability(path, kind);
  if (obstacle !== undefined) throw new PlanproofError('not-committed', obstacle);
  const { git, must, name } = await repositoryOf(path);
  const scratch = await mkdtemp(join(tmpdir(), 'planproof-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    const apart = (...args: string[]): Promise<string> =>
      must(['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', ...args], { env });
    const parent = await git(['rev-parse', '-q', '--verify', 'HEAD']);
    await apart('read-tree', parent ?? '--empty');
    await apart('update-index', '--add', '--', name);
    const commit = await must(
      ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), await apart('write-tree')],
      { input: `${message}\n` },
    );
    await must(['update-index', '--add', '--', name]);
    await must(['update-ref', '-m', `commit: ${message.split('\n')[0]}`, 'HEAD', commit, parent ?? '']);
    return commit;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

interface Repository {
  readonly name: string;
  readonly filters: ReadonlySet<string>;
  /** Undefined where git fails. */
  readonly git: Git;
  readonly must: (...call: Parameters<Git>) => Promise<string>;
}

/** Writing an index makes git compare recently changed files through their filters, so each configured filter and hook is switched off. */
async function repositoryOf(path: string): Promise<Repository> {
  const real = await realpath(path);
  const folder = dirname(real);
  const keys =
    (await gitOutput(folder, ['config', '-z', '--name-only', '--get-regexp', '^(filter|hook)\\..*\\.']))?.split('\0') ??
    [];
  const named = (section: string): Set<string> =>
    new Set(
      keys.filter((key) => key.startsWith(section)).map((key) => key.slice(section.length, key.lastIndexOf('.'))),
    );
  const filters = named('filter.');
  const off = [
    ...[...filters].flatMap((filter) =>
      ['clean', 'smudge', 'process', 'required'].map((key) => `filter.${filter}.${key}`),
    ),
    ...[...named('hook.')].map((hook) => `hook.${hook}.enabled`),
  ];
  // Unlike `-c`, this takes any name, also one that holds "=". A git too old to know it fails, and so runs nothing.
  const settings = off.map((key) => `--config-env=${key}=PLANPROOF_EMPTY`);
  const run = (...[args, options]: Parameters<Git>): ReturnType<typeof runGit> =>
    runGit(folder, [...settings, ...args], { ...options, env: { ...options?.env, PLANPROOF_EMPTY: '' } });
  return {
    name: basename(real),
    filters,
    git: (...call) => run(...call).then(({ status, stdout }) => (status === 0 ? stdout.toString().trim() : undefined)),
    async must(...call) {
      const { status, stdout, stderr } = await run(...call);
      if (status !== 0)
        throw new PlanproofError('not-committed', `git said "${flatten(stderr.trim().split('\n')[0] ?? '', 300)}"`);
      return stdout.toString().trim();
    },
  };
}
