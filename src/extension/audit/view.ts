import * as z from 'zod';
import { reportSchema } from '../../audit/report';

/** What to do about one finding, which its place and code name. */
const remedy = z.object({ type: z.enum(['fix', 'accept', 'waive']), line: z.int(), column: z.int(), code: z.string() });

export const auditViewSchema = z.object({
  /** An absolute path, or the URI of an untitled buffer. */
  plan: z.string(),
  name: z.string(),
  /** Absent while the first audit runs, and after a failure. */
  report: reportSchema.optional(),
  error: z.string().optional(),
  /** Why `report` is no longer kept up to date, as the end of a sentence about the plan. */
  outdated: z.string().optional(),
  /** How many fixes "Fix all" would apply. */
  fixes: z.int(),
  /** The verdict page of an explicit audit, relative to the root. It is written anew when it is opened. */
  page: z.string().optional(),
  /** The item to bring into view. `serial` tells a second click on one lens from the first. */
  focus: z.object({ line: z.int(), serial: z.int() }).optional(),
});

export const auditActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['audit', 'fix-all', 'change-root', 'open-page']) }),
  z.object({ type: z.literal('unfold'), line: z.int() }),
  remedy,
]);

export type AuditView = z.infer<typeof auditViewSchema>;
export type AuditAction = z.infer<typeof auditActionSchema>;
export type Remedy = z.infer<typeof remedy>;
