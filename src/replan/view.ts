import * as z from 'zod';
import { redacted } from '../base/redacted-schema';

const texts = z.array(z.string()).readonly();

export const replanViewSchema = z.object({
  root: z.string(),
  /** How to find the unit again: its folder, or the number of a fix that has none. */
  target: z.string(),
  unit: z.string(),
  status: z.string(),
  route: z.enum(['replan', 'decision', 'fold', 'close-out', 'execute', 'plan-from-issue']),
  next: z.string(),
  ledger: z.string().optional(),
  spec: z.string().optional(),
  readSet: texts,
  openRows: z.int(),
  rows: z
    .array(
      z.object({
        id: z.string(),
        line: z.int(),
        route: z.enum(['replan', 'decision', 'fold']),
        location: redacted,
        text: redacted,
        /** The phases that cite it. */
        phases: texts,
      }),
    )
    .readonly(),
  ledgerNotes: z.array(z.object({ line: z.int(), message: z.string() })).readonly(),
  /** A replan is drafting, or waits for an answer. */
  isRunning: z.boolean().optional(),
  proposal: z
    .object({
      revision: z.string(),
      phases: z
        .array(
          z.object({
            id: z.string(),
            line: z.int(),
            title: redacted,
            layer: z.string(),
            finding: z.string().optional(),
            command: z.string(),
          }),
        )
        .readonly(),
      diff: redacted,
      notes: texts,
      needs: texts,
      appended: z.object({ commit: z.string().optional(), notCommitted: z.string().optional() }).optional(),
    })
    .optional(),
});

export const replanActionSchema = z.object({ type: z.enum(['replan', 'review', 'refresh']) });

export type ReplanView = z.infer<typeof replanViewSchema>;
export type ReplanAction = z.infer<typeof replanActionSchema>;
