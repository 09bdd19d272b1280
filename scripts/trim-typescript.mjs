// Loading is most of what a dry run of TypeScript costs, so the bundle gets only the parts of ts-morph that are used.
import { transform } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

const require = createRequire(import.meta.url);
const COMPILER = require.resolve('@ts-morph/common/dist/typescript.js');
const EXPORT_TABLE = /^var (\w+) = \{\};\n__export\(\1, (\{\n[^]*?\n\})\);/gm;

/** What the source takes from `ts`, and through `compiler` from its internals. */
function usedNames() {
  const texts = readdirSync('src', { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => readFileSync(`src/${path}`, 'utf8'))
    .filter((text) => /from '(?:ts-morph|.*\/internals)'/.test(text));
  return new Set(
    texts.flatMap((text) => Array.from(text.matchAll(/\b(?:ts|compiler)\s*\.(\w+)/g), ([, name]) => name)),
  );
}

/** The compiler as an ES module, in which esbuild can tell what nothing reaches: the editor's services and the server. */
function compilerModule() {
  const text = readFileSync(COMPILER, 'utf8');
  const [start, end] = [text.indexOf('// src/typescript/typescript.ts'), text.indexOf('// src/server/')];
  const [table] = text.matchAll(EXPORT_TABLE);
  if (start < 0 || end < 0 || !table) throw new Error(`${COMPILER} is laid out in a new way.`);
  const used = usedNames();
  const exported = [...table[2].matchAll(/(\w+): \(\) => (\w+)/g)].filter(([, name]) => used.has(name));
  const body = text
    .slice(text.indexOf('// src/compiler/', start), end)
    .replace(EXPORT_TABLE, 'var $1 = /* @__PURE__ */ namespaceOf($2);')
    .replace(/^register(?:CodeFix|Refactor)\([^]*?^\}\);$/gm, '');
  return `${body}
    function namespaceOf(getters) {
      return Object.defineProperties({}, Object.fromEntries(Object.entries(getters).map(([name, get]) => [name, { get }])));
    }
    export const ts = { ${exported.map(([, name, local]) => `${name}: ${local}`).join(', ')} };`;
}

/** Runs a module now, and gives one that holds only the values that it exports. */
async function precomputed(path) {
  const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'ts', format: 'cjs' });
  const module = { exports: {} };
  compileFunction(code, ['module', 'require'])(module, require);
  return Object.entries(module.exports)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join('\n');
}

export const trimTypeScript = {
  name: 'trim-typescript',
  setup(builder) {
    builder.onResolve({ filter: /^ts-morph$/ }, () => ({ path: COMPILER }));
    builder.onLoad({ filter: /ts-morph.common.dist.typescript\.js$/ }, () => ({ contents: compilerModule() }));
    builder.onLoad({ filter: /typescript.project.standard-library\.ts$/ }, async ({ path }) => ({
      contents: await precomputed(path),
    }));
  },
};
