import { build, transform } from 'esbuild';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const GRAMMARS = ['python', 'go', 'rust', 'java', 'c-sharp', 'cpp', 'ruby', 'php'];
/** Saved bytecode covers every function of a chunk up to this size, and only the outermost ones of a larger chunk. */
const COMPILED_WHOLE = 400_000;

const common = { bundle: true, minify: true, logLevel: 'warning', outdir: 'dist' };
const node = { ...common, platform: 'node', target: 'node20.19' };

const trimLibraries = {
  name: 'trim-libraries',
  setup(builder) {
    // Its local `require` would shadow the one that `import()` becomes.
    builder.onLoad({ filter: /tree-sitter\.js$/ }, ({ path }) => ({ contents: readFileSync(path, 'utf8').replace(/.*\bcreateRequire\b.*/g, '') }));
    // Messages in fifty languages are half of zod.
    builder.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export { default as en } from './en.js';" }));
  },
};

function copyAssets() {
  const grammars = ['tree-sitter', ...GRAMMARS.map((grammar) => `tree-sitter-${grammar}`)];
  for (const name of grammars) cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${name}.wasm`, `dist/grammars/${name}.wasm`);
  for (const file of ['codicon.css', 'codicon.ttf']) cpSync(`node_modules/@vscode/codicons/dist/${file}`, `dist/${file}`);
}

/**
 * The CLI, the extension and its worker share chunks, and each `import()` loads its own only when it runs.
 * esbuild splits only ES modules; they become CommonJS, which VS Code needs and Node starts sooner.
 */
async function buildHosts() {
  const { outputFiles } = await build({
    ...node,
    entryPoints: { main: 'src/cli/main.ts', extension: 'src/extension/activate.ts', worker: 'src/extension/worker/main.ts' },
    format: 'esm',
    splitting: true,
    write: false,
    mainFields: ['module', 'main'],
    external: ['vscode'],
    plugins: [trimLibraries],
    // Its ES build leaves out what is not used; the CommonJS one cannot.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    define: { 'process.env.PLANPROOF_VERSION': JSON.stringify(JSON.parse(readFileSync('package.json', 'utf8')).version) },
  });
  return Promise.all(outputFiles.map(async ({ path, text }) => {
    const { code } = await transform(text, { format: 'cjs', platform: 'node', minifyWhitespace: true, supported: { 'dynamic-import': false } });
    writeFileSync(path, code);
    return { path, code };
  }));
}

/** For src/cli/launch.ts, which wraps a chunk in the same way. */
function saveBytecode({ path, code }) {
  setFlagsFromString(code.length <= COMPILED_WHOLE ? '--no-lazy' : '--lazy');
  const script = new Script(`(function(module,exports,require,__filename,__dirname){${code}\n})`);
  setFlagsFromString('--lazy');
  writeFileSync(`${path}.bytecode`, script.createCachedData());
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
copyAssets();
const [chunks] = await Promise.all([
  buildHosts(),
  build({ ...node, entryPoints: { cli: 'src/cli/launch.ts' } }),
  build({ ...common, entryPoints: { webview: 'webview/main.tsx' }, platform: 'browser', target: 'es2022' }),
]);
chunks.forEach(saveBytecode);
