import { parse } from 'jsonc-parser';
// The small build of zod, since many audits pass here.
import * as z from 'zod/mini';

const entries = z.optional(z.record(z.string(), z.unknown()));
const manifestSchema = z.object({
  name: z.optional(z.string()),
  scripts: entries,
  dependencies: entries,
  devDependencies: entries,
  peerDependencies: entries,
  optionalDependencies: entries,
  /** Composer's dependencies. */
  require: z.catch(entries, undefined),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** A package.json; undefined where the text is none. */
export function parseManifest(text: string): Manifest | undefined {
  return manifestSchema.safeParse(parse(text)).data;
}
