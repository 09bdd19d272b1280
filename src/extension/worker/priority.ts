import { setTimeout as delay } from 'node:timers/promises';

/** A review calls the worker several times in a row, and what starts between two calls would only be stopped again. */
const LULL_MS = 200;

/** Work that stops when its signal is aborted, and can be begun again. */
type Job<Result> = (signal: AbortSignal | undefined) => Promise<Result>;

/** The worker has one thread, so what a person waits for must not share it with what only keeps a view up to date. */
export interface Priority {
  /** Runs at once, and stops what runs in the background. */
  foreground<Result>(job: Job<Result>, signal?: AbortSignal): Promise<Result>;
  /** Runs when nothing runs in the foreground, and begins again where that has stopped it. */
  background<Result>(job: Job<Result>, signal?: AbortSignal): Promise<Result>;
}

export function createPriority(): Priority {
  const urgent = new Set<Promise<unknown>>();
  const yielding = new Set<AbortController>();
  return {
    foreground(job, signal) {
      for (const controller of yielding) controller.abort();
      const running = job(signal);
      const ended: Promise<unknown> = Promise.allSettled([running])
        .then(() => delay(LULL_MS))
        .then(() => urgent.delete(ended));
      urgent.add(ended);
      return running;
    },
    async background(job, signal) {
      for (;;) {
        while (urgent.size) await Promise.all(urgent);
        signal?.throwIfAborted();
        const controller = new AbortController();
        yielding.add(controller);
        try {
          return await job(signal ? AbortSignal.any([signal, controller.signal]) : controller.signal);
        } catch (error) {
          if (!controller.signal.aborted) throw error;
        } finally {
          yielding.delete(controller);
        }
      }
    },
  };
}
