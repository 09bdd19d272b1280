import type { GapCode } from './gaps';

/** What each kind of gap, and of unplanned work, means. */
export const WORK_MEANINGS: Readonly<Record<GapCode | 'unplanned-change' | 'unplanned-declaration', string>> = {
  'file-not-created': 'A planned file is not there, and no other file took its place.',
  'file-not-changed': 'A file that a step changes is as it was at the start, or is gone.',
  'file-not-removed': 'A file that a step deletes or moves is still there.',
  'declaration-absent': 'A planned function, type, field or constant is not there, and nothing like it was added.',
  'declaration-not-changed': 'A function that a step changes is as it was.',
  'declaration-not-removed': 'A declaration that a step removes or renames is still there.',
  'test-absent': 'A planned test is not there, reworded or as a row of a table either.',
  'test-skipped': 'A planned test is skipped, and the plan does not skip it.',
  'function-unfinished':
    'A planned function has a new `TODO`, or a new function in a planned file only says "not implemented".',
  'function-hollow':
    'A function is empty or returns a constant where the plan gives real code, or does nothing where the plan only names it.',
  'call-absent': 'The plan asks for a call that nothing makes.',
  'code-absent': 'The lines that a block adds to a file are not there, and neither are its names.',
  'ruled-out': 'A file changed that the plan says not to touch.',
  'unplanned-change': 'A file changed that no step accounts for.',
  'unplanned-declaration': 'A planned file has a new declaration that no step accounts for.',
};
