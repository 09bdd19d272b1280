import { plural } from '../base/words';
import { ModelError } from './model';

/** Ends at the time limit or on cancellation, even where `work` ignores its signal. The signal always fires in the end. */
export async function withinTime<Result>(
  name: string,
  seconds: number,
  cancel: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  cancel?.throwIfAborted();
  const controller = new AbortController();
  const stop = (): void => controller.abort(cancel?.reason);
  const timer = setTimeout(
    () => controller.abort(new ModelError('timeout', `${name} did not finish within ${plural(seconds, 'second')}.`)),
    seconds * 1000,
  );
  cancel?.addEventListener('abort', stop);
  try {
    return await new Promise<Result>((resolve, reject) => {
      controller.signal.addEventListener('abort', () => reject(controller.signal.reason));
      work(controller.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener('abort', stop);
    controller.abort();
  }
}
