import * as z from 'zod';

export const validateViewSchema = z.object({});
export const validateActionSchema = z.object({ type: z.literal('refresh') });
