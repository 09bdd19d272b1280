import assert from 'node:assert/strict';
import type { Codebase } from '../../src/codebase/codebase';
import type { Problem } from '../../src/semantics/semantics';
import { openSemantics } from '../../src/semantics/typescript';
import { memoryCodebase } from './memory';

type Files = Record<string, string>;

export async function problemsIn(codebase: Codebase, file: string): Promise<readonly Problem[]> {
  const { problems, skipped } = await openSemantics(codebase).check([{ file, spans: [{ start: 0, end: Infinity }] }]);
  assert.deepEqual(skipped, []);
  return problems;
}

/** Each problem that is a fault by itself, as `kind name`. */
export function faultsOf(problems: readonly Problem[]): string[] {
  return problems
    .filter(({ kind }) => kind !== 'unresolved-member' && kind !== 'external-module')
    .map(({ kind, name }) => `${kind} ${name}`);
}

/** Tests code with `«sound¦faulty»` parts in it or in the files: silent with the first of each, and the faults with the second. */
export function twins(files: Files, path = 'src/use.ts') {
  return (title: string, code: string, expected: string[], more: Files = {}) =>
    it(title, async () => {
      const faults = async (side: string) => {
        const all = Object.entries({ ...files, ...more, [path]: code });
        const chosen = all.map(([name, text]) => [name, text.replace(/«([^¦»]*)¦([^»]*)»/g, side)]);
        return faultsOf(await problemsIn(memoryCodebase(Object.fromEntries(chosen)), path));
      };
      assert.deepEqual([await faults('$1'), await faults('$2')], [[], expected]);
    });
}
