import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const CLI = join(__dirname, '../../dist/cli.js');

const base = realpathSync(mkdtempSync(join(tmpdir(), 'planproof-')));
process.once('exit', () => rmSync(base, { recursive: true, force: true }));

export type Files = Record<string, string | Buffer>;

/** A real folder that is removed when the tests end. */
export function scratchFolder(files: Files = {}) {
  const root = mkdtempSync(join(base, 'folder-'));
  const home = mkdtempSync(join(base, 'home-'));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    PLANPROOF_HOME: join(home, 'planproof'),
    // So that no test can start a codex or claude that happens to be on PATH.
    PLANPROOF_AGENT_CLI: join(home, 'no-such-folder', 'codex'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const folder = {
    root,
    home,
    env,
    path: (file: string) => join(root, file),
    read: (file: string) => readFileSync(join(root, file), 'utf8'),
    write(more: Files) {
      for (const [file, content] of Object.entries(more)) {
        mkdirSync(dirname(join(root, file)), { recursive: true });
        writeFileSync(join(root, file), content);
      }
    },
    git: (...args: string[]) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }),
    commit(message: string, more: Files = {}) {
      folder.write(more);
      folder.git('add', '-A');
      folder.git('commit', '-q', '--allow-empty', '-m', message);
    },
    /** Runs the built CLI here, with no terminal and a scratch home. */
    cli(args: string[], options: { input?: string | Buffer; env?: Record<string, string> } = {}) {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: root, env: { ...env, ...options.env } });
      const output = { stdout: '', stderr: '' };
      child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
      child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
      child.stdin.on('error', () => undefined).end(options.input);
      return new Promise<typeof output & { status: number | null }>((resolve) =>
        child.on('close', (status) => resolve({ ...output, status })),
      );
    },
  };
  folder.write(files);
  return folder;
}

/** A real git repository whose first commit holds `files`. */
export function scratchRepository(files: Files = {}) {
  const folder = scratchFolder(files);
  folder.git('init', '-q', '-b', 'main');
  folder.git('config', 'user.name', 'Test');
  folder.git('config', 'user.email', 'test@example.invalid');
  folder.commit('Start');
  return folder;
}
