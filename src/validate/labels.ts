import { shorten } from '../base/words';
import type { Answer } from './answers';
import type { Stage, Status } from './machine';
import type { Finding, OpenQuestion, Requirement, Trace } from './result';

export const EXIT_STATUS: Readonly<Record<Status, number>> = { PASS: 0, FAIL: 1, BLOCKED: 2, ERROR: 2 };

export const NO_SECTION = 'Top of the plan';

export const SEVERITIES = ['critical', 'warning', 'info'] as const;

export const STAGE_LABELS: Readonly<Record<Stage, string>> = {
  gate: 'Check the files',
  request: 'Find the request',
  context: 'Sort the context',
  snapshot: 'Take the snapshot',
  'ask-request': 'Ask for the request',
  requirements: 'Extract requirements',
  evidence: 'Review evidence',
  audit: 'Run the auditors',
  resolve: 'Settle questions',
  report: 'Write the report',
};

export const AUDITOR_LABELS: Readonly<Record<Finding['auditor'], string>> = {
  traceability: 'Requirements Traceability',
  yagni: 'YAGNI Compliance',
  assumptions: 'Assumption Audit',
};

export const COVERAGE_LABELS: Readonly<Record<Trace['coverage'], string>> = {
  covered: 'Covered',
  partial: 'Partly covered',
  gap: 'Gap',
  open: 'Open',
  dismissed: 'Set aside',
};

/** What a settled requirement rests on. */
export const BASIS_LABELS: Readonly<Record<Trace['basis'], string>> = {
  id: 'by citation',
  edits: "by the plan's edits",
  name: 'by shared words',
  terms: 'by shared words',
  model: 'by the model',
  answer: 'by an answer',
};

/** `[3]`, or `[3] FR-003`. */
export function cite({ number, id }: Pick<Requirement, 'number' | 'id'>): string {
  return id ? `[${number}] ${id}` : `[${number}]`;
}

/** Someone's sentence inside one of ours. */
export function quoted(text: string, length = 160): string {
  return `"${shorten(text, length).replace(/[.。]$/, '')}"`;
}

export function countOf(findings: readonly Finding[], severity: Finding['severity']): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** `no` makes a critical finding and `unsure` a warning; `skip` says that the question was misplaced. */
export const ANSWER_LABELS: Readonly<Record<OpenQuestion['topic'], Readonly<Record<Answer, string>>>> = {
  coverage: {
    yes: 'Yes, it does',
    no: 'No, it does not',
    unsure: 'Partly, or not sure',
    skip: 'That is not a requirement',
  },
  scope: {
    yes: 'Yes, it is wanted',
    no: 'No, nobody wants it',
    unsure: 'Extra, but harmless',
    skip: 'It only supports other steps',
  },
  assumption: { yes: 'Yes, it holds', no: 'No, it is false', unsure: 'Not sure', skip: 'That is not an assumption' },
};
