import { shorten } from '../../base/words';
import type { Answer } from '../answers';
import { cite, quoted } from '../labels';
import { familyOf, takesIn } from '../read/ids';
import type { Demand } from '../read/requirements';
import type { Snapshot } from '../read/snapshot';
import type { Assumption, Finding, Trace } from '../result';
import type { Scope } from './scope';

/** What is found of one requirement. */
export interface Verdict extends Pick<Trace, 'coverage' | 'basis' | 'steps' | 'note'> {
  /** For an open one. */
  readonly proposed?: Answer;
}

export type Traced = Demand & Verdict;

/** What the three auditors found. Findings and open questions both follow from it. */
export interface Verdicts {
  readonly traces: readonly Traced[];
  readonly scopes: readonly Scope[];
  readonly assumptions: readonly Assumption[];
}

type Unplaced = Omit<Finding, 'section'>;

const SCOPE_SEVERITY: Partial<Record<Scope['state'], Finding['severity']>> = {
  unwanted: 'critical',
  extra: 'warning',
  accepted: 'info',
};
const ASSUMPTION_SEVERITY = {
  disproved: 'critical',
  weak: 'warning',
  verified: 'info',
  unresolved: undefined,
} as const;
const ASSUMPTION_WORDS = {
  disproved: 'False assumption',
  weak: 'Weak assumption',
  verified: 'Verified assumption',
  unresolved: '',
};

export function findingsOf(
  { traces, scopes, assumptions }: Verdicts,
  snapshot: Snapshot,
  model: string | undefined,
): Finding[] {
  const sections = new Map([...snapshot.passages, ...snapshot.steps].map(({ line, section }) => [line, section]));
  const findings: Unplaced[] = [
    ...traces.flatMap((trace) => traceFindings(trace, trace.basis === 'model' ? model : undefined)),
    ...danglingIds(traces, snapshot),
    ...scopes.flatMap(({ line, state, note, alternative, model: judge }): Unplaced[] => {
      const severity = SCOPE_SEVERITY[state];
      return severity
        ? [
            {
              auditor: 'yagni',
              severity,
              line,
              message: note,
              alternative: severity === 'info' ? undefined : alternative,
              model: judge,
            },
          ]
        : [];
    }),
    ...assumptions.flatMap(({ line, state, text, note, model: judge }): Unplaced[] => {
      const severity = ASSUMPTION_SEVERITY[state];
      return severity
        ? [
            {
              auditor: 'assumptions',
              severity,
              line,
              message: `${ASSUMPTION_WORDS[state]}: ${quoted(text)}. ${note}`,
              model: judge,
            },
          ]
        : [];
    }),
  ];
  return findings
    .map((finding) => ({ ...finding, section: sections.get(finding.line ?? 0) ?? '' }))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function traceFindings(trace: Trace, model: string | undefined): Unplaced[] {
  const {
    coverage,
    tag,
    steps: [line],
    note,
    number: requirement,
  } = trace;
  if (coverage !== 'gap' && coverage !== 'partial') return [];
  const lead =
    coverage === 'partial'
      ? 'Only partly covered'
      : line || (tag === 'CONSTRAINT' && trace.basis !== 'id')
        ? 'The plan breaks'
        : 'No step covers';
  const severity = coverage === 'gap' && tag !== 'IMPLICIT' ? 'critical' : 'warning';
  return [
    {
      auditor: 'traceability',
      severity,
      line,
      requirement,
      model,
      message: `${lead} ${cite(trace)}: ${quoted(trace.text)}. ${note}`,
    },
  ];
}

/** Ids of a kind that the request uses, which it does not have. */
function danglingIds(traces: readonly Trace[], { steps }: Snapshot): Unplaced[] {
  const ids = traces.flatMap(({ id }) => id ?? []);
  const families = new Set(ids.map(familyOf));
  return steps.flatMap((step): Unplaced[] => {
    const unknown = step.cites.filter(
      (cited) => families.has(familyOf(cited)) && !ids.some((id) => takesIn(cited, id)),
    );
    const message = `This step cites ${shorten(unknown.join(', '), 100)}, which the request does not have.`;
    return unknown.length ? [{ auditor: 'traceability', severity: 'warning', line: step.line, message }] : [];
  });
}
