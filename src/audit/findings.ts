import { LRUCache } from 'lru-cache';
import { cached, groupBy, uniqueBy } from '../base/collections';
import { redact } from '../base/redact';
import { positionAt, type Range } from '../base/text-edit';
import { shorten } from '../base/words';
import type { Codebase } from '../codebase/codebase';
import { ancestorsOf, type Item, type Plan, plainText, type Span } from '../plan/plan';
import type { Draft } from './check';
import { severityOf } from './classes';
import { withExcerpt } from './excerpt';
import { offeredFix } from './fixes';
import type { Evidence, Finding, ReportItem } from './report';

const shown = new LRUCache<string, string>({ max: 30_000 });

/** The plan's items with their findings, as a report gives them. All text that it takes from the plan or the code is redacted. */
export async function reportItems(
  plan: Plan,
  drafts: readonly Draft[],
  codebase: Codebase,
  applyWaiver: (finding: Finding) => Finding,
): Promise<Omit<ReportItem, 'classification'>[]> {
  // Where checks disagree about one reference, the worst stands.
  const ranked = drafts.toSorted(
    (a, b) => a.at.start - b.at.start || severityOf(b.classification) - severityOf(a.classification),
  );
  const kept = uniqueBy(ranked, ({ at }) => `${at.start} ${at.end}`);
  const findings = await Promise.all(
    kept.map(async (draft) => ({ draft, finding: applyWaiver(await findingOf(plan, draft, codebase)) })),
  );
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
      text: textOf(item),
      section: heading ? textOf(heading) : '',
      done: item.done,
      checked: own.length > 0,
      mentions: [...new Set(unchecked.map(({ text }) => safe(text)))],
      findings: own.map(({ finding }) => finding),
    };
  });
}

/** Redacted, on one line, and short. */
export function safe(text: string, length = 200): string {
  return cached(shown, `${length} ${text}`, () => shorten(redact(text.slice(0, 5000)), length));
}

function textOf(item: Item): string {
  return cached(shown, `item ${item.text}`, () => safe(plainText(item)));
}

async function findingOf(plan: Plan, draft: Draft, codebase: Codebase): Promise<Finding> {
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
    target: safe(draft.target, 400),
    line: range.start.line,
    range,
    summary: safe(draft.summary),
    message: safe(draft.message, 1000),
    evidence: await Promise.all(
      draft.evidence.map((evidence) => completed(evidence, codebase, classification !== 'correct')),
    ),
    rationale,
    fix: fix && {
      title: `Change ${safe(plan.text.slice(fix.at.start, fix.at.end))} to ${fix.newText}`,
      range: rangeOf(fix.at),
      newText: fix.newText,
      certain: fix.certain,
    },
  };
}

async function completed(evidence: Evidence, codebase: Codebase, isAlarm: boolean): Promise<Evidence> {
  if (evidence.kind === 'commit') return { ...evidence, subject: safe(evidence.subject) };
  if (evidence.kind !== 'code') return { ...evidence, text: safe(evidence.text) };
  return isAlarm ? withExcerpt(evidence, codebase) : evidence;
}
