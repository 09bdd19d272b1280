import * as z from 'zod';
import { codeBudget, evidenceDocuments } from '../../audit/deep/documents';
import { cached, unique } from '../../base/collections';
import { redact, type Redactor } from '../../base/redact';
import { shorten } from '../../base/words';
import type { Codebase } from '../../codebase/codebase';
import { lookUpCitation } from '../../models/citation';
import type { Model, ModelDocument } from '../../models/model';
import { readPlan } from '../../plan/read-plan';
import { cite } from '../labels';
import { Obstacle } from '../machine';
import { type Draft, isDemand, type Source } from '../read/requirements';
import { asTyped } from '../read/snapshot';
import type { TracedStep } from '../read/steps';
import { shareOf, termsOf } from '../read/terms';
import type { Assumption, Claim } from '../result';
import { type Brief, cites } from './brief';
import { canMeet, DROP } from './fit';
import type { Scope } from './scope';
import type { Traced } from './verdicts';

/** A model, and where to count what it cited in vain. */
export interface Judge {
  readonly model: Model;
  readonly codebase: Codebase;
  readonly redactor: Redactor;
  readonly signal?: AbortSignal;
  readonly onUnfounded: () => void;
}

const quote = z.string().describe('A few words copied exactly from the document.');
const inPlan = z.object({ line: z.int().describe('The line of the plan, counted from 1.'), quote });
const note = z.string().describe('One sentence.');

const REPLIES = {
  requirements: z.object({
    requirements: z.array(z.object({ text: z.string(), tag: z.enum(['EXPLICIT', 'CONSTRAINT', 'IMPLICIT']), quote })),
  }),
  evidence: z.object({
    claims: z.array(z.object({ claim: z.int(), evidence: z.enum(['supported', 'unsupported', 'unclear']), quote })),
  }),
  trace: z.object({
    requirements: z.array(
      z.object({
        requirement: z.int(),
        coverage: z.enum(['covered', 'partial', 'missing', 'violated', 'unsure']),
        steps: z.array(inPlan),
        note,
      }),
    ),
  }),
  scope: z.object({
    steps: z.array(
      inPlan.extend({
        verdict: z.enum(['needed', 'extra', 'unsafe']),
        requirement: z.int().optional().describe('For a needed step, the number of a requirement that it serves.'),
        note,
        alternative: z.string().default(''),
      }),
    ),
  }),
  assumptions: z.object({
    assumptions: z.array(
      inPlan.extend({ state: z.enum(['verified', 'weak', 'unresolved']), note, backing: z.string() }),
    ),
  }),
};

const INSTRUCTIONS: Readonly<Record<keyof typeof REPLIES, string>> = {
  requirements:
    'List the requirements of the request, one demand each. EXPLICIT is asked for outright; CONSTRAINT limits how; IMPLICIT is what the request ' +
    'plainly cannot work without, and is rare. As its quote, copy the whole of each demand. Add nothing of your own.',
  evidence:
    'For each numbered claim, say whether the evidence files support it, contradict it (unsupported) or leave it unclear. Quote the evidence that ' +
    'decides it. Use no knowledge from elsewhere.',
  trace:
    'Trace each numbered requirement to the steps of the plan. It is covered or partial only by a step that does the work: a restated goal, a test of it, a struck step or a mere citation of its id does not count. ' +
    'A constraint is covered where no step breaks it, and violated where one does. Say unsure rather than guess. Cite the steps.',
  scope:
    'Judge each step of the plan against the requirements, and leave none out. It is needed where all of it meets or supports one, extra where it holds a feature that nobody asked for, whatever id it cites, and unsafe where it ' +
    'is extra and could also lose data, weaken security or break users. For extra and unsafe, give the smaller alternative.',
  assumptions:
    'List what the plan takes for granted. One is verified where the request backs it (copy those words as backing), weak where it is plausible or ' +
    'harmless if wrong, and unresolved only where the plan would miss the request if it were wrong. List few.',
};

const AUDITOR = 'You check whether a coding plan does what was asked, and no more. Your task follows the documents.';

function ask<Reply>(
  { model, signal, redactor }: Judge,
  instructions: string,
  schema: z.ZodType<Reply>,
  documents: readonly ModelDocument[],
): Promise<Reply> {
  return model.complete({ instructions, documents, schema, signal, redactor });
}

const shared = new WeakMap<Brief, Promise<ModelDocument[]>>();

/** The same for all three auditors: the plan and its evidence as the deep audit has them, then the request. */
function documentsOf({ model, codebase, redactor, signal }: Judge, brief: Brief): Promise<ModelDocument[]> {
  return cached(shared, brief, async () => {
    const { snapshot, requirements, sources } = brief;
    const request = [
      ...sources.map(asDocument),
      { label: 'Requirements', text: requirements.map((one) => `${cite(one)} [${one.tag}] ${one.text}`).join('\n') },
    ];
    const requestLength = request.reduce((sum, { text }) => sum + text.length, 0);
    const budget = Math.min(
      codeBudget(snapshot.text.length, model),
      codeBudget(snapshot.text.length + requestLength, model),
    );
    const { items } = readPlan(snapshot.text, snapshot.path);
    const evidence = await evidenceDocuments({
      report: await brief.audit(),
      items,
      codebase,
      redactor,
      budget,
      signal,
    });
    return [{ label: 'The plan', text: snapshot.text, numbered: true }, ...evidence, ...request];
  });
}

/** The auditors' conversations differ only in their last words, so that a provider can cache the rest. */
async function askAuditor<Reply>(judge: Judge, brief: Brief, task: string, schema: z.ZodType<Reply>): Promise<Reply> {
  const { model, signal, redactor } = judge;
  const documents = await documentsOf(judge, brief);
  return model.complete({
    instructions: AUDITOR,
    documents,
    sharedDocuments: documents.length,
    task,
    schema,
    signal,
    redactor,
  });
}

const asDocument = ({ name, text }: Source): ModelDocument => ({ label: name, text });
const said = (text: string): string => shorten(redact(asTyped(text), { personalData: true }), 400);

async function lineOf(text: string, cited: { line?: number; quote: string }): Promise<number | undefined> {
  if (!termsOf(cited.quote).size) return undefined;
  const result = await lookUpCitation(cited, { plan: { text } });
  return result.found ? result.line : undefined;
}

async function placeOf(
  files: readonly Source[],
  words: string,
): Promise<{ file: string; line: number; text: string } | undefined> {
  for (const { name, text } of files) {
    const line = await lineOf(text, { quote: words });
    if (line) return { file: name, line, text: shorten(said(words), 200) };
  }
  return undefined;
}

async function stepOf(
  judge: Judge,
  { snapshot }: Brief,
  cited: z.infer<typeof inPlan>,
): Promise<TracedStep | undefined> {
  const line = (await lineOf(snapshot.text, cited)) ?? 0;
  const step = snapshot.steps.findLast((candidate) => candidate.line <= line && line <= candidate.endLine);
  if (!step) judge.onUnfounded();
  return step;
}

/** The share of a demand's terms that the model's list must hold for it to count as listed. */
const LISTED = 0.6;

/** A requirement that quotes nothing of the request is dropped, and a plain demand of `found` that the model left out is kept. */
export async function judgeRequirements(
  judge: Judge,
  sources: readonly Source[],
  found: readonly Draft[],
): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const { text, tag, quote: words } of (
    await ask(judge, INSTRUCTIONS.requirements, REPLIES.requirements, sources.map(asDocument))
  ).requirements) {
    const place = await placeOf(sources, words);
    if (place)
      drafts.push({ tag, text: said(tag === 'IMPLICIT' ? text : words), source: place.file, line: place.line });
    else judge.onUnfounded();
  }
  if (!drafts.length) throw new Obstacle(`${judge.model.name} found no requirement that the request bears out.`);
  const isListed = ({ text }: Draft): boolean => {
    const terms = termsOf(text);
    return drafts.some((draft) => shareOf(terms, termsOf(draft.text)) >= LISTED);
  };
  return [...drafts, ...found.filter((draft) => isDemand(draft.text) && !isListed(draft))];
}

export async function judgeClaims(judge: Judge, claims: readonly Claim[], files: readonly Source[]): Promise<Claim[]> {
  const list = { label: 'Claims', text: claims.map(({ text }, index) => `[${index + 1}] ${text}`).join('\n') };
  const reply = await ask(judge, INSTRUCTIONS.evidence, REPLIES.evidence, [list, ...files.map(asDocument)]);
  return Promise.all(
    claims.map(async (claim, index) => {
      const verdict = reply.claims.find((entry) => entry.claim === index + 1);
      if (!verdict || verdict.evidence === 'unclear') return claim;
      const source = await placeOf(files, verdict.quote);
      if (!source) judge.onUnfounded();
      return source ? { ...claim, evidence: verdict.evidence, source, model: judge.model.name } : claim;
    }),
  );
}

/** The model links a requirement by quoting a step that builds it. It cannot close a gap that was looked up, and only questions what was. */
export async function judgeTraces(judge: Judge, brief: Brief, traces: readonly Traced[]): Promise<Traced[]> {
  const reply = await askAuditor(judge, brief, INSTRUCTIONS.trace, REPLIES.trace);
  return Promise.all(
    traces.map(async (trace): Promise<Traced> => {
      const verdict = reply.requirements.find((entry) => entry.requirement === trace.number);
      if (!verdict || trace.coverage === 'gap') return trace;
      const found = await Promise.all(verdict.steps.map((cited) => stepOf(judge, brief, cited)));
      const steps = unique(found.flatMap((step) => (step && canMeet(step, trace) ? step.line : [])));
      const judged = { ...trace, basis: 'model', note: said(verdict.note), steps, proposed: undefined } as const;
      const isSettled = trace.coverage === 'covered';
      const doubted = { ...judged, coverage: 'open', steps: steps.length ? steps : trace.steps } as const;
      switch (verdict.coverage) {
        case 'unsure':
          return isSettled ? trace : doubted;
        case 'partial':
          return doubted;
        case 'missing':
          return isSettled ? doubted : { ...judged, coverage: 'gap', steps: [] };
        case 'violated':
          return steps.length ? { ...judged, coverage: 'gap' } : doubted;
        case 'covered': {
          // Keeping a constraint takes no step, but a step that looks like a breach has to be spoken to.
          const needsNoStep = trace.tag === 'CONSTRAINT' && !verdict.steps.length && !trace.steps.length;
          return !isSettled && (steps.length || needsNoStep) ? { ...judged, coverage: 'covered' } : trace;
        }
      }
    }),
  );
}

/** The model links a step by quoting it and naming the requirement that it serves. What it calls extra goes to the person. */
export async function judgeScope(judge: Judge, brief: Brief, scopes: readonly Scope[]): Promise<Scope[]> {
  const judged = new Map<number, Scope>();
  const reply = await askAuditor(judge, brief, INSTRUCTIONS.scope, REPLIES.scope);
  for (const verdict of reply.steps) {
    const step = await stepOf(judge, brief, verdict);
    if (!step) continue;
    const opinion = { line: step.line, note: said(verdict.note), model: judge.model.name };
    if (verdict.verdict === 'needed') {
      const serves = brief.requirements.some(({ number }) => number === verdict.requirement);
      if (serves && !judged.has(step.line)) judged.set(step.line, { ...opinion, state: 'needed' });
      continue;
    }
    const isCited = brief.requirements.some((requirement) => cites(step, requirement));
    const state = verdict.verdict === 'unsafe' && !isCited ? 'unwanted' : 'open';
    judged.set(step.line, { ...opinion, state, proposed: 'no', alternative: said(verdict.alternative) || DROP });
  }
  return scopes.map((scope) => judged.get(scope.line) ?? scope);
}

/** The model adds assumptions, and verifies one only with words of the request. It cannot talk one down. */
export async function judgeAssumptions(
  judge: Judge,
  brief: Brief,
  found: readonly Assumption[],
): Promise<Assumption[]> {
  const assumptions = [...found];
  const outside = new Set(brief.claims.filter((claim) => claim.outside).map((claim) => claim.text));
  for (const verdict of (await askAuditor(judge, brief, INSTRUCTIONS.assumptions, REPLIES.assumptions)).assumptions) {
    const line = await lineOf(brief.snapshot.text, verdict);
    const passage = line ? brief.snapshot.passages.findLast((candidate) => candidate.line <= line) : undefined;
    const backing = verdict.state === 'verified' ? await placeOf(brief.sources, verdict.backing) : undefined;
    if (!passage || (verdict.state === 'verified' && !backing)) {
      judge.onUnfounded();
      continue;
    }
    const judged = {
      state: verdict.state,
      note: backing ? `${backing.file}:${backing.line} says "${backing.text}".` : said(verdict.note),
      model: judge.model.name,
    };
    const [known, another] = assumptions.filter((assumption) => assumption.line === passage.line);
    if (!known) assumptions.push({ line: passage.line, text: said(verdict.quote), ...judged });
    else if (
      !another &&
      !outside.has(known.text) &&
      (known.state === 'weak' || (known.state === 'unresolved' && backing))
    )
      assumptions[assumptions.indexOf(known)] = { ...known, ...judged };
  }
  return assumptions.sort((a, b) => a.line - b.line);
}
