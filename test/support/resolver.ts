import assert from 'node:assert/strict';
import { languageOf } from '../../src/base/languages';
import { openSemantics } from '../../src/semantics/resolver';
import type { Problem } from '../../src/semantics/semantics';
import { filesOf } from './check';
import { memoryCodebase } from './memory';

const CHOICE = /«([^«»¦]*)¦([^«»¦]*)»/g;

/** The semantics of a fixture (see `filesOf`), in the language of its first file. */
export function semanticsOf(fixture: string) {
  const files = filesOf(fixture);
  const file = Object.keys(files)[0]!;
  const codebase = memoryCodebase(files);
  const semantics = openSemantics(codebase, languageOf(file)!);
  /** The declaration whose name is the first `name` in a file. */
  const definition = (path: string, name: string) => ({ name, file: path, at: files[path]!.search(`\\b${name}\\b`) });
  return { files, file, codebase, semantics, definition };
}

/** Every problem of a fixture's first file. */
export async function problemsIn(fixture: string) {
  const { files, file, semantics } = semanticsOf(fixture);
  const { problems, skipped } = await semantics.check([{ file, spans: [{ start: 0, end: files[file]!.length }] }]);
  assert.deepEqual(skipped, []);
  return problems;
}

export function faultsOf(problems: readonly Problem[]) {
  return problems
    .filter(({ kind }) => kind !== 'unresolved-member' && kind !== 'external-module')
    .map(({ kind, name }) => `${kind} ${name}`);
}

/** `«sound¦faulty»` marks where two twins differ. The sound one must have no fault, and the other exactly these. */
export async function twins(fixture: string, ...expected: string[]) {
  assert.notEqual(expected.length, 0);
  assert.deepEqual(faultsOf(await problemsIn(fixture.replace(CHOICE, '$1'))), [], 'the sound twin');
  const problems = await problemsIn(fixture.replace(CHOICE, '$2'));
  assert.deepEqual(faultsOf(problems), expected);
  return problems;
}
