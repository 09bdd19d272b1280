import type { Asker, Question } from '../base/ask';
import { errorCode } from '../base/errors';

/** With nobody to ask, a question stays open, as if it had been dismissed. */
export function askOrLeave<Value extends string>(
  asker: Asker,
  question: Question<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  return asker.ask(question, signal).catch((error: unknown) => {
    if (errorCode(error) === 'needs-answer') return undefined;
    throw error;
  });
}
