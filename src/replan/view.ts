import * as z from 'zod';

export const replanViewSchema = z.object({});
export const replanActionSchema = z.object({ type: z.literal('refresh') });
