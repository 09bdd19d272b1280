import { plural, shorten } from '../../base/words';
import { printableLine } from '../../base/printable';
import { ANSWER_LABELS, cite, COVERAGE_LABELS, SEVERITIES } from '../labels';
import type { Validation } from '../result';
import { closingLines, findingText } from './report-text';

/** The open questions, each with its steps and its proposal. Those that have none come last, next to the prompt. */
export function questionLines({ questions, steps }: Validation): string[] {
  const titles = new Map(steps.map(({ line, title }) => [line, title]));
  return questions
    .toSorted((a, b) => Number(!a.proposed) - Number(!b.proposed))
    .flatMap(({ key, topic, prompt, detail, steps: lines = [], proposed }) => [
      `${key}  ${prompt}`,
      ...lines.map((line) => `    Line ${line}: ${shorten(titles.get(line) ?? '', 100)}`),
      `    ${detail}`,
      `    ${proposed ? `Proposed: ${proposed} (${ANSWER_LABELS[topic][proposed]})` : 'No proposal: it needs an answer.'}`,
    ]);
}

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
    questionLines(validation),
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
