import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';

/**
 * The path of a program on `PATH`. A search by bare name would also try the current folder, on Windows before all others,
 * and a repository could put its own program there.
 */
export function findOnPath(name: string, path: string | undefined): string | undefined {
  for (const folder of (path ?? '').split(delimiter).filter((entry) => isAbsolute(entry))) {
    const found = which.sync(join(folder, name), { nothrow: true });
    if (found) return found;
  }
  return undefined;
}

/** Only a real executable starts on Windows without a shell. */
export function executableName(name: string): string {
  return process.platform === 'win32' ? `${name}.exe` : name;
}
