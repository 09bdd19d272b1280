import { auditPlan } from '../../src/audit/audit';
import type { Asker } from '../../src/base/ask';
import { openCodebase } from '../../src/codebase/codebase';
import { type Model, ModelError, type ModelRequest } from '../../src/models/model';
import { createContext, type ReviewHost } from '../../src/review/context';
import { playRounds } from '../../src/review/engine';
import { changedMeanwhile } from '../../src/review/plan-document';
import { type Run, runSchema } from '../../src/review/record';
import { type LegOptions, newRun } from '../../src/review/run';
import { scriptedAsker } from '../support/asker';
import { memoryCodebase } from '../support/memory';

export const CODE = {
  'package.json': '{ "scripts": { "test": "mocha" } }\n',
  'src/cart.ts': 'export function total(prices: number[]) {\n  return prices.reduce((a, b) => a + b, 0);\n}\n',
};

export const PLAN = `# Plan: Add coupons

_Locked via Planproof — 2026-01-01. Terms per CONTEXT.md._

## Goal

A coupon takes a fixed amount off.

## Approach

1. Modify \`src/cart.ts\` to subtract the coupon.
2. Show the amount on the receipt.

## Key decisions & tradeoffs

- The amount comes off before tax.

## Implementation checklist

- [ ] Subtract the coupon — check: \`npm test\` passes
- [ ] Show the amount — check: \`npm test\` passes

## Verification

- \`npm test\` passes.

## Risks / open questions

## Out of scope

- Percentages
`;

export const ENDEAVOR = '# Endeavor Plan: Shop\n\n## Goal\n\nSell things.\n';

export const APPROVE = { verdict: 'APPROVE', reason: 'It holds.', issues: [] };
export const NEGATIVE = {
  category: 'Edge case',
  summary: 'A large coupon makes the total negative.',
  line: 11,
  fix: 'Clamp the total at zero.',
};
export const objecting = (...issues: object[]) => ({ verdict: 'REQUEST_CHANGES', reason: 'Not yet.', issues });
export const fixing = (id: string, find = 'subtract the coupon.', replace = 'subtract the coupon, down to zero.') => ({
  changes: [{ issues: [id], action: 'Clamped the total.', edits: [{ find, replace }] }],
});

export type Part = 'reviewer' | 'verifier' | 'updater' | 'interviewer';

/** Which part a conversation plays, from its instructions. */
export function partOf(instructions: string): Part {
  if (instructions.includes('You are the claim verifier')) return 'verifier';
  if (instructions.includes('You interview a developer')) return 'interviewer';
  return instructions.includes('You review an implementation plan') ? 'reviewer' : 'updater';
}

export type Request = ModelRequest<unknown>;
type Reply = object | 'malformed' | 'unavailable' | 'timeout';
export type Parts = Partial<Record<Part, Reply[] | ((request: Request) => Reply | Promise<Reply>)>>;

/** Whether the conversation is that of the reviewer with this name. */
export const isReviewer = (name: string, { task }: Request) => Boolean(task?.includes(`${name} reviewer`));

export const documentOf = (request: Request, label: string) =>
  request.documents.find((document) => document.label === label)?.text ?? '';

/** A model that plays each part from a list, whose last entry repeats, or from a function. Its replies pass through the real schema. */
export function playedModel(parts: Parts) {
  const requests: Request[] = [];
  const model: Model = {
    name: 'played',
    tokenBudget: 100_000,
    async complete(request) {
      const part = partOf(request.instructions);
      const script = parts[part] ?? [part === 'reviewer' ? APPROVE : part === 'verifier' ? { rulings: [] } : {}];
      const turn = requests.filter(({ instructions }) => partOf(instructions) === part).length;
      requests.push(request);
      request.onUsage?.({ calls: 1, inputTokens: 10, outputTokens: 2 });
      const reply = await (typeof script === 'function' ? script(request) : (script[turn] ?? script.at(-1)!));
      if (typeof reply === 'string') throw new ModelError(reply, `The model is ${reply}.`);
      return request.schema.parse(reply);
    },
  };
  return Object.assign(model, {
    requests,
    of: (part: Part) => requests.filter(({ instructions }) => partOf(instructions) === part),
  });
}

export function sourceOf(model?: Model) {
  return async () => (model ? { model } : { reason: 'No model is set up.' });
}

interface MemoryOptions extends Partial<LegOptions> {
  text?: string;
  files?: Record<string, string>;
  model?: Model;
  /** By default it accepts each revision. */
  asker?: Asker;
  audit?: ReviewHost['audit'];
  progress?: (activity: string) => void;
  /** Told of each save before it lasts; it may throw, as a crash. */
  onSave?: (run: Run) => void;
}

/** A run whose plan and record are in memory. `restart` gives the context that a new process would have. */
export function memoryRun(
  flow: Run['flow'],
  {
    text = PLAN,
    files = CODE,
    model,
    asker = scriptedAsker({ 'review.save-revision': 'accept', 'review.apply-fixes': 'accept' }),
    audit,
    progress,
    onSave,
    mode = 'auto',
    rounds = 10,
    edits,
  }: MemoryOptions = {},
) {
  const codebase = memoryCodebase(files);
  const plan = {
    text,
    read: async () => plan.text,
    async replace(expected: string, next: string) {
      if (plan.text !== expected) throw changedMeanwhile('PLAN.md');
      plan.text = next;
    },
  };
  let saved = JSON.stringify(
    newRun({ flow, root: codebase.root, plan: { title: 'Add coupons' } }, { mode, rounds, edits }),
  );
  const restart = () => {
    const run = runSchema.parse(JSON.parse(saved));
    const save = async () => {
      onSave?.(run);
      saved = JSON.stringify(run);
    };
    const context = createContext({ run, save }, plan, {
      codebase,
      asker,
      models: sourceOf(model),
      audit: audit ?? ((input) => auditPlan(input, codebase)),
      progress,
    });
    const play = async () => {
      await context.engage();
      return playRounds(context);
    };
    return { context, run, play };
  };
  return { ...restart(), plan, restart };
}

/** A host on a real folder, which keeps its records in that folder's scratch home. */
export function hostOn(folder: { root: string; env: { PLANPROOF_HOME: string } }, asker: Asker, model?: Model) {
  process.env.PLANPROOF_HOME = folder.env.PLANPROOF_HOME;
  const said: string[] = [];
  const host: ReviewHost = {
    codebase: openCodebase(folder.root),
    asker,
    models: sourceOf(model),
    say: (line) => said.push(line),
  };
  return Object.assign(host, { said });
}

export function restoreHomeAfter() {
  let home: string | undefined;
  before(() => (home = process.env.PLANPROOF_HOME));
  after(() => (home === undefined ? delete process.env.PLANPROOF_HOME : (process.env.PLANPROOF_HOME = home)));
}

export const fatesOf = (run: Run) => run.issues.map(({ id, fate }) => `${id} ${fate}`);
