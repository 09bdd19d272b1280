import { join } from 'node:path';

/** A file that ships with Planproof. `src/` and `dist/` both lie directly under the package's root. */
export function assetPath(...parts: readonly string[]): string {
  return join(__dirname, '..', ...parts);
}
