import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, scratchFolder } from '../../support/scratch';
import { moduleAt, sourceOf, times } from './code';
import { planOf, requestOf, type Size, tasksOf } from './plan';
import { unitOf } from './unit';

export const SMALL: Size = { files: 1000, lines: 100 };
export const LARGE: Size = { files: 10_000, lines: 1000 };
export const HUGE: Size = { files: 100_000, lines: 10_000 };

export const PLAN = 'docs/plans/discounts.md';
export const REQUEST = 'docs/requests/discounts.md';

export const labelOf = ({ files, lines }: Size) =>
  `${lines.toLocaleString('en')} lines, ${files.toLocaleString('en')} files`;

/** The code, then the documents, then the renames that make the plan stale; as input for `git fast-import`. */
function historyOf(size: Size) {
  const data = (text: string | Buffer) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const added = (files: Files) => Object.entries(files).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`);
  const code = Object.fromEntries(times(size.files, moduleAt).map((module) => [module.path, sourceOf(module)]));
  const renamed = tasksOf(size)
    .filter(({ fault }) => fault === 'renamed file')
    .map(({ module }) => module);
  return [
    added({ ...code, 'package.json': '{ "scripts": { "test": "mocha" } }\n', 'tsconfig.json': '{}\n' }),
    added({ [PLAN]: planOf(size), [REQUEST]: requestOf(size), ...unitOf(size) }),
    renamed.map(({ path, stem }) => `R ${path} ${path.replace(stem, `${stem}_core`)}\n`),
  ]
    .map(
      (changes, index) =>
        `commit refs/heads/main\ncommitter Test <test@example.invalid> ${1_700_000_000 + 86_400 * index} +0000\n${data('Work')}${changes.join('')}`,
    )
    .join('');
}

/** Makes `root` a git repository with inputs of this size, checked out. */
export function fillRepository(root: string, size: Size) {
  const { env } = scratchFolder();
  const git = (args: string[], input?: string) => execFileSync('git', args, { cwd: root, env, input, stdio: 'pipe' });
  git(['init', '-q', '-b', 'main']);
  git(['config', 'user.name', 'Test']);
  git(['config', 'user.email', 'test@example.invalid']);
  git(['fast-import', '--quiet', '--force'], historyOf(size));
  git(['reset', '-q', '--hard']);
}

/** A repository of this size. It stays in .cache/bench until the generators change, so a profiler can be pointed at it. */
export function repositoryOf(size: Size) {
  const generators = createHash('sha256');
  for (const file of readdirSync(__dirname)) generators.update(readFileSync(join(__dirname, file)));
  const [cache, version] = [join(__dirname, '../../../.cache/bench'), generators.digest('hex').slice(0, 8)];
  const root = join(cache, version, String(size.files));
  if (existsSync(root)) return root;
  console.error(`Generating ${labelOf(size)} in ${root}`);
  const unfinished = `${root}-unfinished`;
  rmSync(existsSync(join(cache, version)) ? unfinished : cache, { recursive: true, force: true });
  mkdirSync(unfinished, { recursive: true });
  fillRepository(unfinished, size);
  renameSync(unfinished, root);
  return root;
}
