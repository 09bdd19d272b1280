import assert from 'node:assert/strict';
import { alarmsIn, check, codesOf, filesOf } from '../../support/check';
import { auditPlan } from '../../../src/audit/audit';
import { memoryCodebase } from '../../support/memory';

/** The packages that are held against a plan which creates one file. */
async function faults(path: string, code: string, project: string, steps = '') {
  const text = `${steps}\n\n- Create: \`${path}\`\n\n\`\`\`${path.split('.').at(-1)}\n${code}\n\`\`\`\n`;
  const report = await auditPlan({ text, origin: 'file', path: '/shop/plan.md' }, memoryCodebase(filesOf(project)));
  return alarmsIn(report).map((alarm) => alarm.replace(/^\w+ dependency-/, ''));
}

describe('dependencies', () => {
  const NPM = `
    //- package.json
    { "dependencies": { "zod": "4" }, "devDependencies": { "chai": "5", "@types/estree": "1" } }
    //- package-lock.json
    { "packages": { "node_modules/brought": {} } }
    //- src/old.ts
    import host from 'provided-by-host';`;
  const imports = (...names: string[]) => names.map((name) => `import '${name}';`).join('\n');

  it('knows npm’s manifests and lock files, and what the code imports already', async () =>
    assert.deepEqual(
      await faults('src/a.ts', imports('zod/mini', 'brought', 'provided-by-host', 'node:fs', '@time/span/parse'), NPM),
      ['not-found @time/span'],
    ));

  it('keeps development dependencies out of production code', async () => {
    assert.deepEqual(await faults('src/a.ts', imports('chai'), NPM), ['for-development chai']);
    assert.deepEqual(await faults('test/a.ts', imports('chai'), NPM), []);
    assert.deepEqual(await faults('src/a.ts', imports('chai'), NPM.replace('"chai"', '"esbuild": "1", "chai"')), []);
  });

  for (const step of ['Run `pnpm add -D span@2`.', 'Add `span` to `package.json`.', '```json\n"span": "^2"\n```'])
    it(`counts the step ${JSON.stringify(step)}`, async () => {
      assert.deepEqual(await faults('src/a.ts', imports('span', 'other'), NPM, step), ['not-found other']);
    });

  it('maps Python’s imports to distributions', async () =>
    assert.deepEqual(
      await faults(
        'shop/a.py',
        'import os, yaml, rest_framework, PIL.Image, starlette\nimport freezegun\nfrom linty.rules import all_rules',
        `
        //- pyproject.toml
        [project]
        dependencies = ["PyYAML>=6", "djangorestframework", "pillow", "fastapi"]
        [dependency-groups]
        dev = ["linty"]
        //- shop/__init__.py`,
      ),
      ['not-found freezegun', 'for-development linty'],
    ));

  it('holds a crate to its own manifest', async () =>
    assert.deepEqual(
      await faults(
        'till/src/a.rs',
        'use std::fs;\nuse serde_json::Value;\nuse regex::Regex;',
        `
        //- till/Cargo.toml
        package = { name = "till" }
        dependencies = { serde_json = "1" }
        //- till/src/lib.rs
        mod a;
        //- cart/Cargo.toml
        package = { name = "cart" }
        dependencies = { regex = "1" }`,
      ),
      ['not-found regex'],
    ));

  it('knows Go’s modules', async () =>
    assert.deepEqual(
      await faults(
        'a.go',
        'package shop\nimport (\n\t"fmt"\n\t"example.test/chi/v5/middleware"\n\t"example.test/uuid"\n)',
        `
        //- go.mod
        module example.test/shop
        require example.test/chi/v5 v5.0.0`,
      ),
      ['not-found example.test/uuid'],
    ));

  it('looks up a package that the prose takes to be there', async () => {
    const report = await check(`
      //- plan.md
      - Modify: ´src/cli.ts´

      Parse the flags with ´commander´, as the other commands do. Validate them with the existing ´zod´ dependency.
                            ^^^^^^^^^ missing dependency-not-found
      Print with ´render´, as the other commands do.
      //- package.json
      { "dependencies": { "zod": "4" } }
      //- src/cli.ts
      function render() {}
    `);
    assert.ok(codesOf(report).includes('dependency-found'));
  });
});
