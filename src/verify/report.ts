import * as z from 'zod';
import { reportSchema } from '../audit/report';
import { redacted } from '../base/redacted-schema';
import { GAP_CODES } from './gaps';

export const STEP_STATUSES = ['done', 'differs', 'partial', 'not-started', 'unchecked'] as const;

const line = z.int().positive();

/** A file today, relative to the root. Its diff is against `from`, or else the same path, at the start's commit. */
const place = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'renamed', 'deleted', 'unchanged', 'absent', 'unknown']),
  from: z.string().optional(),
  line: line.optional(),
});

const side = z.object({ line, endLine: line, text: redacted });

const evidence = z.object({
  kind: z.enum(['as-planned', 'differs']),
  /** Where the plan asks for it. */
  line,
  target: redacted,
  message: redacted,
  place: place.optional(),
  /** For code that differs: lines of the plan, and those of `place` that stand for them. */
  sides: z.object({ planned: side, built: side }).optional(),
});

const gap = z.object({
  code: z.enum(GAP_CODES),
  /** One name, title or path. */
  target: redacted,
  /** Where the plan asks for it. */
  line,
  /** The step or sub-step that asks for it is ticked. */
  ticked: z.boolean(),
  message: redacted,
  place: place.optional(),
});

const step = z.object({
  line,
  endLine: line,
  /** "task 3" or "T004"; empty where it has none. */
  name: redacted,
  title: redacted,
  /** False for a section that asks for something outside all steps. It is listed only where it has a gap. */
  isStep: z.boolean(),
  /** The plan's own claim, which is never evidence. */
  ticked: z.boolean(),
  status: z.enum(STEP_STATUSES),
  /** All that could be seen is that its files changed: it gives no code and no name to look for. */
  filesOnly: z.boolean(),
  gaps: z.array(gap),
  evidence: z.array(evidence),
});

const change = place.extend({ message: redacted });

export const verificationSchema = z.object({
  version: z.literal(1),
  /** `complete` needs a checked step, no gap, and no input past a limit. */
  decision: z.enum(['complete', 'incomplete', 'unchecked']),
  rationale: redacted,
  root: z.string(),
  plan: reportSchema.shape.plan,
  /** Without a commit, only what the present code can show was checked. */
  start: z.object({
    commit: z.string().optional(),
    source: z.enum(['given', 'approval', 'plan', 'none']),
    message: redacted,
  }),
  /** Steps by status. */
  counts: z.record(z.enum(STEP_STATUSES), z.int()),
  steps: z.array(step),
  /** Steps that build nothing, such as "Run the tests". They are neither judged nor counted. */
  checks: z.array(z.object({ line, title: redacted })),
  /** Changed files that no step accounts for. */
  unplanned: z.array(change),
  /** New declarations in planned files that no step accounts for. */
  unplannedDeclarations: z.array(change.extend({ name: redacted })),
  /** Changed files that no step asks for, and that come with honest work. */
  setApart: z.array(
    change.extend({ reason: z.enum(['lock-file', 'generated', 'snapshot', 'test', 'follows', 'named', 'plan']) }),
  ),
  /** What was not looked at. */
  notes: z.array(redacted),
});

export type Verification = z.infer<typeof verificationSchema>;
export type VerifiedStep = z.infer<typeof step>;
export type StepStatus = VerifiedStep['status'];
export type Gap = z.infer<typeof gap>;
export type StepEvidence = z.infer<typeof evidence>;
export type Place = z.infer<typeof place>;
export type SetApartReason = Verification['setApart'][number]['reason'];
