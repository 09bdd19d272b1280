import pLimit from 'p-limit';
import * as z from 'zod';
import { phrase, redact, type Redactor } from '../../base/redact';
import type { RunOptions } from '../../base/run';
import { plural } from '../../base/words';
import type { Codebase } from '../../codebase/codebase';
import type { Model } from '../../models/model';
import { CHARACTERS_PER_TOKEN } from '../../models/prompt';
import type { PlanInput } from '../../plan/input';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import { readPlan } from '../../plan/read-plan';
import { redactorOf } from '../../plan/redactor';
import { waiversIn } from '../findings/waivers';
import type { Finding, Report } from '../report';
import { codeBudget, evidenceDocuments } from './documents';
import { basisOf, withFindings } from './lasting';
import { type Part, partsOf } from './parts';
import { lookUpProof, proofSchema, type Sources } from './proof';

const INSTRUCTIONS = `You check a coding plan against its repository before anyone builds on it. You have the plan, excerpts of the code that it rests on, and what a look-up audit has already found, which you do not repeat.
Go through every step, code block, command and statement about today's code, and work out what would happen if it were followed to the letter. Report each defect that you can prove:
- a statement about how today's code behaves, or what it holds and where, that is untrue, also one that only misleads: a count, a version, "the only", a cited line far from its place;
- code that would not compile or not work: a name, import, field, fixture, argument or type that is wrong, or logic that misses its purpose;
- a test or check that cannot pass, or cannot fail, as written: trace each through the real code, and compare with what its step expects;
- an existing caller, implementer or test that a change breaks and no step mends, in any file;
- something added that is there already;
- the plan against itself: a name, signature, count, list or order that differs between two places, or a step that undoes another.
A plan of any length usually has several. Read it as its builder would, and report only what its author would have to admit and correct. These are no defects:
- what any step creates or tells the builder to add, in code or in words, and what the plan says is on another branch;
- set-up, fakes and stand-in values that a sketch or an excerpt plainly leaves to the builder;
- what the builder meets and settles within the step as it is worded, such as an old test in a file that the step updates;
- a later step that repeats or refines an earlier one;
- a hedge, a step that only says to check or ensure something, or a sentence that has a reasonable reading under which it is true;
- a matter of taste, a design choice that you would make otherwise, or a line number that is a little off.
Give each defect once, at the line where it stands, with its proof. The proof is looked up, and a finding without one is dropped.
Answer at once where the excerpts suffice. Else use your turn of tools well: look up each suspicion, and each statement about code that the excerpts do not show, all together.`;

// A model can hold a plan back, but only a looked-up fact rejects one.
const objectionSchema = z.object({
  line: z.int().describe('The line of the plan that is wrong.'),
  target: z.string().max(200).optional().describe('The one name or path on that line that it is about.'),
  classification: z
    .enum(['stale', 'risky'])
    .describe('risky: following it fails or does harm. stale: it only misleads.'),
  message: z.string().trim().min(1).describe('One sentence: what the plan says, and what is so.'),
  proof: proofSchema,
});
const replySchema = z.object({ findings: z.array(objectionSchema).max(100) });

type Objection = z.infer<typeof objectionSchema>;

/**
 * Against the length of the plan: the code handed over, and what the model may read besides. The second call repeats
 * the first, so with these the two stay within six times the plan.
 */
const EXCERPTS_PER_PLAN = 0.85;
const READING_PER_PLAN = 1.3;
/** The instructions are sent twice too. They cost as much as the code for this many characters of a plan. */
const COST_OF_INSTRUCTIONS = 3500;
/** Of a conversation's room, what the plan may take. The rest is for its code, one turn of tools and the answer. */
const PLAN_SHARE = 0.28;
const PARTS_AT_ONCE = 3;

export const AUDIT_FORECAST = 'Likely 1 or 2 model calls for a plan, and as many for each part of a very long one.';

export function hasOpenWork(report: Report): boolean {
  return report.items.some(({ done, shape }) => !done && shape !== 'heading');
}

/** Adds a model's findings to the report of `input`. Its rationale says who judged. Fails with a `ModelError`. */
export async function deepAudit(
  report: Report,
  input: PlanInput,
  codebase: Codebase,
  model: Model,
  options: RunOptions = {},
): Promise<Report> {
  if (!hasOpenWork(report))
    return { ...report, rationale: phrase`${report.rationale} No open step was left for a model to judge.` };
  const plan = readPlan(input.text, input.path);
  const redactor = redactorOf(plan);
  const parts = partsOf(plan, redactor.text(plan.text), model.tokenBudget * CHARACTERS_PER_TOKEN * PLAN_SHARE);
  options.progress?.(`${model.name} judges the plan, in ${plural(parts.length, 'part')} of one or two calls`);

  async function objectionsTo({ items, text }: Part): Promise<Objection[]> {
    const length = text.length - COST_OF_INSTRUCTIONS;
    const budget = codeBudget(length, model, EXCERPTS_PER_PLAN);
    const evidence = await evidenceDocuments({ report, items, codebase, redactor, budget, signal: options.signal });
    const scope =
      parts.length > 1
        ? `\nJudge lines ${items[0]?.line} to ${items.at(-1)?.endLine}. Of the rest you see the opening and the headings; its steps may create what these use.`
        : '';
    const { findings } = await model.complete({
      instructions: INSTRUCTIONS + scope,
      documents: [{ label: 'The plan', text }, ...evidence],
      schema: replySchema,
      codebase,
      toolTurns: 1,
      readingTokens: codeBudget(length, model, READING_PER_PLAN) / CHARACTERS_PER_TOKEN,
      redactor,
      signal: options.signal,
    });
    return findings;
  }

  const objections = (await pLimit(PARTS_AT_ONCE).map(parts, objectionsTo)).flat();
  const sources = { input, codebase, redactor };
  const kept = (await Promise.all(objections.map((one) => borneOut(one, plan, report, sources, model)))).flatMap(
    (one) => (one ? [one] : []),
  );
  const judged = withFindings(report, kept);
  const dropped =
    kept.length < objections.length
      ? `, and ${objections.length - kept.length} more that did not pass the look-up`
      : '';
  const tally = `${model.name} judged the whole plan: ${plural(kept.length, 'finding')}${dropped}.`;
  return { ...judged, rationale: phrase`${kept.length ? judged.rationale : report.rationale} ${redact(tally)}` };
}

async function borneOut(
  objection: Objection,
  plan: Plan,
  report: Report,
  sources: Sources,
  model: Model,
): Promise<readonly [Item, Finding] | undefined> {
  const { redactor, codebase } = sources;
  const item = plan.items.findLast(({ line }) => line <= objection.line);
  const source = plan.text.split('\n')[objection.line - 1];
  const evidence =
    item && !item.done && source?.trim() ? await lookUpProof(objection.proof, objection.line, sources) : undefined;
  if (!item || !source || !evidence) return undefined;
  const finding = {
    ...findingOf(objection, source, redactor),
    evidence: [evidence],
    model: redact(model.name),
    basis: { ...(await basisOf(plan, item, [evidence], report, codebase)), classification: objection.classification },
  };
  return [item, waiversIn(plan.text, redactor)(finding)];
}

function findingOf(
  { line, classification, message, target = '' }: Objection,
  source: string,
  redactor: Redactor,
): Omit<Finding, 'evidence'> {
  const words = target.trim() && source.includes(target) ? target : source.replace(/<!--.*/, '').trim();
  const column = source.indexOf(words) + 1;
  return {
    code: 'model-judgement',
    classification,
    target: redactor.line(words.replace(/^(?:[-*+]|\d+[.)]) (?:\[.\] )?/, ''), 60),
    line,
    range: { start: { line, column }, end: { line, column: column + words.length } },
    summary: redactor.line(message.replace(/\.$/, ''), 60),
    message: redactor.line(message.replace(/(?<![.!?…])$/, '.'), 500),
  };
}
