import * as z from 'zod';
import { validationSchema } from './result';

export const validateViewSchema = z.object({
  validation: validationSchema,
  phase: z.enum(['running', 'cancelled', 'finished']),
  /** The digest of the plan, the request and each context file as they were read, by path. 0.1.0 stored none. */
  basis: z.record(z.string(), z.string()).optional(),
  /** The names of those that read otherwise now. */
  changed: z.array(z.string()).default([]),
  /** Why a later run left this result in place. */
  notice: z.string().optional(),
});

export const validateActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['run-again', 'change-request', 'choose-context', 'clear-context', 'cancel']) }),
  z.object({ type: z.literal('answer'), answers: validationSchema.shape.answers }),
  z.object({ type: z.literal('take-back'), keys: z.array(z.string()) }),
]);

export type ValidateView = z.infer<typeof validateViewSchema>;
export type ValidateAction = z.infer<typeof validateActionSchema>;
