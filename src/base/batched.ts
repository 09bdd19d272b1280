import { setImmediate as nextTurn } from 'node:timers/promises';

/** Gathers the requests of one turn of the event loop into a single call, whose answers come in the same order. */
export function batched<Request, Answer>(
  answerAll: (requests: readonly Request[]) => Promise<readonly Answer[]>,
): (request: Request) => Promise<Answer> {
  let batch: { requests: Request[]; answers: Promise<readonly Answer[]> } | undefined;
  return async (request) => {
    if (!batch) {
      const requests: Request[] = [];
      const answers = nextTurn().then(() => {
        batch = undefined;
        return answerAll(requests);
      });
      batch = { requests, answers };
    }
    const index = batch.requests.push(request) - 1;
    return (await batch.answers)[index] as Answer;
  };
}
