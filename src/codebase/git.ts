import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { cached } from '../base/collections';
import { executableName, findOnPath } from '../base/find-program';

// A repository's own configuration can name programs. These switch off each one that our commands could reach.
const SETTINGS = [
  'core.fsmonitor=false',
  `core.hooksPath=${devNull}`,
  'log.showSignature=false',
  'log.follow=false',
  'protocol.allow=never',
  'core.quotePath=false',
].flatMap((setting) => ['-c', setting]);
// Git gives its hooks these, for the repository that it is at work in. They would turn a command away from its folder.
const NOT_INHERITED = [
  'GIT_DIR',
  'GIT_COMMON_DIR',
  'GIT_WORK_TREE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_SHALLOW_FILE',
  'GIT_PREFIX',
  'GIT_LITERAL_PATHSPECS',
  'GIT_GLOB_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
];
const ENVIRONMENT = {
  ...Object.fromEntries(NOT_INHERITED.map((name) => [name, undefined])),
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_TERMINAL_PROMPT: '0',
  GIT_FLUSH: '1',
};

/** Where git is, by the `PATH` that it was found on. */
const programs = new Map<string | undefined, string | undefined>();

export interface GitOptions {
  readonly input?: string | Buffer;
  readonly signal?: AbortSignal;
  readonly env?: Readonly<Record<string, string>>;
  /** Stops git as soon as its output so far is enough. */
  readonly until?: (output: string) => boolean;
}

export interface GitResult {
  /** Undefined where git could not be started. */
  readonly status: number | undefined;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Runs git with no hook, monitor or network. Commands that filter the work tree (`add`, `diff`, `status`) are not safe here. */
export function runGit(
  folder: string,
  args: readonly string[],
  { input, signal, env, until }: GitOptions = {},
): Promise<GitResult> {
  const { PATH } = process.env;
  const program = cached(programs, PATH, () => findOnPath(executableName('git'), PATH));
  if (!program) return Promise.resolve({ status: undefined, stdout: Buffer.alloc(0), stderr: '' });
  return new Promise((resolve, reject) => {
    const child = spawn(program, [...SETTINGS, '-C', folder, ...args], {
      env: { ...process.env, ...ENVIRONMENT, ...env },
      signal,
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let stderr = '';
    const finish = (status: number | undefined): void => resolve({ status, stdout: Buffer.concat(chunks), stderr });
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      if (!until?.(Buffer.concat(chunks).toString())) return;
      finish(0);
      child.kill();
    });
    child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    child.on('error', (error) => (signal?.aborted ? reject(error) : finish(undefined)));
    child.on('close', (status) => finish(status ?? undefined));
    // Git may exit before it has read its input; its status tells.
    child.stdin.on('error', () => undefined).end(input);
  });
}

/** To be awaited before long work, so that git works meanwhile. It takes one turn to start, and one to get the end of its input. */
export async function letGitStart(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** What git printed, or undefined where it failed. */
export async function gitOutput(
  folder: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string | undefined> {
  const { status, stdout } = await runGit(folder, args, options);
  return status === 0 ? stdout.toString() : undefined;
}

/** Whether the last commit holds this file, so that an edit to it can be undone. */
export async function isHeldByGit(folder: string, path: string): Promise<boolean> {
  return Boolean(await gitOutput(folder, ['--literal-pathspecs', 'ls-tree', 'HEAD', '--', path]));
}
