import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { moduleAt, times } from './code';
import { discountOf, type Size, tasksOf } from './plan';

/**
 * Builds all tasks of a plan but the last, and commits nothing. Then it changes files that no task names, until about
 * `changedFiles` have changed.
 */
export function doWork(root: string, size: Size, changedFiles = 0) {
  function change(path: string, rewrite: (text: string) => string) {
    const file = join(root, path);
    if (existsSync(file)) writeFileSync(file, rewrite(readFileSync(file, 'utf8')));
  }
  const tasks = tasksOf(size).slice(0, -1);
  for (const { module } of tasks) {
    const { path, code } = discountOf(module);
    writeFileSync(join(root, path), `${code}\n`);
    const max = module.isPython ? 'max' : 'Math.max';
    change(module.path, (text) =>
      text.replace('net * (1', `${max}(0, net) * (1`).replace(/rows\.get\(\w+\)/, '$&.discounted'),
    );
  }
  // No task is on a module whose number ends in one of these.
  const others = times(Math.max(0, changedFiles - 2 * tasks.length), (index) =>
    moduleAt(10 * Math.floor(index / 4) + [0, 5, 6, 7][index % 4]!),
  );
  for (const { path, isPython, name, stem } of others) {
    const added = isPython ? `def count_${stem}():\n    return 1` : `export function count${name}() {\n  return 1;\n}`;
    change(path, (text) => `${text}\n${added}\n`);
  }
}
