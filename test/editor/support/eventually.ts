import { setTimeout as delay } from 'node:timers/promises';

/** Retries an assertion until it holds, and fails with its last failure. */
export async function eventually<Result>(check: () => Result | PromiseLike<Result>, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; ; await delay(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
