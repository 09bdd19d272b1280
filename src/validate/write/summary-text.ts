import { plural, shorten } from '../../base/words';
import { printableLine } from '../../base/printable';
import { cite, COVERAGE_LABELS, SEVERITIES } from '../labels';
import type { Validation } from '../result';
import { closingLines, findingText } from './report-text';

/** For a terminal or an agent: what is wrong and what is open, then the closing lines. `howToAnswer` is in the host's own terms. */
export function summaryText(validation: Validation, howToAnswer: string): string {
  const { requirements, findings, questions, notes } = validation;
  const covered = requirements.filter(({ coverage }) => coverage === 'covered');
  const paragraphs = [
    requirements.length
      ? [
          `${covered.length} of ${plural(requirements.length, 'requirement')} covered by ${plural(validation.steps.length, 'step')}.`,
        ]
      : [],
    requirements.length <= 12
      ? requirements.map(
          (trace) => `  ${COVERAGE_LABELS[trace.coverage].padEnd(8)} ${cite(trace)} ${shorten(trace.text, 100)}`,
        )
      : [],
    SEVERITIES.slice(0, 2)
      .flatMap((severity) => findings.filter((finding) => finding.severity === severity))
      .map((finding) => `${finding.severity}${finding.line ? `, line ${finding.line}` : ''}: ${findingText(finding)}`),
    questions.flatMap(({ key, prompt, detail }) => [
      `${key}  ${prompt}`,
      ...detail.split('\n').map((line) => `    ${line}`),
    ]),
    questions.length ? [howToAnswer] : [],
    [
      ...validation.context.flatMap(({ file, reason }) => (reason ? `${file} was not read: ${reason}.` : [])),
      ...notes,
    ].map((note) => `note: ${note}`),
    closingLines(validation),
  ];
  return paragraphs
    .filter((lines) => lines.length)
    .map((lines) => lines.map(printableLine).join('\n'))
    .join('\n\n');
}
