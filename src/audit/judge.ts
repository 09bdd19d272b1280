import * as z from 'zod';
import { phrase, redact, type Redactor } from '../base/redact';
import type { RunOptions } from '../base/run';
import { plural } from '../base/words';
import type { Codebase } from '../codebase/codebase';
import { citationSchema, lookUpCitation } from '../models/citation';
import type { Model } from '../models/model';
import type { PlanInput } from '../plan/input';
import { readPlan } from '../plan/read-plan';
import { redactorOf } from '../plan/redactor';
import { decide } from './decision';
import { withExcerpt } from './excerpt';
import type { Finding, Report, ReportItem, ShownEvidence } from './report';
import { waiversIn } from './waivers';

const INSTRUCTIONS = `You check a coding plan against the workspace that it is meant for. Its files and symbols have been looked up already. \
Judge only the items that start on the listed lines: they name nothing that could be looked up. Read and search the code to see whether each holds.
Report an item as "stale" where the code has moved on from what it says, or already does what it proposes. \
Report it as "risky" where following it would break code, or where it conflicts with another part of the plan.
Each finding cites its proof: a quote from a file of the workspace, or from another item of the plan. A finding whose proof is not there is dropped. \
A false alarm costs as much as a miss, so report nothing on style, taste or doubt. An empty list is a good answer.`;

// A model can hold a plan back, but only a looked-up fact rejects one.
const objectionSchema = z.object({
  line: z.int().describe('The line on which the item starts.'),
  classification: z.enum(['stale', 'risky']),
  message: z.string().trim().min(1).describe('One sentence: what the item says, and what is so.'),
  proof: citationSchema,
});
const replySchema = z.object({ findings: z.array(objectionSchema).max(100) });

type Objection = z.infer<typeof objectionSchema>;

/** The items that the audit had no way to check and that are still to be done. */
export function itemsToJudge(report: Report): ReportItem[] {
  return report.items.filter(
    ({ checked, done, shape, findings }) =>
      !checked && !done && !findings.length && shape !== 'heading' && shape !== 'code',
  );
}

/** Adds a model's findings to the report of `input`, in one conversation. Its rationale says who judged. Fails with a `ModelError`. */
export async function judgeReport(
  report: Report,
  input: PlanInput,
  codebase: Codebase,
  model: Model,
  options: RunOptions = {},
): Promise<Report> {
  const open = itemsToJudge(report);
  if (!open.length) return { ...report, rationale: phrase`${report.rationale} No item was left for a model to judge.` };
  options.progress?.(
    `${model.name} judges ${plural(open.length, 'item')}, in at most ${plural(model.maxCalls, 'call')}`,
  );
  const { findings: objections } = await model.complete({
    instructions: `${INSTRUCTIONS}\nLines to judge: ${open.map(({ line }) => line).join(', ')}`,
    documents: [{ label: 'The plan', text: input.text, numbered: true }],
    schema: replySchema,
    codebase,
    signal: options.signal,
  });

  const redactor = redactorOf(readPlan(input.text, input.path));
  const [lines, withWaiver] = [input.text.split(/\r\n?|\n/), waiversIn(input.text, redactor)];
  const added = new Map<ReportItem, Finding[]>();
  for (const objection of objections) {
    const item = open.findLast(({ line, endLine }) => line <= objection.line && objection.line <= endLine);
    const evidence = item && (await proofOf(objection, item, input, codebase, redactor));
    if (!evidence) continue;
    const finding = findingOf(objection, item, lines[item.line - 1] ?? '', redactor);
    added.set(item, [
      ...(added.get(item) ?? []),
      withWaiver({ ...finding, evidence: [evidence], model: redact(model.name) }),
    ]);
  }
  const verdict = decide(report.items.map((item) => ({ ...item, findings: added.get(item) ?? item.findings })));
  const kept = [...added.values()].flat().length;
  const dropped =
    kept < objections.length ? `, and ${objections.length - kept} more that did not pass the look-up` : '';
  const tally = `${model.name} judged ${plural(open.length, 'other item')}: ${plural(kept, 'finding')}${dropped}.`;
  return { ...report, ...verdict, rationale: phrase`${verdict.rationale} ${redact(tally)}` };
}

/** Undefined unless the words are really there, and somewhere else than in the item itself. */
async function proofOf(
  { proof }: Objection,
  item: ReportItem,
  plan: PlanInput,
  codebase: Codebase,
  redactor: Redactor,
): Promise<ShownEvidence | undefined> {
  const place =
    proof.quote?.trim() || proof.symbol?.trim() ? await lookUpCitation(proof, { codebase, plan }) : undefined;
  if (!place?.found || !place.line) return undefined;
  const { file, line } = place;
  if (file) return withExcerpt({ kind: 'code', file, line }, codebase, redactor);
  const text = redactor.line(redactor.text(plan.text).split(/\r\n?|\n/)[line - 1] ?? '');
  return line < item.line || line > item.endLine ? { kind: 'plan', line, text } : undefined;
}

function findingOf(
  { classification, message }: Objection,
  { line, text }: ReportItem,
  source: string,
  redactor: Redactor,
): Omit<Finding, 'evidence'> {
  return {
    code: 'model-judgement',
    classification,
    target: redactor.line(text, 60),
    line,
    range: {
      start: { line, column: source.length - source.trimStart().length + 1 },
      end: { line, column: source.trimEnd().length + 1 },
    },
    summary: redactor.line(message.replace(/\.$/, ''), 60),
    message: redactor.line(message.replace(/(?<![.!?…])$/, '.'), 400),
  };
}
