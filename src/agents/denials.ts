import * as z from 'zod';
import { homePath } from '../base/home';
import { type JsonEdit, updateJsonFile } from '../base/json-file';
import { KEPT_FOR, keyOf } from './sessions';

export const MOST_DENIALS = 3;

const schema = z.object({
  sessions: z.record(z.string(), z.object({ denials: z.int().nonnegative(), at: z.number() })).default({}),
});

/** Counts a session's denials in a row. True where this plan may be denied; a pass, or a plan let through, starts the count anew. */
export async function mayDeny(sessionId: string, isFaulty: boolean): Promise<boolean> {
  const key = keyOf(sessionId);
  const now = Date.now();
  const denies = (denials = 0): boolean => isFaulty && denials < MOST_DENIALS;
  const before = await updateJsonFile(
    { path: homePath('hook', 'denials.json'), schema, version: 1 },
    ({ sessions }) => {
      const denials = sessions[key]?.denials ?? 0;
      const ended = Object.entries(sessions).filter(([id, { at }]) =>
        id === key ? !denies(denials) : now - at > KEPT_FOR,
      );
      const removals = ended.map(([id]): JsonEdit => [['sessions', id], undefined]);
      return denies(denials) ? [...removals, [['sessions', key], { denials: denials + 1, at: now }]] : removals;
    },
  );
  return denies(before.sessions[key]?.denials);
}
