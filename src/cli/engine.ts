// V8 is tuned for programs that run for minutes. A command is over before most of that effort pays.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** Node's own bytecode is refused under other flags, so what every audit needs is loaded before they change. */
const BUILT_IN = ['child_process', 'crypto', 'fs/promises', 'perf_hooks', 'timers/promises'];

const FLAGS = [
  // Compiles a pattern once, and not first for an interpreter.
  '--no-regexp-tier-up',
  // The optimiser otherwise takes as much processor time as the audit itself.
  '--no-turbo-inlining',
  '--interrupt-budget=400000',
  // Optimising a grammar takes longer than parsing a few files with it.
  '--liftoff-only',
  // What has been loaded is not compiled again, and is still there to be saved.
  '--no-flush-bytecode',
];

const LARGE_HEAP_BYTES = 150 * 2 ** 20;
const HEAP_CHECK_MS = 250;

/** Must come before any chunk is loaded: saved bytecode holds only under the flags that it was made with. */
export function tuneEngine(): void {
  for (const name of BUILT_IN) process.getBuiltinModule(name);
  setFlagsFromString(FLAGS.join(' '));
}

/** V8 lets a heap grow to four times what is in use. This holds a large one closer, and then calls `onChange`. */
export function restrainLargeHeap(onChange: () => void): void {
  const timer = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    clearInterval(timer);
    setFlagsFromString('--heap-growing-percent=15 --optimize-for-size');
    onChange();
  }, HEAP_CHECK_MS).unref();
}
