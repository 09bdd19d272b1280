import { printableLine } from '../base/printable';
import { groupBy } from '../base/collections';
import { listed, shorten } from '../base/words';
import { titleOf } from '../verify/prompt';
import type { Place, Verification, VerifiedStep } from '../verify/report';
import { type Paint, PLAIN } from './text';

const TITLE_LENGTH = 100;
const DIFFERENCES_SHOWN = 5;
const PATHS_SHOWN = 5;

/** Each step with its gaps and differences, then the unplanned changes. `name` stands for the plan in each `name:line`. */
export function verificationText(report: Verification, name: string, paint: Paint = PLAIN): string {
  const { decision, rationale, start, notes } = report;
  const plan = printableLine(name);
  const aside = (text: string): string => paint('aside', printableLine(text));
  const unplanned = [...report.unplanned, ...report.unplannedDeclarations].map(
    (change) =>
      `${printableLine(placeText(change))}: ${paint('unplanned', 'unplanned')}: ${printableLine(change.message)}`,
  );
  const setApart = [...groupBy(report.setApart, ({ reason }) => reason)].map(([reason, all]) =>
    aside(
      `  Set apart (${reason}): ${listed(
        all.map(({ path }) => path),
        PATHS_SHOWN,
      )}`,
    ),
  );
  const parts = [
    report.steps.flatMap((step) => stepLines(step, plan, paint)),
    [...unplanned, ...setApart],
    [
      `${plan}: ${paint(decision, decision)}: ${printableLine(rationale)}`,
      ...[start.message, ...notes].map((note) => aside(`  ${note}`)),
    ],
  ];
  return parts
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function stepLines(step: VerifiedStep, plan: string, paint: Paint): string[] {
  const { line, status, gaps, evidence } = step;
  const remark = step.filesOnly ? ' (only seen that its files changed)' : step.ticked && gaps.length ? ' (ticked)' : '';
  const differences = evidence.filter(({ kind }) => kind === 'differs');
  const more = differences.length - DIFFERENCES_SHOWN;
  const asides = [
    ...differences
      .slice(0, DIFFERENCES_SHOWN)
      .map((one) => `${plan}:${one.line}: ${one.message}${one.place?.line ? ` See ${placeText(one.place)}.` : ''}`),
    ...(more > 0 ? [`… and ${more} more that differ`] : []),
  ];
  return [
    `${plan}:${line}: ${paint(status, status.replace('-', ' '))}: ${printableLine(shorten(titleOf(step), TITLE_LENGTH))}${paint('aside', remark)}`,
    ...gaps.map(
      (gap) =>
        `    ${plan}:${gap.line}: ${paint('gap', 'gap')}: ${printableLine(gap.message)} ${paint('aside', `[${gap.code}]`)}`,
    ),
    ...asides.map((text) => paint('aside', `    ${printableLine(text)}`)),
  ];
}

function placeText({ path, line }: Place): string {
  return line ? `${path}:${line}` : path;
}
