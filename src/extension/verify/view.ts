import * as z from 'zod';
import { redacted } from '../../base/redacted-schema';
import { verificationSchema } from '../../verify/report';

export const verifyViewSchema = z.object({
  /** An absolute path, or the URI of an untitled buffer. */
  plan: z.string(),
  name: z.string(),
  /** Absent after a failure. */
  report: verificationSchema.optional(),
  error: z.string().optional(),
  /** The plan was closed, so `report` no longer follows the work. */
  isOutdated: z.boolean(),
  /** It is a unit's SPEC, whose gaps go to the ledger. */
  isUnit: z.boolean(),
  /** What would be appended for the gaps, while the question is open. */
  offer: z.object({ kind: z.string(), diff: redacted, notes: z.array(z.string()).readonly() }).optional(),
  /** The step to bring into view. `serial` tells a second click on one lens from the first. */
  focus: z.object({ line: z.int(), serial: z.int() }).optional(),
});

export const verifyActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['verify', 'copy-prompt', 'follow-up']) }),
  /** A path that the report gives as a place. */
  z.object({ type: z.literal('diff'), path: z.string(), line: z.int().positive().optional() }),
]);

export type VerifyView = z.infer<typeof verifyViewSchema>;
export type VerifyAction = z.infer<typeof verifyActionSchema>;
