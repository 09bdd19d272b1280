import * as z from 'zod';
import { PREFERENCES, TRAIT_IDS, UNSET } from './terms';

const preference = z.enum(PREFERENCES);

const question = z.object({
  id: z.string(),
  summary: z.string(),
  /** Absent for a question that is always asked. */
  preference: preference.optional(),
  suggestion: z.object({ preference, reason: z.string() }).optional(),
});

const trait = z.object({
  id: z.enum(TRAIT_IDS),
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

export const tuneActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('refresh') }),
  z.object({ type: z.literal('switch'), name: z.enum(['tuning', 'review']), on: z.boolean() }),
  z.object({ type: z.literal('set'), id: z.string(), preference }),
  z.object({ type: z.literal('declare'), trait: z.enum(TRAIT_IDS), value: z.number().or(z.literal(UNSET)) }),
]);

export type TuneAction = z.infer<typeof tuneActionSchema>;
export type TunedQuestion = z.infer<typeof question>;
export type TraitTracks = z.infer<typeof trait>;
export type Tuning = z.infer<typeof tuningSchema>;
