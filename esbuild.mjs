import { build } from 'esbuild';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';

const GRAMMARS = ['python', 'go', 'rust', 'java', 'c-sharp', 'cpp', 'ruby', 'php'];
const TREE_SITTER = 'node_modules/@vscode/tree-sitter-wasm/wasm';

/** Large libraries get a file each, read when first needed and shared by the CLI and the extension. */
const LIBRARIES = [
  'ts-morph', '@vscode/tree-sitter-wasm', 'ai', '@ai-sdk/anthropic', '@ai-sdk/openai-compatible', '@inquirer/prompts', 'globby', 'execa',
];
const fileOf = (library) => `lib-${library.replace(/^@/, '').replace('/', '-')}`;

const separateLibraries = {
  name: 'separate-libraries',
  setup(builder) {
    builder.onResolve({ filter: new RegExp(`^(${LIBRARIES.join('|')})$`) }, ({ path }) => ({ path: `./${fileOf(path)}.js`, external: true }));
  },
};

const common = { bundle: true, minify: true, logLevel: 'warning', outdir: 'dist' };
const node = { ...common, platform: 'node', target: 'node20.19', mainFields: ['module', 'main'], supported: { 'dynamic-import': false } };
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

mkdirSync('dist/grammars', { recursive: true });
rmSync('dist/grammars', { recursive: true });
for (const name of ['tree-sitter', ...GRAMMARS.map((grammar) => `tree-sitter-${grammar}`)]) {
  cpSync(`${TREE_SITTER}/${name}.wasm`, `dist/grammars/${name}.wasm`);
}
for (const file of ['codicon.css', 'codicon.ttf']) cpSync(`node_modules/@vscode/codicons/dist/${file}`, `dist/${file}`);
const stale = LIBRARIES.filter((library) => !existsSync(`dist/${fileOf(library)}.js`));
await Promise.all([
  build({ ...node, entryPoints: Object.fromEntries(stale.map((library) => [fileOf(library), library])) }),
  build({
    ...node,
    entryPoints: present({ cli: 'src/cli/main.ts', extension: 'src/extension/activate.ts', worker: 'src/extension/worker/main.ts' }),
    external: ['vscode'],
    plugins: [separateLibraries],
    define: { 'process.env.PLANPROOF_VERSION': JSON.stringify(JSON.parse(readFileSync('package.json', 'utf8')).version) },
  }),
  build({ ...common, entryPoints: present({ webview: 'webview/main.tsx' }), platform: 'browser', target: 'es2022' }),
]);
