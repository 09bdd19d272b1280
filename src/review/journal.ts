import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { errorCode, PlanproofError } from '../base/errors';
import { homePath, recordNameOf } from '../base/home';
import { writeTextFile } from '../base/safe-write';
import { readTextFile } from '../base/text-file';
import { RECORD_VERSION, type Run, runSchema } from './record';

const RECORD_BYTES = 400 * 1024 * 1024;

/** A run, and the one way to make a change to it last. */
export interface Journal {
  readonly run: Run;
  save(): Promise<void>;
}

export interface RunStore {
  /** The plan's last run of this flow. Fails with the code `damaged` or `newer-version`. */
  last(): Run | undefined;
  /** `afterSave` draws whatever follows from the record. Of two processes on one plan, the one that saved last goes on. */
  journal(run: Run, afterSave: (run: Run) => void | Promise<void>): Journal;
}

/** Records lie in the user's folder: they hold the plan's text, and a repository must not be able to supply one. */
export async function openRunStore(flow: Run['flow'], planPath: string): Promise<RunStore> {
  const name = await recordNameOf(planPath);
  const path = homePath('runs', `${flow}-${name}.json`);
  let file = await readTextFile(path, RECORD_BYTES);
  const inTurn = pLimit(1);

  async function write(run: Run): Promise<void> {
    // A failure here shows again, with its cause, in the write.
    await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(() => undefined);
    file = await writeTextFile(path, JSON.stringify(run), { replaces: file }).catch((error: unknown) => {
      if (errorCode(error) !== 'changed-meanwhile') throw error;
      throw new PlanproofError(
        'taken-over',
        'Another Planproof took over the review of this plan, so this one stopped.',
      );
    });
  }

  return {
    last: () => file && parseRun(file.text, path),
    journal: (run, afterSave) => ({ run, save: () => inTurn(() => write(run).then(() => afterSave(run))) }),
  };
}

function parseRun(text: string, path: string): Run {
  const damaged = new PlanproofError(
    'damaged',
    `The record of this plan's last review, ${path}, is damaged. Remove it, or start anew with --restart.`,
  );
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw damaged;
  }
  if (typeof json?.version === 'number' && json.version > RECORD_VERSION) {
    throw new PlanproofError(
      'newer-version',
      `${path} has version ${json.version}, and this Planproof reads up to ${RECORD_VERSION}. Update Planproof.`,
    );
  }
  const { data } = runSchema.safeParse(json);
  if (!data) throw damaged;
  return data;
}
