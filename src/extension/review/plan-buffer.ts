import { diffLines } from 'diff';
import { leadsOutside, pathWithin } from '../../base/paths';
import { changedMeanwhile } from '../../base/safe-write';
import type { TextEdit } from '../../base/text-edit';
import { withNewlines } from '../../base/text-file';
import { type PlanDocument, planOnDisk } from '../../review/plan-document';
import { openedDocument, unsavedText } from '../basis';
import { editDocument } from '../documents';

const DIFF_TIME_MS = 500;

/** The plan as the editor has it. A revision is one step of its undo history, and is saved unless the person has unsaved changes there. */
export function planInEditor(path: string, root: string): PlanDocument {
  const disk = planOnDisk(path, root);
  const read = async (): Promise<string> => withNewlines(unsavedText(path) ?? (await disk.read()));
  return {
    read,
    async replace(expected, text) {
      const leaves = pathWithin(root, path) !== undefined && (await leadsOutside(root, path));
      if ((await read()) !== expected) throw changedMeanwhile(path);
      const document = openedDocument(path);
      const isCurrent = document && withNewlines(document.getText()) === expected;
      if (document?.isDirty && !isCurrent) throw changedMeanwhile(path);
      // A buffer that lags behind the disk catches up by itself, and the write to disk refuses a link that leaves the workspace.
      if (!isCurrent || leaves) return disk.replace(expected, text);
      const { isDirty, version } = document;
      await editDocument(document, version, lineEdits(expected, text));
      if (!isDirty) await document.save();
    },
    async save() {
      if (openedDocument(path)?.isDirty) await openedDocument(path)?.save();
    },
  };
}

/** Only the lines that differ, so that the cursor and folds stay where they are. */
function lineEdits(before: string, after: string): TextEdit[] {
  const whole = [
    { removed: true, added: false, value: before, count: before.split('\n').length },
    { removed: false, added: true, value: after, count: 0 },
  ];
  let line = 1;
  return (diffLines(before, after, { timeout: DIFF_TIME_MS }) ?? whole).flatMap(({ added, removed, value, count }) => {
    const start = { line, column: 1 };
    if (!added) line += count;
    return added || removed ? [{ range: { start, end: { line, column: 1 } }, newText: added ? value : '' }] : [];
  });
}
