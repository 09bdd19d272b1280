import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { homePath } from '../base/home';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { sha256 } from '../base/sha256';

export const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;

const schema = z.object({
  /** The last plan that passed the gate: its file, or its text where it has none, and the last commit at that time. */
  gated: z
    .object({
      root: z.string(),
      path: z.string().optional(),
      text: z.string().optional(),
      commit: z.string().optional(),
    })
    .optional(),
  /** A hash of each gap that the agent has been sent back with. */
  sentGaps: z.array(z.string()).default([]),
  wasSentBack: z.boolean().default(false),
});

/** What the hook remembers of one session of an agent. */
export type SessionState = z.infer<typeof schema>;

export const keyOf = (text: string): string => sha256(text).slice(0, 16);

function sessionFile(id: string): JsonFile<SessionState> {
  return { path: homePath('hook', 'sessions', `${keyOf(id)}.json`), schema, version: 1 };
}

export function readSession(id: string): Promise<SessionState> {
  return readJsonFile(sessionFile(id));
}

/** Also forgets the sessions that have long been idle. */
export async function updateSession(id: string, fields: Partial<SessionState>): Promise<void> {
  await updateJsonFile(sessionFile(id), () => Object.entries(fields).map(([key, value]): JsonEdit => [[key], value]));
  const folder = homePath('hook', 'sessions');
  const forgetIfOld = async (path: string): Promise<void> =>
    Date.now() - (await stat(path)).mtimeMs > KEPT_FOR ? rm(path) : undefined;
  await Promise.allSettled((await readdir(folder)).map((name) => forgetIfOld(join(folder, name))));
}
