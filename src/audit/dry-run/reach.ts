import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { endsWithPath, folderOf, isTestFile } from '../../codebase/file-tree';
import { readCode } from '../../codebase/lexical';
import { taskOf } from '../../plan/steps';
import { type Case, isCalled } from './case';

/** Whether the plan declares a test's helper only in other tasks, none of which touches this file or, in Go, its package. */
export function isShownOutOfReach(one: Case): boolean {
  const { context, run } = one;
  const { name, file, placement } = one.problem;
  if (!isTestFile(file) || !placement.isFileSure || !isCalled(one) || !isDistinctive(name)) return false;
  const own = taskOf(context.plan, placement.edit.item);
  if (!own?.items.every(({ shape, text }) => shape === 'code' || !text.includes(name))) return false;
  const language = languageOf(file);
  // A path may be given in short, and a bare name tells no folder.
  const isInReach = (path: string): boolean =>
    endsWithPath(file, path) ||
    (language === 'go' && languageOf(path) === 'go' && `/${folderOf(file)}`.endsWith(`/${folderOf(path)}`));
  const declarers = [...run.overlay.outcomes].filter(
    ([{ item }]) => item.text.includes(name) && readCode(item.text, language).declarationOf(name) !== undefined,
  );
  return (
    declarers.length > 0 &&
    declarers.every(
      ([edit, { file: home }]) =>
        home !== undefined &&
        taskOf(context.plan, edit.item) !== own &&
        edit.files.some(({ reference }) => isTestFile(reference.path)) &&
        // Outside Go, what is not in a test's own file may be imported.
        (language === 'go' || (isTestFile(home) && language === 'typescript' && !/\bexport\b/.test(edit.item.text))) &&
        ![home, ...edit.files.map(({ reference }) => reference.path)].some(isInReach),
    )
  );
}
