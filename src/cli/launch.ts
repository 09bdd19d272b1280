#!/usr/bin/env node
// Compiling the bundle is a large part of a cold audit, so the CLI loads it with the bytecode that the build saved.
// V8 ignores bytecode from another version of itself and compiles the source instead.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as v8 from 'node:v8';
import { Script } from 'node:vm';

const modules = new Map<string, { exports: unknown }>();

function load(specifier: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Node's own modules, which the bundle asks for by name
  if (!specifier.startsWith('./')) return require(specifier);
  const loaded = modules.get(specifier);
  if (loaded) return loaded.exports;
  // Optimising a grammar takes longer than parsing a few files with it, and the process would wait for that to exit.
  if (specifier.startsWith('./tree-sitter')) (load('node:v8') as typeof v8).setFlagsFromString('--liftoff-only');
  const module = { exports: {} };
  const filename = join(__dirname, specifier);
  const cachedData = existsSync(`${filename}.bytecode`) ? readFileSync(`${filename}.bytecode`) : undefined;
  const script = new Script(
    `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`,
    { filename, cachedData },
  );
  modules.set(specifier, module);
  script.runInThisContext()(module, module.exports, load, filename, __dirname);
  return module.exports;
}

load('./main.js');
