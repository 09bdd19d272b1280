import type { Edit } from '../../plan/edit';
import type { Plan } from '../../plan/plan';
import { type Draft, NOT_CHECKED } from '../checks/check';

/** Whether the dry run could have something to say of it. That something is created or edited is settled by a look-up. */
function awaitsDryRun(edit: Edit): boolean {
  if (edit.item.done) return false;
  if (edit.subject === 'code' || edit.kind === 'delete' || edit.kind === 'rename') return true;
  return edit.subject === 'symbol' && edit.parameters !== undefined;
}

export function needsDryRun({ edits }: Plan): boolean {
  return edits.some(awaitsDryRun);
}

/** The findings of an audit that left the dry run out. An item that waits for it keeps its alarms, and is not checked. */
export function beforeDryRun({ edits }: Plan, drafts: readonly Draft[]): Draft[] {
  const waiting = new Set(edits.filter(awaitsDryRun).map(({ item }) => item));
  return [
    ...drafts.filter(({ item, classification }) => classification !== 'correct' || !waiting.has(item)),
    ...[...waiting].map((item): Draft => ({
      item,
      at: { start: item.start, end: item.start },
      target: '',
      code: NOT_CHECKED,
      classification: 'correct',
      summary: 'not checked yet',
      message: 'This is not checked yet: the dry run is under way.',
      evidence: [],
    })),
  ];
}
