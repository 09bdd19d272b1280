import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { auditPlan } from '../../src/audit/audit';
import { createCodebase } from '../../src/codebase/codebase';
import type { Source } from '../../src/codebase/source';
import { CODE, ENDEAVOR, PLAN } from '../review/support';
import { alarmsIn } from '../support/check';
import { scratchFolder } from '../support/scratch';

const FILES: Record<string, string> = {
  'src/cart.ts': 'export function netTotal() {}\n',
  'src/pay_now.ts': '',
  'docs/notes.md': '# Notes\n',
};

/** Git lists one spelling, and the disk answers to any. */
function caselessSource(root: string): Source {
  return {
    root,
    list: async () => Object.keys(FILES),
    read: async (path) =>
      path.toLowerCase() in FILES ? { status: 'text', text: FILES[path.toLowerCase()] } : { status: 'absent' },
    exists: async (path) => Object.keys(FILES).some((file) => `${file}/`.startsWith(`${path.toLowerCase()}/`)),
    search: async () => undefined,
    history: () => undefined,
  };
}

describe('with the path rules of Windows', () => {
  const ROOT = 'C:\\Users\\Ann\\Shop';
  let windows: any;

  before(() => {
    const folder = scratchFolder({ 'win32.js': "module.exports = require('path').win32;" });
    const contents = ['base/paths', 'audit/audit', 'codebase/codebase', 'report/sarif']
      .map((module) => `export * from '../../src/${module}';`)
      .join('');
    buildSync({
      stdin: { contents, resolveDir: __dirname },
      outfile: folder.path('bundle.js'),
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
      alias: { 'node:path': folder.path('win32.js') },
      external: ['ts-morph', '@vscode/tree-sitter-wasm', 'globby'],
    });
    windows = createRequire(__filename)(folder.path('bundle.js'));
  });

  // VS Code writes the drive letter in lower case, and git and shells in upper case.
  const audit = (text: string) =>
    windows.auditPlan(
      { text, origin: 'file', path: 'c:\\Users\\Ann\\Shop\\docs\\plan.md' },
      windows.createCodebase(caselessSource(ROOT)),
    );

  it('tells inside from outside, across letter case, slashes, drives and shares', () => {
    for (const path of [`${ROOT}\\src\\a.ts`, 'c:/users/ann/shop/src/a.ts', `${ROOT}\\docs\\..\\src\\a.ts`])
      assert.equal(windows.pathWithin(ROOT, path), 'src/a.ts', path);
    for (const path of [
      `${ROOT}ping\\a.ts`,
      `${ROOT}\\..\\a.ts`,
      'D:\\Users\\Ann\\Shop\\a.ts',
      '\\\\server\\share\\a.ts',
    ])
      assert.equal(windows.pathWithin(ROOT, path), undefined, path);
  });

  for (const path of [
    'src\\cart.ts',
    '.\\src\\pay_now.ts',
    'src\\\\cart.ts',
    `${ROOT}\\src\\cart.ts`,
    'c:/Users/Ann/Shop/src/cart.ts',
    '..\\src\\cart.ts',
  ]) {
    it(`finds ${path}, and misses the file beside it that is not there`, async () => {
      const gone = path.replace(/\w+\.ts/, 'gone.ts');
      const [found, missed] = [await audit(`Modify \`${path}\`.`), await audit(`Modify \`${gone}\`.`)];
      assert.deepEqual([alarmsIn(found), found.checked, missed.decision], [[], 1, 'reject']);
    });
  }

  it('cannot verify an edit on another drive', async () => {
    assert.deepEqual(alarmsIn(await audit('Modify `D:\\Other\\main.ts`.')), [
      'unsupported outside-workspace D:\\Other\\main.ts',
    ]);
  });

  it('gives SARIF a relative path with forward slashes', async () => {
    const { runs } = windows.sarifLog({ reports: [await audit('Modify `src\\gone.ts`.')], failures: [] }, ROOT);
    assert.equal(runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri, 'docs/plan.md');
  });
});

describe('on a disk that ignores letter case', () => {
  const alarms = async (text: string) =>
    alarmsIn(await auditPlan({ text, origin: 'inline' }, createCodebase(caselessSource('/shop'))));

  it('warns of a new file that would land on one in another case', async () => {
    assert.match((await alarms('Create `src/Cart.ts` with a `Coupon` type.')).join(), /^risky \S+ src\/Cart\.ts$/);
  });

  it('still reports a path in the wrong case, which would fail on Linux', async () => {
    for (const path of ['src/Cart.ts', 'Src/cart.ts'])
      assert.deepEqual(await alarms(`Modify \`${path}\`.`), [`missing file-not-found ${path}`]);
  });

  it('refuses two outputs whose names differ in case alone', async () => {
    const folder = scratchFolder({ ...CODE, 'plans.md': ENDEAVOR, 'plan.md': PLAN });
    const before = readdirSync(folder.root);
    const validated = await folder.cli([
      'validate',
      'plan.md',
      '--request',
      'Add coupons.',
      '--output',
      'out.md',
      '--snapshot',
      'OUT.md',
    ]);
    const sparred = await folder.cli([
      'spar',
      '--plan',
      'plan.md',
      '--log',
      'PLAN.md',
      '--start',
      'reuse',
      '--gate',
      'stop',
    ]);
    assert.match(validated.stdout, /cannot be the same file/);
    assert.deepEqual([sparred.status, readdirSync(folder.root)], [2, before]);
  });
});
