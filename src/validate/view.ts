import * as z from 'zod';
import { validationSchema } from './result';

export const validateViewSchema = z.object({
  validation: validationSchema,
  phase: z.enum(['running', 'cancelled', 'finished']),
  /** The plan was edited after its snapshot was taken. */
  isStale: z.boolean(),
});

export const validateActionSchema = z.object({
  type: z.enum(['run-again', 'change-request', 'choose-context', 'clear-context', 'cancel']),
});

export type ValidateView = z.infer<typeof validateViewSchema>;
export type ValidateAction = z.infer<typeof validateActionSchema>;
