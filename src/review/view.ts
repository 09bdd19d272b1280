import * as z from 'zod';

export const reviewViewSchema = z.object({});
export const reviewActionSchema = z.object({ type: z.literal('refresh') });
