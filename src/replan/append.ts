import { PlanproofError } from '../base/errors';
import { applyEdits } from '../base/text-edit';
import { amendmentLines, type Amendment, revisionEdit } from './amendment';
import type { Insertion } from './amendment';
import { closes } from './boxes';
import { type Draft, renderPhase } from './draft';
import { inserted, refuseOpenFence } from './insert';
import type { LayerMap } from './layers';
import { lintPhases } from './lint';
import { type Phase, readSpec, type Section, type Spec } from './spec';

export interface NewPhase extends Draft {
  readonly id: string;
  /** Its heading's line in the new SPEC. */
  readonly line: number;
  readonly record: string;
}

export interface Appended {
  readonly text: string;
  readonly phases: readonly NewPhase[];
  /** Earlier phases that the lint blocks in the new SPEC. They are left as they are. */
  readonly blocked: readonly string[];
}

/** The closing phase that new work goes before: the final one, if none of it has run. Without one, a fresh one is needed. */
export function pendingHardening({ phases }: Spec): Phase | undefined {
  const isPending = (phase: Phase | undefined): phase is Phase =>
    phase !== undefined && closes(phase) && !phase.tasks.some((task) => task.ticked);
  const [before, last] = [phases.at(-2), phases.at(-1)];
  if (!isPending(last)) return undefined;
  if (last.layer !== 'close-out' || !before || !closes(before)) return last;
  return isPending(before) ? before : undefined;
}

/**
 * The SPEC with the drafts as its next phases. Nothing is taken away or changed but the value of `artifactRevisionId`.
 * Fails with the code `cannot-append` unless the result reads back as the earlier phases and the new ones, and the new ones pass the lint.
 */
export function appendPhases(
  text: string,
  drafts: readonly Draft[],
  amendment: Omit<Amendment, 'change'>,
  layers: LayerMap,
): Appended {
  const spec = readSpec(text);
  const lines = text.split(/\r\n?|\n/);
  const hardening = pendingHardening(spec);
  const last: Section | undefined = spec.phases.at(-1) ?? spec.phasesSection;
  if (!last)
    throw new PlanproofError('cannot-append', 'The SPEC has no "## Phases" heading. Add one where the phases belong.');
  const level = (hardening ?? spec.phases.at(-1))?.level ?? Math.min(6, last.level + 1);
  const first = highestNumber(spec, text) + 1;
  const rendered = drafts.map((draft, index) => renderPhase(draft, first + index, level));
  const lints = lintPhases(readSpec(rendered.flat().join('\n')).phases, layers);
  const records = lints.map(({ record }) => record);

  const { lintSection } = spec;
  const hasOwnLintSection =
    lintSection && !spec.phases.some((phase) => phase.line <= lintSection.endLine && lintSection.line <= phase.endLine);
  const phaseLines = rendered.flatMap((phase, index) => [
    '',
    ...phase,
    ...(hasOwnLintSection ? [] : ['', records[index] ?? '']),
  ]);
  const insertions: Insertion[] = [];
  if (hasOwnLintSection) {
    const after = lastWritten(lines, lintSection.endLine);
    insertions.push({
      after,
      lines: [...(/^\s*[-*+] /.test(lines[after - 1] ?? '') ? [] : ['']), ...records.map((record) => `- ${record}`)],
    });
  }
  const phasesAfter = lastWritten(lines, hardening ? hardening.line - 1 : last.endLine);
  refuseOpenFence(lines, phasesAfter, 'SPEC');
  insertions.push({ after: phasesAfter, lines: phaseLines });
  const added = drafts.map(
    ({ finding }, index) => `P${first + index} (${finding ? `finding ${finding}` : 'hardening'})`,
  );
  insertions.push(
    amendmentLines(text, spec, { ...amendment, change: `Added ${added.join(', ')}.` }, (line) =>
      lastWritten(lines, line),
    ),
  );

  const result = inserted(applyEdits(text, revisionEdit(lines, spec, amendment.revision)), insertions);
  return { text: result, ...readBack(spec, result, drafts, first, layers) };
}

/** A phase that was taken out still has its number in a lint record. */
function highestNumber({ phases }: Spec, text: string): number {
  const recorded = Array.from(text.matchAll(/fingerprint\s{1,9}`?P(\d{1,9}):|^#{1,6} P(\d{1,9}) [—–-]/gm), (match) =>
    Number(match[1] ?? match[2]),
  );
  return [...phases.map((phase) => phase.number), ...recorded].reduce((a, b) => Math.max(a, b), 0);
}

/** The last line up to `line` that is neither blank nor a rule between sections. */
function lastWritten(lines: readonly string[], line: number): number {
  const isBlank = (at: number): boolean => !lines[at - 1]?.trim();
  let at = line;
  while (at > 0 && (isBlank(at) || (/^(?:-{3,}|\*{3,}|_{3,})$/.test(lines[at - 1]?.trim() ?? '') && isBlank(at - 1))))
    at--;
  return at;
}

function readBack(
  before: Spec,
  text: string,
  drafts: readonly Draft[],
  first: number,
  layers: LayerMap,
): Omit<Appended, 'text'> {
  const { phases, amendmentsSection } = readSpec(text);
  const lints = lintPhases(phases, layers);
  const start = phases.findIndex((phase) => phase.number === first);
  const outline = (list: readonly Phase[]): string =>
    JSON.stringify(list.map(({ id, title, tasks }) => [id, title, tasks.map((task) => task.text)]));
  const added = lints.slice(start, start + drafts.length);
  if (start < 0 || !amendmentsSection || outline(phases.toSpliced(start, drafts.length)) !== outline(before.phases)) {
    throw new PlanproofError(
      'cannot-append',
      'New phases would not be read as such in this SPEC. Look for a code block or comment that is never closed.',
    );
  }
  const failed = added.find(({ problems }) => problems.length);
  if (failed)
    throw new PlanproofError('cannot-append', `${failed.phase} would not pass in this SPEC. ${failed.record}`);
  return {
    phases: drafts.map((draft, index) => ({
      ...draft,
      id: `P${first + index}`,
      line: added[index]?.line ?? 1,
      record: added[index]?.record ?? '',
    })),
    blocked: lints.filter(({ problems }) => problems.length).map(({ phase }) => phase),
  };
}
