import * as z from 'zod';
import { redacted } from '../base/redacted-schema';

const file = z.object({
  /** From the root. */
  path: redacted,
  /** What the plan does to it. */
  change: z.enum(['create', 'change', 'delete', 'none']),
  /** The tasks that ask for it, each with the line at which it does. `name` is empty where a task has none. */
  steps: z.array(z.object({ line: z.int().positive(), name: redacted, title: redacted })),
  /** The finding that says how the plan breaks it, and the line of the file that breaks. */
  broken: z.object({ message: redacted, line: z.int().positive() }).optional(),
  /** Only after verify, and only where it could tell. */
  work: z.enum(['built', 'gap', 'not-built', 'unplanned']).optional(),
});

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

const layout = z.object({
  width: z.number(),
  height: z.number(),
  folders: z.array(
    z.object({ path: z.string(), label: z.string(), box, files: z.array(z.object({ file, label: z.string(), box })) }),
  ),
  /** `route` is SVG path data, from the importer to what it imports. */
  imports: z.array(z.object({ from: z.string(), to: z.string(), route: z.string() })),
  /** Where there are any, these routes are drawn in place of the imports, until a file is picked out. */
  bundles: z.array(z.string()),
});

export const drawingSchema = layout.extend({
  /** The same map in one column, for a panel in which this one does not fit. */
  narrow: layout.optional(),
  notes: z.array(z.string()),
});

export type MapFile = z.infer<typeof file>;
export type Box = z.infer<typeof box>;
export type Layout = z.infer<typeof layout>;
/** A map that is laid out. */
export type Drawing = z.infer<typeof drawingSchema>;

export interface Import {
  readonly from: string;
  readonly to: string;
}

/** What a plan touches. */
export interface PlanMap {
  readonly files: readonly MapFile[];
  readonly imports: readonly Import[];
  /** What was left out. */
  readonly notes: readonly string[];
  /** Files as the plan would leave them, where its edits could be applied. They are not redacted, and are for the editor alone. */
  readonly texts: ReadonlyMap<string, string>;
}
