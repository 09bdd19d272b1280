import * as z from 'zod';
import { drawingSchema } from '../../map/map';

export const mapViewSchema = z.object({
  /** An absolute path, or the URI of an untitled buffer. */
  plan: z.string(),
  name: z.string(),
  /** Absent while the first one is worked out, and after a failure. */
  drawing: drawingSchema.optional(),
  error: z.string().optional(),
  /** The plan or the code has changed since it was drawn. */
  isOutdated: z.boolean(),
  /** What verify said, where the map shows the work. */
  work: z.string().optional(),
  /** The files for which there is a diff to show. */
  diffs: z.record(z.string(), z.enum(['planned', 'built'])),
});

export const mapActionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('draw') }),
  /** A file of the map: its diff, or else its step, or else the file itself. */
  z.object({ type: z.literal('open'), path: z.string() }),
]);

export type MapView = z.infer<typeof mapViewSchema>;
export type MapAction = z.infer<typeof mapActionSchema>;
