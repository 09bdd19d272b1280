import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openCodebase } from '../../src/codebase/codebase';
import { memoryCodebase } from '../support/memory';
import { faultsOf, problemsIn, twins } from '../support/typescript';

const TAX = 'export const rate = 1;';

describe("TypeScript's modules", () => {
  const resolves = twins({ 'app/src/tax.ts': TAX }, 'app/src/use.ts');
  const paths = (target: string) => `{ /* aliases */ "compilerOptions": { "paths": { "@app/*": ["${target}"] } }, }`;
  const USE = `import { «rate¦rates» } from '@app/tax'; import '@app/«tax¦vat»';`;
  const FAULTS = ['not-exported rates', 'unknown-module @app/vat'];

  resolves('through paths that a config inherits', USE, FAULTS, {
    'app/tsconfig.json': '{ "extends": "../base" }',
    'base.json': paths('./app/src/*'),
  });
  resolves('through a config that is referred to', USE, FAULTS, {
    'app/tsconfig.json': '{ "references": [{ "path": "./tsconfig.app.json" }] }',
    'app/tsconfig.app.json': paths('./src/*'),
  });
  resolves('from a base folder, a component too', `import 'src/«A¦B».vue';`, ['unknown-module src/B.vue'], {
    'app/tsconfig.json': '{ "compilerOptions": { "baseUrl": "." } }',
    'app/src/A.vue': '',
  });
  resolves('through a jsconfig.json', USE, FAULTS, { 'app/jsconfig.json': paths('./src/*') });
  resolves(
    "through a framework's alias whose config is generated",
    `import { «rate¦rates» } from '$lib/vat'; import '$app/stores';`,
    ['not-exported rates'],
    {
      'app/package.json': '{}',
      'app/tsconfig.json': '{ "extends": "./.svelte-kit/tsconfig.json" }',
      'app/src/lib/vat.ts': TAX,
    },
  );
  resolves(
    'to the source of a workspace package that is not built',
    `import { «rate¦rates» } from '@shop/core'; import { «rate¦ratio» } from '@shop/core/tax/vat'; import '@shop/core/tax/«vat¦gst»';`,
    ['not-exported rates', 'not-exported ratio', 'unknown-module @shop/core/tax/gst'],
    {
      'core/package.json': JSON.stringify({
        name: '@shop/core',
        exports: { '.': { types: './dist/main.d.ts' }, './*': './dist/*.js' },
      }),
      'core/src/main.ts': TAX,
      'core/src/tax/vat.ts': TAX,
    },
  );

  it('names a package, and no module of Node', async () => {
    const problems = await problemsIn(
      memoryCodebase({ 'a.ts': `import 'fs'; import 'node:test'; import 'left-pad/x';` }),
      'a.ts',
    );
    assert.deepEqual(
      problems.map(({ kind, name }) => `${kind} ${name}`),
      ['external-module left-pad/x'],
    );
  });

  describe('in node_modules', () => {
    let folder: string;
    beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'planproof-'))));
    afterEach(() => rmSync(folder, { recursive: true, force: true }));

    async function faultsWith(store: string, more: Record<string, string> = {}) {
      const files = {
        [`${store}/package.json`]: '{ "name": "span", "types": "main.d.ts" }',
        [`${store}/main.d.ts`]: 'export interface Span { days: number }\nexport function span(text: string): Span;',
        'root/a.ts': `import { span, spam } from 'span'; span().weeks;`,
        ...more,
      };
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      mkdirSync(join(folder, 'root/node_modules'), { recursive: true });
      symlinkSync(join(folder, store), join(folder, 'root/node_modules/span'), 'junction');
      return faultsOf(await problemsIn(openCodebase(join(folder, 'root')), 'a.ts'));
    }
    const STORE = 'root/node_modules/.pnpm/span@1/node_modules/span';

    it("reads declarations through pnpm's links", async () => {
      assert.deepEqual(await faultsWith(STORE), ['not-exported spam', 'argument-count span', 'unknown-member weeks']);
    });

    it("takes a member that other code uses for a plug-in's", async () => {
      assert.deepEqual(await faultsWith(STORE, { 'root/b.ts': 'a.weeks;' }), [
        'not-exported spam',
        'argument-count span',
      ]);
    });

    it('follows no link out of the root', async () => {
      assert.deepEqual(await faultsWith('elsewhere/node_modules/span'), []);
    });
  });
});
