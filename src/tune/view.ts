import * as z from 'zod';
import { PREFERENCES } from './terms';

const preference = z.enum(PREFERENCES);

const question = z.object({
  id: z.string(),
  summary: z.string(),
  /** Absent for a question that is always asked. */
  preference: preference.optional(),
  suggestion: z.object({ preference, reason: z.string() }).optional(),
});

const trait = z.object({
  id: z.enum(['scope', 'risk', 'detail', 'autonomy', 'architecture']),
  declared: z.number().optional(),
  /** What the person's answers suggest, over `samples` of them. */
  observed: z.number().optional(),
  samples: z.int(),
  /** Observed minus declared. */
  gap: z.number().optional(),
});

/** A part is absent where its file cannot be read, and `problems` says why. */
export const tuningSchema = z.object({
  version: z.literal(1),
  folder: z.string(),
  switches: z.object({ tuning: z.boolean(), review: z.boolean() }).optional(),
  questions: z.array(question).optional(),
  traits: z.array(trait).optional(),
  problems: z.array(z.string()),
});

export type TunedQuestion = z.infer<typeof question>;
export type TraitTracks = z.infer<typeof trait>;
export type Tuning = z.infer<typeof tuningSchema>;
