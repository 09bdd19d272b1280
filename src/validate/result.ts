import * as z from 'zod';
import { redacted } from '../base/redacted-schema';
import { ANSWERS } from './answers';
import { STAGES, STATUSES } from './machine';

const line = z.int().positive();

const requirement = z.object({
  number: z.int().positive(),
  /** The request's own id: `1.2`, `FR-003`, `US1`. */
  id: z.string().optional(),
  tag: z.enum(['EXPLICIT', 'CONSTRAINT', 'IMPLICIT']),
  text: redacted,
  /** The request's file, or words for where else it came from. */
  source: redacted,
  line,
});

const trace = requirement.extend({
  coverage: z.enum(['covered', 'partial', 'gap', 'open', 'dismissed']),
  /** `terms` leaves it open. `name` is found only in results that 0.1.0 stored. */
  basis: z.enum(['id', 'edits', 'name', 'terms', 'model', 'answer']),
  /** First lines of the steps that cover it, break it or, while it is open, come nearest. */
  steps: z.array(line),
  note: redacted,
});

const finding = z.object({
  auditor: z.enum(['traceability', 'yagni', 'assumptions']),
  severity: z.enum(['critical', 'warning', 'info']),
  /** Absent for what the plan as a whole lacks. */
  line: line.optional(),
  section: redacted,
  message: redacted,
  requirement: z.int().optional(),
  alternative: redacted.optional(),
  /** The model whose judgement this is. */
  model: redacted.optional(),
});

const claim = z.object({
  line,
  text: redacted,
  /** It rests on a website. */
  outside: z.boolean(),
  evidence: z.enum(['supported', 'unsupported', 'unclear', 'not-reviewed']),
  source: z.object({ file: redacted, line, text: redacted }).optional(),
  model: redacted.optional(),
});

const assumption = z.object({
  line,
  text: redacted,
  state: z.enum(['verified', 'weak', 'unresolved', 'disproved']),
  note: redacted,
  answered: z.boolean().optional(),
  model: redacted.optional(),
});

const question = z.object({
  /** What an answer given ahead names it by. */
  key: z.string(),
  topic: z.enum(['coverage', 'scope', 'assumption']),
  prompt: redacted,
  detail: redacted,
  line: line.optional(),
  /** First lines of the steps that it is about. */
  steps: z.array(line).optional(),
  /** The answer that shared words or a model suggest. It counts only once it is confirmed. */
  proposed: z.enum(ANSWERS).optional(),
});

const answeredQuestion = question.extend({ answer: z.enum(ANSWERS) });

const contextFile = z.object({
  file: redacted,
  role: z.enum(['baseline-context', 'local-technical-evidence', 'mixed', 'unreadable']),
  reason: redacted.optional(),
});

const stageProgress = z.object({
  stage: z.enum(STAGES),
  state: z.enum(['waiting', 'running', 'done', 'skipped', 'stopped']),
  retries: z.int(),
});

/** A validation as far as it has come. All of its text is redacted. */
export const validationSchema = z.object({
  version: z.literal(1),
  /** Absent while it runs. */
  status: z.enum(STATUSES).optional(),
  reason: redacted,
  plan: z.object({ path: z.string(), title: redacted }),
  /** The files that were written. */
  snapshot: z.string().optional(),
  report: z.string().optional(),
  /** Of their texts, to tell later whether someone has edited them. */
  digests: z.array(z.string()).optional(),
  model: redacted.optional(),
  stages: z.array(stageProgress),
  request: z.array(redacted),
  context: z.array(contextFile),
  sections: z.array(redacted),
  steps: z.array(z.object({ line, title: redacted, section: redacted })),
  requirements: z.array(trace),
  claims: z.array(claim),
  assumptions: z.array(assumption),
  findings: z.array(finding),
  questions: z.array(question),
  answered: z.array(answeredQuestion).default([]),
  /** By the key of the question that each settled. */
  answers: z.record(z.string(), z.enum(ANSWERS)),
  /** What a reader should know about the run: an evidence gap, an answer that fitted no question. */
  notes: z.array(redacted),
});

// The auditors work with plain text. It becomes `Redacted` on its way into a `Validation`.
export type Requirement = z.input<typeof requirement>;
export type Trace = z.input<typeof trace>;
export type Finding = z.input<typeof finding>;
export type Claim = z.input<typeof claim>;
export type Assumption = z.input<typeof assumption>;
export type OpenQuestion = z.input<typeof question>;
export type AnsweredQuestion = z.input<typeof answeredQuestion>;
export type ContextFile = z.input<typeof contextFile>;
export type StageProgress = z.input<typeof stageProgress>;
export type Validation = z.infer<typeof validationSchema>;
