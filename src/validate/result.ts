import * as z from 'zod';
import { ANSWERS } from './labels';
import { STAGES, STATUSES } from './machine';

const line = z.int().positive();

const requirement = z.object({
  number: z.int().positive(),
  /** The request's own id: `1.2`, `FR-003`, `US1`. */
  id: z.string().optional(),
  tag: z.enum(['EXPLICIT', 'CONSTRAINT', 'IMPLICIT']),
  text: z.string(),
  /** The request's file, or words for where else it came from. */
  source: z.string(),
  line,
});

const trace = requirement.extend({
  coverage: z.enum(['covered', 'partial', 'gap', 'open', 'dismissed']),
  basis: z.enum(['id', 'name', 'terms', 'model', 'answer']),
  /** First lines of the steps that cover it, break it or, while it is open, come nearest. */
  steps: z.array(line),
  note: z.string(),
});

const finding = z.object({
  auditor: z.enum(['traceability', 'yagni', 'assumptions']),
  severity: z.enum(['critical', 'warning', 'info']),
  /** Absent for what the plan as a whole lacks. */
  line: line.optional(),
  section: z.string(),
  message: z.string(),
  requirement: z.int().optional(),
  alternative: z.string().optional(),
  /** The model whose judgement this is. */
  model: z.string().optional(),
});

const claim = z.object({
  line,
  text: z.string(),
  /** It rests on a website. */
  outside: z.boolean(),
  evidence: z.enum(['supported', 'unsupported', 'unclear', 'not-reviewed']),
  source: z.object({ file: z.string(), line, text: z.string() }).optional(),
  model: z.string().optional(),
});

const assumption = z.object({
  line,
  text: z.string(),
  state: z.enum(['verified', 'weak', 'unresolved', 'disproved']),
  note: z.string(),
  answered: z.boolean().optional(),
  model: z.string().optional(),
});

const question = z.object({
  /** What an answer given ahead names it by. */
  key: z.string(),
  topic: z.enum(['coverage', 'scope', 'assumption']),
  prompt: z.string(),
  detail: z.string(),
  line: line.optional(),
});

const contextFile = z.object({
  file: z.string(),
  role: z.enum(['baseline-context', 'local-technical-evidence', 'mixed', 'unreadable']),
  reason: z.string().optional(),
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
  reason: z.string(),
  plan: z.object({ path: z.string(), title: z.string() }),
  /** The files that were written. */
  snapshot: z.string().optional(),
  report: z.string().optional(),
  model: z.string().optional(),
  stages: z.array(stageProgress),
  request: z.array(z.string()),
  context: z.array(contextFile),
  sections: z.array(z.string()),
  steps: z.array(z.object({ line, title: z.string(), section: z.string() })),
  requirements: z.array(trace),
  claims: z.array(claim),
  assumptions: z.array(assumption),
  findings: z.array(finding),
  questions: z.array(question),
  /** By the key of the question that each settled. */
  answers: z.record(z.string(), z.enum(ANSWERS)),
  /** What a reader should know about the run: an evidence gap, an answer that fitted no question. */
  notes: z.array(z.string()),
});

export type Requirement = z.infer<typeof requirement>;
export type Trace = z.infer<typeof trace>;
export type Finding = z.infer<typeof finding>;
export type Claim = z.infer<typeof claim>;
export type Assumption = z.infer<typeof assumption>;
export type OpenQuestion = z.infer<typeof question>;
export type ContextFile = z.infer<typeof contextFile>;
export type StageProgress = z.infer<typeof stageProgress>;
export type Validation = z.infer<typeof validationSchema>;
