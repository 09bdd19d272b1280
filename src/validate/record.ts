import * as z from 'zod';
import { causeOf } from '../base/errors';
import { homePath, recordNameOf } from '../base/home';
import { type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { STATUSES } from './machine';

const recordSchema = z.object({
  status: z.enum(STATUSES),
  reason: z.string(),
  /** The digest of the plan as it was read. */
  plan: z.string(),
  /** The digests of the request's file and the context files, by their absolute paths. */
  files: z.record(z.string(), z.string()),
  /** Its critical findings and open questions. */
  open: z.array(z.object({ line: z.int().optional(), text: z.string() })),
});

/** What the other jobs need to know of a plan's last validation. Its text is redacted. */
export type ValidationRecord = z.infer<typeof recordSchema>;

/** It lies in the user's folder, since a repository must not be able to supply a pass. */
async function fileOf(planPath: string): Promise<JsonFile<{ last?: ValidationRecord }>> {
  const name = await recordNameOf(planPath);
  return {
    path: homePath('validations', `${name}.json`),
    schema: z.object({ last: recordSchema.optional() }),
    version: 1,
  };
}

/** Fails with the code `unreadable`, `damaged` or `newer-version`. */
export async function lastValidation(planPath: string): Promise<ValidationRecord | undefined> {
  return (await readJsonFile(await fileOf(planPath))).last;
}

export async function recordValidation(planPath: string, record: ValidationRecord): Promise<void> {
  await updateJsonFile(await fileOf(planPath), () => [[['last'], record]]);
}

/** A sentence on a validation that did not pass, and then a line for each open point. Empty where it passed or never ran. */
export async function openValidation(planPath: string): Promise<string[]> {
  try {
    const last = await lastValidation(planPath);
    if (!last || last.status === 'PASS') return [];
    return [
      `Its last validation is ${last.status}: ${last.reason}`,
      ...last.open.map(({ line, text }) => `Validation${line ? ` (line ${line})` : ''}: ${text}`),
    ];
  } catch (error) {
    return [`Its last validation cannot be read: ${causeOf(error)}`];
  }
}
