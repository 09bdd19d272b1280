import * as z from 'zod';
import { redacted } from '../base/redacted-schema';
import { FATES, OUTCOMES, REVIEW_MODES, ROLE_IDS } from './terms';

export const RECORD_VERSION = 2;

const position = z.object({ line: z.int(), column: z.int() });
const usage = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  milliseconds: z.number(),
});

const issue = z.object({
  /** Unique over all rounds. */
  id: z.string(),
  /** A person's issue may wait for a round that has not begun. */
  round: z.int(),
  reviewer: z.enum(ROLE_IDS),
  source: z.enum(['critic', 'model', 'person']),
  /** The same for the same objection, wherever its line has moved. */
  key: z.string(),
  category: redacted,
  summary: redacted,
  description: redacted,
  action: redacted,
  line: z.int().optional(),
  /** What that line said. */
  quote: redacted.optional(),
  /** A mechanical fix, for the text of its own round. */
  edit: z.object({ range: z.object({ start: position, end: position }), newText: z.string() }).optional(),
  /** Why it goes to the claim verifier. `groundless`: nothing that it cites is there. */
  doubt: z.object({ reason: redacted, groundless: z.boolean() }).optional(),
  ruling: z
    .object({
      verdict: z.enum(['CLAIM_VALID', 'CLAIM_INVALID', 'INCONCLUSIVE']),
      by: z.string(),
      reason: redacted,
      order: z.int(),
    })
    .optional(),
  fate: z.enum(FATES),
  /** What was done about it, or why nothing was. */
  note: redacted.optional(),
});

const report = z.object({
  reviewer: z.enum(ROLE_IDS),
  /** Who really reviewed. */
  by: z.string(),
  /** A model's well-formed report is part of it. */
  judged: z.boolean(),
  approves: z.boolean(),
  reason: redacted,
  checks: z.array(z.object({ category: z.string(), found: z.int() })),
  notes: z.array(redacted),
  at: z.string(),
});

const revision = z.object({
  by: z.string(),
  /** An index into `Run.texts`. */
  text: z.int(),
  /** `proposed` is saved before the plan is written, so that a resumed run can tell whether the write happened. */
  state: z.enum(['proposed', 'applied', 'none', 'withheld', 'declined', 'undone']),
  /** The built-in checks have gone over the revised text, in the same round. */
  checked: z.boolean().optional(),
  responses: z.array(z.object({ issue: z.string(), fate: z.enum(['fixed', 'rejected', 'open']), note: redacted })),
});

const round = z.object({
  number: z.int(),
  /** The text under review, as an index into `Run.texts`. */
  text: z.int(),
  reviewers: z.array(z.enum(ROLE_IDS)),
  reports: z.array(report),
  /** Set once every report is in. */
  approved: z.boolean().optional(),
  /** Equal in two rounds that raise the same issues. */
  signature: z.string().optional(),
  revision: revision.optional(),
  /** The model failed before the round was done, so it is the last. */
  failed: z.boolean().optional(),
  done: z.boolean(),
  usage,
});

const interviewQuestion = z.object({
  topic: z.string(),
  prompt: z.string(),
  recommended: z.string(),
  detail: z.string().optional(),
});

const spar = z.object({
  slice: z.string(),
  /** What is known of the slice before the first question. */
  notes: z.string(),
  /** The preflight's line. */
  status: z.string(),
  /** Absolute. */
  logPath: z.string(),
  skipGate: z.boolean(),
  grillRounds: z.int().optional(),
  /** The count of answers at which the person last chose to go on. */
  wentOnAt: z.int(),
  /** The person went on although the draft lacked nothing. */
  pastReady: z.boolean(),
  /** The person chose to reuse the plan, and has yet to say whether it is locked. */
  awaitsLock: z.boolean().optional(),
  answers: z.array(interviewQuestion.extend({ answer: z.string(), written: z.boolean() })),
  /** Kept so that a resumed run asks what the person last saw. */
  pending: interviewQuestion.optional(),
  /** Proposed, and not yet put to the person. */
  adr: z.object({ title: z.string(), text: z.string() }).optional(),
});

export const runSchema = z.object({
  version: z.literal([1, RECORD_VERSION]).transform(() => RECORD_VERSION),
  flow: z.enum(['spar', 'consensus']),
  root: z.string(),
  plan: z.object({ path: z.string().optional(), title: redacted, savedAt: z.string().optional() }),
  startedAt: z.string(),
  stage: z.enum(['interview', 'rounds', 'decision', 'ended']),
  /** The latest series of rounds; "run again" starts another. */
  leg: z.object({
    mode: z.enum(REVIEW_MODES),
    firstRound: z.int(),
    cap: z.int(),
    edits: z.boolean(),
    startedAt: z.string(),
  }),
  /** Who was meant to review, and how many calls the leg is likely to take. */
  backend: z.object({ name: z.string(), likelyCalls: z.int().optional(), fellBack: z.boolean() }).optional(),
  notices: z.array(redacted),
  /** Each version of the plan, once. */
  texts: z.array(z.string()),
  rounds: z.array(round),
  issues: z.array(issue),
  /** Fingerprints of the revisions that the person undid in earlier runs on this plan. */
  undoneBefore: z.array(z.string()).optional(),
  usage,
  outcome: z.enum(OUTCOMES).optional(),
  /** What the person chose at the end. */
  decision: z.enum(['approve', 'skip-gate', 'amend', 'stop', 'hand-off', 'proceed', 'rework']).optional(),
  /** The ids of the issues that were open when the person last approved the plan. */
  openAtApproval: z.array(z.string()).optional(),
  /** A consensus review's folder, relative to the root. */
  folder: z.string().optional(),
  spar: spar.optional(),
});

/** All that a run knows. The engine changes it in place and saves it after each step; files and views are drawn from it. */
export type Run = z.infer<typeof runSchema>;
export type Round = z.infer<typeof round>;
export type Issue = z.infer<typeof issue>;
/** An issue in plain strings, before the record takes it in. */
export type PlainIssue = z.input<typeof issue>;
export type ReviewReport = z.infer<typeof report>;
export type Revision = z.infer<typeof revision>;
export type RunUsage = z.infer<typeof usage>;
export type SparState = z.infer<typeof spar>;
export type InterviewQuestion = z.infer<typeof interviewQuestion>;
