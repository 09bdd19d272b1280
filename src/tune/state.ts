import * as z from 'zod';
import { homePath } from '../base/home';
import type { JsonFile } from '../base/json-file';
import { PREFERENCES } from './terms';

const VERSION = 1;
const version = z.literal(VERSION).optional();
const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

/** Only the five traits are read, so that a field of someone else's beside them damages nothing. */
function byTrait<Value>(value: z.ZodType<Value>): z.ZodType<Partial<Record<string, Value>>> {
  return z
    .object({ scope: value, risk: value, detail: value, autonomy: value, architecture: value })
    .partial()
    .default({});
}

const switches = z.object({ version, tuning: z.boolean().default(false), review: z.boolean().default(false) });

const registry = z.object({
  version,
  questions: z.record(z.string(), z.object({ preference: z.enum(PREFERENCES).default('always-ask') })).default({}),
});

const profile = z.object({
  version,
  declared: byTrait(share),
  observed: byTrait(z.object({ mean: share, samples: count })),
  /** By question: how often it was answered with a recommendation in view, and how often that was taken. */
  answers: z.record(z.string(), z.object({ answered: count.default(0), followed: count.default(0) })).default({}),
});

export type Switches = z.infer<typeof switches>;
export type Registry = z.infer<typeof registry>;
export type Profile = z.infer<typeof profile>;

export const switchesFile = (): JsonFile<Switches> => ({
  path: homePath('hooks.json'),
  schema: switches,
  version: VERSION,
});
export const registryFile = (): JsonFile<Registry> => ({
  path: homePath('question-registry.json'),
  schema: registry,
  version: VERSION,
});
export const profileFile = (): JsonFile<Profile> => ({
  path: homePath('developer-profile.json'),
  schema: profile,
  version: VERSION,
});
