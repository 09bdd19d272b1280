// Usage: npm run bench [-- PART...]. BENCH_RUNS sets how often each thing is timed.
import { cpus, loadavg } from 'node:os';
import { editor, editorMemory } from './editor';
import { glob } from './glob';
import { growth } from './growth';
import { jobs } from './jobs';
import { keystroke } from './keystroke';
import { RUNS } from './measure';
import { memory } from './memory';
import { scale } from './scale';
import { start } from './start';

const PARTS: Record<string, () => Promise<string>> = {
  start,
  jobs,
  keystroke,
  scale,
  glob,
  memory,
  growth,
  editor,
  'editor-memory': editorMemory,
};

async function run(names: string[]) {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);
  console.log(
    `Medians of ${RUNS} or more runs. Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]!.toFixed(1)}.`,
  );
  for (const name of names.length ? names : Object.keys(PARTS)) console.log(`\n${name}\n${await PARTS[name]!()}`);
}

run(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
