import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';

export const PROJECT = join(__dirname, '../../..');

/** Builds each test-only extension, `test/editor/<name>/package.json`, into `folder`. Its `extension.ts` becomes `extension.js`. */
export function buildTestExtensions(folder: string) {
  const folders = readdirSync(join(__dirname, '..')).map((name) => join(__dirname, '..', name));
  return folders
    .filter((source) => existsSync(join(source, 'package.json')))
    .map((source) => {
      const target = join(folder, basename(source));
      mkdirSync(target, { recursive: true });
      cpSync(source, target, { recursive: true });
      const entry = join(source, 'extension.ts');
      if (existsSync(entry))
        buildSync({ entryPoints: [entry], outdir: target, bundle: true, platform: 'node', external: ['vscode'] });
      return target;
    });
}

/** Packages what is built, as `npm run package` does. */
export function packageExtension(vsix: string) {
  execFileSync('npm', ['run', '-s', 'package:built', '--', '--out', vsix], {
    cwd: PROJECT,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return vsix;
}
