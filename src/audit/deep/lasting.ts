import { unique } from '../../base/collections';
import { sha256 } from '../../base/sha256';
import { type Codebase, textOf } from '../../codebase/codebase';
import type { PlanInput } from '../../plan/input';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { readPlan } from '../../plan/read-plan';
import { redactorOf } from '../../plan/redactor';
import { stepOf } from '../../plan/steps';
import { decide } from '../decision';
import { waiversIn } from '../findings/waivers';
import type { Finding, Report } from '../report';

type Basis = Omit<NonNullable<Finding['basis']>, 'classification'>;

/** The step that an item is in, or else the item alone. */
function extentOf(plan: Plan, item: Item): readonly Item[] {
  return stepOf(plan, item)?.items ?? [item];
}

/** Comments, such as a waiver, and layout do not count. */
function digestOf(items: readonly Item[]): string {
  return sha256(items.map(({ text }) => text.trim()).join('\n'));
}

async function codeDigest(files: readonly string[], codebase: Codebase): Promise<string> {
  return sha256((await Promise.all(files.map((file) => textOf(codebase, file)))).join('\0'));
}

/** What a model's finding rests on: its step, and the files of its proof and of that step. */
export async function basisOf(
  plan: Plan,
  item: Item,
  proof: Finding['evidence'],
  report: Report,
  codebase: Codebase,
): Promise<Basis> {
  const extent = extentOf(plan, item);
  const evidence = [
    ...proof,
    ...extent.flatMap(({ index }) => report.items[index]?.findings ?? []).flatMap((finding) => finding.evidence),
  ];
  const files = unique(evidence.flatMap((entry) => (entry.kind === 'code' ? [entry.file] : [])));
  return { step: digestOf(extent), item: extent.indexOf(item), files, code: await codeDigest(files, codebase) };
}

/** Adds a model's findings, each to its item, and decides again. */
export function withFindings(report: Report, added: readonly (readonly [Item, Finding])[]): Report {
  const items = report.items.map((item, index) => ({
    ...item,
    findings: [...item.findings, ...added.flatMap(([own, finding]) => (own.index === index ? [finding] : []))],
  }));
  return { ...report, ...decide(items) };
}

/** A fresh report, with those of a model's earlier findings whose step and code are unchanged. */
export async function withLastingFindings(
  earlier: Report,
  report: Report,
  input: PlanInput,
  codebase: Codebase,
): Promise<Report> {
  const judged = earlier.items.flatMap((item) =>
    item.findings.flatMap((finding) => (finding.basis ? [{ item, finding, basis: finding.basis }] : [])),
  );
  if (!judged.length) return report;
  const plan = readPlan(input.text, input.path);
  const withWaiver = waiversIn(plan.text, redactorOf(plan));
  const extents = new Map(
    unique(plan.items.map((item) => extentOf(plan, item))).map((extent) => [digestOf(extent), extent]),
  );
  const lasting: [Item, Finding][] = [];
  for (const { item, finding, basis } of judged) {
    const now = extents.get(basis.step)?.[basis.item];
    if (!now || (await codeDigest(basis.files, codebase)) !== basis.code) continue;
    const line = finding.line + now.line - item.line;
    const range = { start: { ...finding.range.start, line }, end: { ...finding.range.end, line } };
    lasting.push([
      now,
      withWaiver({ ...finding, line, range, waiver: undefined, classification: basis.classification }),
    ]);
  }
  return lasting.length ? withFindings(report, lasting) : report;
}
