import { isDistinctive } from '../base/identifiers';
import { type Declared, declaredIn } from '../codebase/declared';
import { nameOf } from '../codebase/file-tree';
import { isTestCode } from '../codebase/project/tests';
import type { FileState } from './work';

/** What a file is named after, be it code or its tests. */
export function subjectOf(path: string): string {
  return nameOf(path).replace(/^test_|(?:[._-](?:test|spec)s?|Tests?)?\.\w+$/g, '');
}

/** The names of these files, and of the declarations that came, went or changed in them. */
export function changedNames(files: readonly FileState[]): Set<string> {
  return new Set(
    files
      .filter(({ path }) => !isTestCode(path))
      .flatMap((file) => {
        const touched = (declared: readonly Declared[], lines: readonly { at: number }[]): string[] =>
          declared.filter(({ start, end }) => lines.some(({ at }) => start <= at && at < end)).map(({ name }) => name);
        const names = [
          ...touched(declaredIn(file.after), file.addedLines()),
          ...touched(declaredIn(file.before), file.removedLines()),
        ];
        return [
          subjectOf(file.path),
          subjectOf(file.from ?? file.path),
          ...names.filter((name) => isDistinctive(name) || /^[A-Z]/.test(name)),
        ];
      }),
  );
}
