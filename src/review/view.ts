import * as z from 'zod';
import { FATES } from './terms';

const issue = z.object({
  id: z.string(),
  /** The same for the same objection, when a later round raises it under a new id. */
  key: z.string().optional(),
  category: z.string(),
  summary: z.string(),
  description: z.string(),
  action: z.string(),
  /** In the plan as it now reads, where its line can still be found. */
  line: z.int().optional(),
  fate: z.enum(FATES),
  note: z.string().optional(),
  /** What the claim verifier said, or that it is at work. */
  ruling: z.string().optional(),
  canSettle: z.boolean(),
});

const round = z.object({
  number: z.int(),
  /** `Round 2`, or the name of the built-in checks. */
  name: z.string().optional(),
  status: z.string(),
  /** Undefined while reports are coming in. */
  approved: z.boolean().optional(),
  done: z.boolean(),
  reviewers: z.array(
    z.object({
      name: z.string(),
      by: z.string().optional(),
      approves: z.boolean().optional(),
      reason: z.string().optional(),
    }),
  ),
  issues: z.array(issue),
  tally: z.string(),
  diff: z.string().optional(),
  /** What became of the revision. */
  revision: z.string().optional(),
  canUndo: z.boolean(),
  usage: z.string(),
});

export const reviewViewSchema = z.object({
  flow: z.enum(['spar', 'consensus']),
  title: z.string(),
  root: z.string(),
  planPath: z.string(),
  /** Whether this window is working on it, or asking about it. */
  live: z.boolean(),
  stage: z.enum(['interview', 'rounds', 'decision', 'ended']),
  headline: z.string(),
  tone: z.enum(['good', 'info', 'warning', 'bad', 'neutral']),
  summary: z.string(),
  /** The step under way. */
  activity: z.string().optional(),
  /** How long that step had taken when this view was drawn. */
  activityMs: z.number().optional(),
  isReportOnly: z.boolean().optional(),
  notices: z.array(z.string()),
  status: z.string().optional(),
  answers: z.array(z.object({ prompt: z.string(), answer: z.string() })),
  open: z.array(issue),
  /** How many open issues the list leaves out. */
  moreOpen: z.int(),
  /** Own issues that are closed and belong to no round. */
  settled: z.array(issue).optional(),
  rounds: z.array(round),
  usage: z.string(),
  budget: z.string().optional(),
  /** The log or review.md, once it is there. */
  recordPath: z.string().optional(),
  handOff: z.string().optional(),
});

export const reviewActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['cancel', 'resume', 'undo', 'copyHandOff']) }),
  z.object({ type: z.literal('raise'), text: z.string(), line: z.int().optional() }),
  z.object({ type: z.literal('challenge'), id: z.string(), reason: z.string() }),
  z.object({ type: z.literal('settle'), id: z.string() }),
]);

export type ReviewView = z.infer<typeof reviewViewSchema>;
export type RoundView = z.infer<typeof round>;
export type IssueView = z.infer<typeof issue>;
export type ReviewAction = z.infer<typeof reviewActionSchema>;
