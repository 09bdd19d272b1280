import { alarmsOf, decisionFor } from '../../audit/decision';
import type { Finding, Report } from '../../audit/report';
import type { Critic, Objection } from './critic';

/** The findings that keep an audit from approving. */
export function blockers(report: Report): Finding[] {
  return alarmsOf(report).filter((finding) => decisionFor(finding) !== 'approve');
}

function objectionTo({ code, target, line, message, fix }: Finding): Objection {
  return {
    summary: message.includes(target) ? message : `${target}: ${message}`,
    description: `The audit found this by look-up (${code}).`,
    action: fix
      ? `${fix.title}${fix.certain ? '' : ', if that is what is meant'}`
      : 'Correct the step, or add the step that it depends on.',
    line,
    about: `${code} ${target}`,
    edit: fix?.certain ? { range: fix.range, newText: fix.newText } : undefined,
  };
}

export const FACT_CRITICS: readonly Critic[] = [
  {
    category: 'Agreement with the code',
    role: 'consistency',
    check: ({ report }) =>
      blockers(report)
        .filter((finding) => finding.classification !== 'risky')
        .map(objectionTo),
  },
  {
    category: 'Breakage and conflicts',
    role: 'architecture',
    check: ({ report }) =>
      blockers(report)
        .filter((finding) => finding.classification === 'risky')
        .map(objectionTo),
  },
];
