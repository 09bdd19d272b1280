import { isDeepStrictEqual } from 'node:util';
import { stripComments } from 'jsonc-parser';
import type { ZodType } from 'zod';
import { causeOf, errorCode, PlanproofError } from './errors';
import { type JsonEdit, withJsonEdit } from './json-edit';
import { withLockedFile } from './safe-write';
import { readTextFile, type TextFile } from './text-file';

/** A JSON file that several processes share. An absent or blank one reads as `{}`. */
export interface JsonFile<State> {
  readonly path: string;
  readonly schema: ZodType<State>;
  /** For a format of our own: written into the file, and a newer one is refused. */
  readonly version?: number;
  /** For another tool's file, where that tool allows them. They are kept. */
  readonly allowsComments?: boolean;
}

export type { JsonEdit };

const ATTEMPTS = 3;

/** Writes nothing. Fails with the code `unreadable`, `damaged` or `newer-version`. */
export async function readJsonFile<State>(file: JsonFile<State>): Promise<State> {
  return stateOf(file, await readTextFile(file.path));
}

/**
 * Applies the edits that `change` wants for the current state, and confirms them by reading the file back. All other text stays as it is.
 * `change` runs again where another process wrote meanwhile. Returns the state that the edits were applied to.
 */
export async function updateJsonFile<State>(
  file: JsonFile<State>,
  change: (state: State) => readonly JsonEdit[],
): Promise<State> {
  const current = await readJsonFile(file);
  if (!change(current).length) return current;
  return withLockedFile(file.path, undefined, async (write) => {
    for (let attempt = 1; ; attempt += 1) {
      const before = await readTextFile(file.path);
      const state = stateOf(file, before);
      const wanted = edited(
        textOf(before),
        [...(file.version ? [[['version'], file.version] as const] : []), ...change(state)],
        file.path,
      );
      const written = await write(wanted, before).catch((error: unknown) => {
        if (errorCode(error) !== 'changed-meanwhile') throw error;
      });
      const found = textOf(await readTextFile(file.path));
      if (written && found === wanted) return state;
      if (attempt === ATTEMPTS) {
        const states = `Wanted:\n${wanted.trim()}\nFound:\n${found.trim()}`;
        throw new PlanproofError(
          'conflict',
          `Another program keeps changing ${file.path}, so the change was not made.\n${states}`,
        );
      }
    }
  });
}

function textOf(file: TextFile | undefined): string {
  return file?.text.trim() ? file.text : '{}\n';
}

function stateOf<State>({ path, schema, version, allowsComments }: JsonFile<State>, file: TextFile | undefined): State {
  let json: unknown;
  try {
    json = JSON.parse(allowsComments ? stripComments(textOf(file)) : textOf(file));
  } catch (error) {
    throw damaged(path, `it is not valid JSON (${causeOf(error)})`);
  }
  const stored = (json as { version?: unknown } | null)?.version;
  if (version && typeof stored === 'number' && stored > version) {
    throw new PlanproofError(
      'newer-version',
      `${path} has version ${stored}, and this Planproof reads up to ${version}. Update Planproof.`,
    );
  }
  const { data, error } = schema.safeParse(json);
  if (error)
    throw damaged(
      path,
      error.issues.map((issue) => `${issue.path.join('.') || 'the top level'}: ${issue.message}`).join('; '),
    );
  return data;
}

function edited(text: string, edits: readonly JsonEdit[], file: string): string {
  return edits.reduce((rest, [path, value]) => {
    const next = withJsonEdit(rest, [path, value]);
    // Of two equal keys the edit reaches the first, and a reader takes the last.
    const read = path.reduce<unknown>(
      (inner, key) => (inner as Record<string | number, unknown> | undefined)?.[key],
      JSON.parse(stripComments(next)),
    );
    if (value !== undefined && !isDeepStrictEqual(read, JSON.parse(JSON.stringify(value))))
      throw damaged(file, `a key of ${path.join('.')} stands twice`);
    return next;
  }, text);
}

function damaged(path: string, cause: string): PlanproofError {
  return new PlanproofError('damaged', `${path} is damaged: ${cause}. It was left as it is; repair or remove it.`);
}
