import { uniqueBy } from '../../base/collections';
import { codeSpan } from '../../base/markdown';
import type { GapCode } from '../../verify/gaps';
import type { Gap, VerifiedStep } from '../../verify/report';

/** What closes one gap. */
export interface GapTask {
  /** An imperative sentence of markdown, with no full stop. The same gap always gives the same one. */
  readonly sentence: string;
  readonly gap: Gap;
  readonly step: VerifiedStep;
}

/** The words before the gap's target, and those before its file. Any other gap is something to finish. */
const WORDS: Readonly<Partial<Record<GapCode, readonly [string, string]>>> = {
  'file-not-created': ['Create', 'in'],
  'file-not-changed': ['Modify', 'in'],
  'file-not-removed': ['Delete', 'in'],
  'declaration-absent': ['Add', 'to'],
  'declaration-not-changed': ['Change', 'in'],
  'declaration-not-removed': ['Remove', 'from'],
  'test-absent': ['Add the test', 'to'],
  'test-skipped': ['Enable the skipped test', 'in'],
  'function-hollow': ['Give a real body to', 'in'],
  'call-absent': ['Call', 'in'],
  'code-absent': ['Add the planned code for', 'to'],
  'ruled-out': ['Undo the work on', 'in'],
};

export function tasksFor(steps: readonly VerifiedStep[]): GapTask[] {
  const tasks = steps.flatMap((step) => step.gaps.map((gap) => ({ sentence: sentenceFor(gap), gap, step })));
  return uniqueBy(tasks, ({ sentence }) => sentence);
}

/** Only names and paths are quoted, in code spans, so no prose of a plan or a repository becomes an instruction. */
function sentenceFor({ code, target, place }: Gap): string {
  const [verb, preposition] = WORDS[code] ?? ['Finish', 'in'];
  if (!place) return `${verb} ${codeSpan(target)}`;
  return place.path.endsWith(target) || code.startsWith('file-')
    ? `${verb} ${codeSpan(code === 'file-not-removed' ? (place.from ?? place.path) : place.path)}`
    : `${verb} ${codeSpan(target)} ${preposition} ${codeSpan(place.path)}`;
}
