import { groupBy, unique, uniqueBy } from '../../base/collections';
import { phrase, type Redactor } from '../../base/redact';
import { positionAt, type Range, type Span } from '../../base/text-edit';
import type { Codebase } from '../../codebase/codebase';
import { ancestorsOf, plainText } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { opensMarkedStep } from '../../plan/steps';
import { type Draft, NOT_CHECKED } from '../checks/check';
import { severityOf } from '../classes';
import type { Evidence, Finding, ReportItem, ShownEvidence } from '../report';
import { excerptSources, withExcerpt } from './excerpt';
import { offeredFix } from './fixes';
import { foldRepeats } from './repeats';

interface Sources {
  readonly plan: Plan;
  readonly codebase: Codebase;
  readonly redactor: Redactor;
}

const TARGET_LENGTH = 400;
const MESSAGE_LENGTH = 1000;

/** Knows the secrets of the plan, and of each file that the report will quote. */
export async function reportRedactor(
  ofPlan: Redactor,
  drafts: readonly Draft[],
  codebase: Codebase,
): Promise<Redactor> {
  const files = drafts
    .filter(({ classification }) => classification !== 'correct')
    .flatMap(({ evidence }) => evidence.flatMap((entry) => (entry.kind === 'code' ? [entry.file] : [])));
  return ofPlan.with(...(await excerptSources(unique(files), codebase)));
}

/** The plan's items with their findings, as a report gives them. This is where the checks' plain strings become text to show. */
export async function reportItems(
  drafts: readonly Draft[],
  sources: Sources,
  applyWaiver: (finding: Finding) => Finding,
): Promise<Omit<ReportItem, 'classification'>[]> {
  const { plan, redactor } = sources;
  // Where checks disagree about one reference, the worst stands.
  const ranked = drafts.toSorted(
    (a, b) => a.at.start - b.at.start || severityOf(b.classification) - severityOf(a.classification),
  );
  const kept = uniqueBy(ranked, ({ at }) => `${at.start} ${at.end}`);
  const findings = await Promise.all(
    kept.map(async (draft) => ({ draft, finding: applyWaiver(await findingOf(draft, sources)) })),
  );
  const folded = foldRepeats(findings.map(({ finding }) => finding));
  const byItem = groupBy(findings, ({ draft }) => draft.item);
  return plan.items.map((item) => {
    const own = byItem.get(item) ?? [];
    const heading = ancestorsOf(plan.items, item).find(({ level }) => level);
    const judged = new Set(own.map(({ draft }) => draft.at.start));
    const unchecked = item.references.filter(({ kind, start }) => kind !== 'quote' && !judged.has(start));
    return {
      line: item.line,
      endLine: item.endLine,
      shape: item.shape,
      kind: item.kind,
      text: redactor.line(plainText(item)),
      section: redactor.line(heading ? plainText(heading) : ''),
      done: item.done,
      opensStep: opensMarkedStep(plan, item) || undefined,
      checked: own.some(({ draft }) => draft.code !== NOT_CHECKED),
      mentions: unique(unchecked.map(({ text }) => redactor.line(text))),
      findings: own.map(({ finding }) => folded(finding)),
    };
  });
}

async function findingOf(draft: Draft, sources: Sources): Promise<Finding> {
  const { plan, redactor } = sources;
  const { code, classification, rationale } = draft;
  const fix = offeredFix(plan, draft);
  const rangeOf = ({ start, end }: Span): Range => ({
    start: positionAt(plan.lineStarts, start),
    end: positionAt(plan.lineStarts, end),
  });
  const range = rangeOf(draft.at);
  return {
    code,
    classification,
    target: redactor.line(draft.target, TARGET_LENGTH),
    line: range.start.line,
    range,
    summary: redactor.line(draft.summary),
    message: redactor.line(draft.message, MESSAGE_LENGTH),
    evidence: await Promise.all(
      draft.evidence.map((evidence) => shownEvidence(evidence, classification !== 'correct', sources)),
    ),
    rationale: rationale === undefined ? undefined : redactor.line(rationale, MESSAGE_LENGTH),
    partial: draft.partial || undefined,
    // A fix that would write a secret into the plan is not offered.
    fix:
      !fix || redactor.holdsSecret(fix.newText)
        ? undefined
        : {
            title: phrase`Change ${redactor.line(plan.text.slice(fix.at.start, fix.at.end))} to ${redactor.text(fix.newText)}`,
            range: rangeOf(fix.at),
            newText: redactor.text(fix.newText),
            certain: fix.certain,
          },
  };
}

async function shownEvidence(
  evidence: Evidence,
  isAlarm: boolean,
  { codebase, redactor }: Sources,
): Promise<ShownEvidence> {
  if (evidence.kind === 'commit') return { ...evidence, subject: redactor.line(evidence.subject) };
  if (evidence.kind !== 'code') return { ...evidence, text: redactor.line(evidence.text) };
  const place = { kind: evidence.kind, file: evidence.file, line: evidence.line };
  return isAlarm ? withExcerpt(place, codebase, redactor) : place;
}
