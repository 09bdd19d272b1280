#!/usr/bin/env node
// Compiling the bundle is a large part of a cold audit, so the CLI loads its chunks with saved bytecode.
import { readFileSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { causeOf } from '../base/errors';
import { isBuilding, isBuiltForThisNode, readBytecode, saveBytecode } from './bytecode';
import { restrainLargeHeap, tuneEngine } from './engine';

interface Chunk {
  readonly source: Buffer;
  readonly script: Script;
  readonly module: { exports: unknown };
}

const STDERR = 2;
const [command, action] = process.argv.slice(2);
const isHook = command === 'hook' && action === 'run';
/** Status 1 means reject, except to an agent, which takes 2 from a hook as a denial. */
const CRASHED = isHook ? 1 : 2;

const chunks = new Map<string, Chunk>();
// Bytecode holds the functions that have run, so it is saved after the work that has to be fast.
let maySave = isBuilding || (!isBuiltForThisNode && (command === 'audit' || isHook));

function load(specifier: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Node's own modules, which the bundle asks for by name
  if (!specifier.startsWith('./')) return require(specifier);
  const name = basename(specifier);
  const loaded = chunks.get(name);
  if (loaded) return loaded.module.exports;
  const path = join(__dirname, name);
  const source = readFileSync(path);
  // Bytecode keeps its script's name, which is therefore no path.
  const script = new Script(`(function(module,exports,require,__filename,__dirname){${source.toString()}\n})`, {
    filename: name,
    cachedData: readBytecode(name, source),
  });
  const module = { exports: {} };
  chunks.set(name, { source, script, module });
  script.runInThisContext()(module, module.exports, load, path, __dirname);
  return module.exports;
}

function save(): void {
  const isLacking = [...chunks.values()].some(({ script }) => script.cachedDataRejected !== false);
  if (maySave && (isLacking || isBuilding))
    saveBytecode(
      [...chunks].map(([chunk, { source, script }]) => ({ chunk, source, bytecode: () => script.createCachedData() })),
    );
}

process.on('uncaughtException', (error) => {
  try {
    writeSync(STDERR, `planproof: Unexpected error: ${causeOf(error)}\n`);
  } finally {
    process.exit(CRASHED);
  }
});
process.once('beforeExit', () => {
  save();
  // All is written by now. Left to itself, Node would first take its heap apart.
  process.exit();
});
tuneEngine();
// Bytecode that is made under other flags is of no use to the next start.
restrainLargeHeap(() => (maySave = false));
load('./main.js');
