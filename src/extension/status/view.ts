import * as z from 'zod';
import { actionSchema, statusSchema } from '../../status/report';

export const overviewViewSchema = z.object({
  name: z.string(),
  /** Absent while it is first looked up, and where that failed. */
  status: statusSchema.optional(),
  error: z.string().optional(),
});

export const overviewActionSchema = z.object({ type: actionSchema.shape.id });

export type OverviewAction = z.infer<typeof overviewActionSchema>;
