import { decide } from '../../src/audit/decision';
import type { Finding, Report } from '../../src/audit/report';

export function finding(line: number, rest: Partial<Finding> = {}): Finding {
  const range = { start: { line, column: 4 }, end: { line, column: 12 } };
  return {
    code: 'file-not-found',
    classification: 'missing',
    target: 'src/a.ts',
    line,
    range,
    summary: 'no such file',
    message: 'No such file.',
    evidence: [],
    ...rest,
  };
}

/** A report with one item for each finding. */
export function reportOf(findings: Finding[], path: string | undefined = '/shop/docs/plan.md'): Report {
  const items = findings.map((one) => ({
    line: one.line,
    endLine: one.line,
    shape: 'list-item' as const,
    kind: 'change' as const,
    text: 'A step',
    section: '',
    done: false,
    checked: true,
    mentions: [],
    findings: [one],
  }));
  return {
    version: 1,
    root: '/shop',
    plan: { title: 'Plan', path, origin: 'file', form: 'markdown' },
    ...decide(items),
  };
}

export const EVERY_KIND = [
  finding(2, { classification: 'correct' }),
  finding(3, {
    code: 'file-renamed',
    classification: 'stale',
    message: 'It was renamed.',
    evidence: [
      { kind: 'code', file: 'src/b é.ts', line: 8, excerpt: { line: 7, text: '\n  export const b = 1;' } },
      { kind: 'commit', id: '0123456789abcdef', subject: 'Rename a' },
      { kind: 'plan', line: 1, text: 'Keep a' },
    ],
    fix: { title: 'Change to src/b.ts', range: finding(3).range, newText: 'src/b.ts', certain: true },
  }),
  finding(4, {
    evidence: [{ kind: 'search', text: 'Looked among 3 files' }],
    fix: { title: 'Change to src/c.ts', range: finding(4).range, newText: 'src/c.ts', certain: false },
  }),
  finding(5, { code: 'line-moved', classification: 'stale', message: 'It moved.', rationale: 'Only the line is off.' }),
  finding(6, { classification: 'correct', waiver: { kind: 'waive', reason: 'Generated' } }),
  finding(7, { code: 'judged', classification: 'risky', message: 'It races.', model: 'scripted' }),
];
