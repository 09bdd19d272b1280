import * as z from 'zod';

export const JOBS = ['audit', 'validation', 'review', 'approval', 'work'] as const;

export const actionSchema = z.object({
  id: z.enum(['audit', 'validate', 'review', 'spar', 'approve', 'hand-off', 'verify']),
  label: z.string(),
});

const stage = z.object({
  job: z.enum(JOBS),
  /** The job's own word, for scripts. `none`: it has not run. `unreadable`: its record cannot be read. */
  result: z.string(),
  /** The result for a reader. */
  label: z.string(),
  tone: z.enum(['good', 'info', 'warning', 'bad', 'neutral', 'unknown']),
  summary: z.string(),
  /** Whether the result is for the text as it now reads. Absent where there is no result. */
  current: z.boolean().optional(),
  /** Whether it asks for nothing more. */
  settled: z.boolean(),
  open: z.array(z.object({ line: z.int().optional(), text: z.string() })),
  /** What takes this job further, or shows it. */
  action: actionSchema,
});

export const statusSchema = z.object({
  version: z.literal(1),
  root: z.string(),
  plan: z.object({ path: z.string(), name: z.string(), title: z.string() }),
  /** One for each job, in the order of `JOBS`. */
  stages: z.array(stage),
  /** Absent once the work is complete. */
  next: actionSchema.optional(),
});

export type Action = z.infer<typeof actionSchema>;
export type Stage = z.infer<typeof stage>;
export type PlanStatus = z.infer<typeof statusSchema>;
