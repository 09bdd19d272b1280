import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { globbySync } from 'globby';

export const PROJECT = join(__dirname, '../../..');

/** Builds each test-only extension, `test/editor/<name>/package.json`, into `folder`. Its `extension.ts` becomes `extension.js`. */
export function buildTestExtensions(folder: string) {
  return globbySync('test/editor/*/package.json', { cwd: PROJECT, absolute: true }).map(dirname).map((source) => {
    const target = join(folder, basename(source));
    mkdirSync(target, { recursive: true });
    cpSync(source, target, { recursive: true });
    const entry = join(source, 'extension.ts');
    if (existsSync(entry)) buildSync({ entryPoints: [entry], outdir: target, bundle: true, platform: 'node', external: ['vscode'] });
    return target;
  });
}

/** Packages what is built, as `npm run package` does. */
export function packageExtension(vsix: string) {
  execFileSync('npm', ['run', '-s', 'package:built', '--', '--out', vsix], { cwd: PROJECT, stdio: ['ignore', 'ignore', 'inherit'] });
  return vsix;
}
