import { build, transform } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { trimTypeScript } from './scripts/trim-typescript.mjs';
import { writeVsixPages } from './scripts/vsix-pages.mjs';

const GRAMMARS = ['python', 'go', 'rust', 'java', 'c-sharp', 'cpp', 'ruby', 'php'];

const common = { bundle: true, minify: true, metafile: true, logLevel: 'warning', outdir: 'dist' };
const define = {
  'process.env.PLANPROOF_VERSION': JSON.stringify(JSON.parse(readFileSync('package.json', 'utf8')).version),
};
const node = { ...common, platform: 'node', target: 'node20.19', define };

const trimLibraries = {
  name: 'trim-libraries',
  setup(builder) {
    // Its local `require` would shadow the one that `import()` becomes.
    builder.onLoad({ filter: /tree-sitter\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/.*\bcreateRequire\b.*/g, ''),
    }));
    // Messages in fifty languages are half of zod.
    builder.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

function copyAssets() {
  const grammars = ['tree-sitter', ...GRAMMARS.map((grammar) => `tree-sitter-${grammar}`)];
  for (const name of grammars)
    cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${name}.wasm`, `dist/grammars/${name}.wasm`);
}

/**
 * esbuild would put two getters before each export, and so into every call from one chunk to another. Plain values
 * will do while no module assigns to an export after it has loaded.
 */
function withPlainExports(chunk) {
  return chunk.replace(/\bexport\s*\{([\w$,\s]*)\};\s*(?=$|\/\*!)/, (_, names) => {
    return `module.exports={${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};`;
  });
}

/**
 * The CLI, the extension and its worker share chunks, and each `import()` loads its own only when it runs.
 * esbuild splits only ES modules; they become CommonJS, which VS Code needs and Node starts sooner.
 */
async function buildHosts() {
  const { outputFiles, metafile } = await build({
    ...node,
    entryPoints: {
      main: 'src/cli/main.ts',
      extension: 'src/extension/activate.ts',
      worker: 'src/extension/worker/main.ts',
    },
    format: 'esm',
    splitting: true,
    write: false,
    mainFields: ['module', 'main'],
    external: ['vscode'],
    plugins: [trimLibraries, trimTypeScript],
    // Its ES build leaves out what is not used; the CommonJS one cannot.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
  });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const { code } = await transform(basename(path).startsWith('chunk-') ? withPlainExports(text) : text, {
        format: 'cjs',
        platform: 'node',
        minifyWhitespace: true,
        supported: { 'dynamic-import': false },
      });
      writeFileSync(path, code);
    }),
  );
  return { metafile };
}

/** The licences of the bundled libraries ask to travel with them. */
function writeNotices(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const libraries = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...libraries].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  writeFileSync('dist/THIRD-PARTY.txt', notices.join(`\n\n${'-'.repeat(80)}\n\n`));
}

/** Audits samples that take the usual paths, so that the CLI saves the bytecode of what ran. No package ships it. */
function saveBytecode() {
  // An audit remembers its plan in the user's folder, so this one gets a folder of its own.
  const home = '.cache/warm-up';
  rmSync(home, { recursive: true, force: true });
  for (const [plan, format] of [
    ['typescript', 'json'],
    ['languages', 'text'],
  ]) {
    const audit = [
      'dist/cli.js',
      'audit',
      `scripts/warm-up/${plan}.md`,
      '--root',
      'examples/shop',
      '--no-page',
      '--fail-on',
      'never',
      '--format',
      format,
    ];
    execFileSync(process.execPath, audit, {
      env: { ...process.env, PLANPROOF_BUILDING: '1', PLANPROOF_HOME: home },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
copyAssets();
const builds = await Promise.all([
  buildHosts(),
  build({ ...node, entryPoints: { cli: 'src/cli/launch.ts' } }),
  build({ ...common, entryPoints: { webview: 'webview/main.tsx' }, platform: 'browser', target: 'es2022' }),
  build({ ...common, entryPoints: { webview: 'webview/styles.css' }, loader: { '.ttf': 'file' } }),
]);
writeNotices(builds);
writeVsixPages();
saveBytecode();
