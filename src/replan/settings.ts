import { posix, win32 } from 'node:path';
import * as z from 'zod';
import { PlanproofError } from '../base/errors';
import { LAYERS } from './layers';

const folder = z
  .string()
  .trim()
  .min(1)
  .transform((path) => posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, ''))
  .refine(
    (path) => path !== '' && !win32.isAbsolute(path) && path.split('/')[0] !== '..',
    'expected a relative path inside the workspace',
  );

const schema = z.object({
  featuresFolder: folder.default('docs/features'),
  fixFolder: folder.default('docs/fix'),
  layers: z.partialRecord(z.enum(LAYERS), z.array(z.string().min(1))).default({}),
});

export type UnitSettings = z.infer<typeof schema>;

/** Checks the `planproof.units.*` settings, whichever host supplies them. */
export function unitSettings(valueOf: (name: string) => unknown = () => undefined): UnitSettings {
  const result = schema.safeParse(Object.fromEntries(Object.keys(schema.shape).map((name) => [name, valueOf(name)])));
  if (result.success) return result.data;
  const causes = result.error.issues.map((issue) => `planproof.units.${issue.path.join('.')}: ${issue.message}`);
  throw new PlanproofError('bad-setting', `Cannot use the setting ${causes.join('; ')}.`);
}
