import type * as vscode from 'vscode';
import { plural, shorten } from '../../base/words';
import { STEP_LOOKS, stepLabel, verificationLook } from '../../report/verification-looks';
import { GAPS } from '../../verify/gaps';
import { progressOf } from '../../verify/progress';
import type { Verification, VerifiedStep } from '../../verify/report';
import { asPlainText } from '../feedback';
import { type JobLens, marked } from '../job-lenses';

const TARGET_LENGTH = 50;

/** The progress on the first line, and each step's status on its own. */
export function progressLenses(report: Verification, uri: vscode.Uri): JobLens[] {
  const { steps, counts, rationale } = report;
  const gaps = steps.flatMap((step) => step.gaps).length;
  const sums = [progressOf(report), counts.unchecked && `${counts.unchecked} not checked`, gaps && plural(gaps, 'gap')];
  const command = 'planproof.showWork';
  return [
    {
      title: marked(verificationLook(report).icon, sums.filter(Boolean).join(' · ')),
      tooltip: rationale,
      command,
      arguments: [uri],
    },
    ...steps.map((step) => ({
      step: { line: step.line, isProblem: step.gaps.length > 0 },
      title: marked(STEP_LOOKS[step.status].icon, stepLabel(step) + reasonOf(step)),
      tooltip: step.gaps.map(({ message }) => message).join('\n') || STEP_LOOKS[step.status].meaning,
      command,
      arguments: [uri, step.line],
    })),
  ];
}

function reasonOf({ gaps: [first, ...others] }: VerifiedStep): string {
  if (!first) return '';
  const more = others.length ? `, and ${others.length} more` : '';
  return asPlainText(`: ${shorten(first.target, TARGET_LENGTH)} ${GAPS[first.code]}${more}`);
}
