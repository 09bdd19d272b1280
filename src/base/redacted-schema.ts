import * as z from 'zod';

/** The schema of `Redacted`: a field of a result that holds words from a plan, a repository, a model or a person. */
export const redacted: z.core.$ZodBranded<z.ZodString, 'redacted'> = z.string().brand<'redacted'>();
