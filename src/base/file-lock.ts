import { errorCode } from './errors';

/** The lock of a killed process is taken over after this long. */
const STALE_MS = 5000;
const WAITING = { retries: 200, minTimeout: 10, maxTimeout: 150, randomize: true };

/** Waits for the lock that Planproof's processes share on a file, and gives its release. The file's folder must exist. */
export async function lockFile(path: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const { default: retry, AbortError } = await import('p-retry');
  // A lost lock is no reason to stop: a write still refuses to replace a change that it has not read.
  const options = { realpath: false, stale: STALE_MS, onCompromised: () => undefined };
  const release = await retry(
    () =>
      lockfile.lock(path, options).catch((error: Error) => {
        throw errorCode(error) === 'ELOCKED' ? new Error('another process holds its lock') : new AbortError(error);
      }),
    WAITING,
  );
  return () => release().catch(() => undefined);
}
