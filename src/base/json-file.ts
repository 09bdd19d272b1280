import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type Edit, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import type { ZodType } from 'zod';
import { causeOf, errorCode, PlanproofError } from './errors';
import { realLocation } from './paths';
import { writeTextFile } from './safe-write';
import { lineEndingOf, readTextFile, type TextFile } from './text-file';

/** A JSON file that several processes share. An absent or blank one reads as `{}`. */
export interface JsonFile<State> {
  readonly path: string;
  readonly schema: ZodType<State>;
  /** For a format of our own: written into the file, and a newer one is refused. */
  readonly version?: number;
}

/** Sets the value at a path of keys; `undefined` removes it. */
export type JsonEdit = readonly [path: readonly (string | number)[], value: unknown];

const ATTEMPTS = 3;
/** The lock of a killed process is taken over once it is `stale`. */
const LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 200, minTimeout: 10, maxTimeout: 150, randomize: true },
};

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
  const release = await lock(file.path);
  try {
    for (let attempt = 1; ; attempt += 1) {
      const before = await readTextFile(file.path);
      const state = stateOf(file, before);
      const wanted = edited(
        textOf(before),
        [...(file.version ? [[['version'], file.version] as const] : []), ...change(state)],
        file.path,
      );
      const written = await writeTextFile(file.path, wanted, { replaces: before }).catch((error: unknown) => {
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
  } finally {
    await release().catch(() => undefined);
  }
}

async function lock(path: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const { default: retry, AbortError } = await import('p-retry');
  try {
    const target = await realLocation(path);
    await mkdir(dirname(target), { recursive: true });
    // A lost lock is no reason to stop: the write still refuses to replace a change that it has not read.
    const take = (): Promise<() => Promise<void>> =>
      lockfile.lock(target, { ...LOCK, retries: 0, onCompromised: () => undefined });
    return await retry(
      () =>
        take().catch((error: Error) => Promise.reject(errorCode(error) === 'ELOCKED' ? error : new AbortError(error))),
      LOCK.retries,
    );
  } catch (error) {
    const cause = errorCode(error) === 'ELOCKED' ? 'another process holds its lock' : causeOf(error);
    throw new PlanproofError('unwritable', `Cannot write ${path}: ${cause}. Nothing was changed.`, { cause: error });
  }
}

function textOf(file: TextFile | undefined): string {
  return file?.text.trim() ? file.text : '{}\n';
}

function stateOf<State>({ path, schema, version }: JsonFile<State>, file: TextFile | undefined): State {
  let json: unknown;
  try {
    json = JSON.parse(textOf(file));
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
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEndingOf(text) };
  return edits.reduce((rest, [path, value]) => {
    const next = applyEdits(
      rest,
      (value === undefined && removalAfterSibling(rest, path)) || modify(rest, [...path], value, { formattingOptions }),
    );
    // Of two equal keys the edit reaches the first, and a reader takes the last.
    const read = path.reduce<unknown>(
      (inner, key) => (inner as Record<string | number, unknown> | undefined)?.[key],
      JSON.parse(next),
    );
    if (value !== undefined && !isDeepStrictEqual(read, JSON.parse(JSON.stringify(value))))
      throw damaged(file, `a key of ${path.join('.')} stands twice`);
    return next;
  }, text);
}

/** jsonc-parser breaks the text where it removes an array's last entry and no space stands before the `]`. */
function removalAfterSibling(text: string, path: JsonEdit[0]): Edit[] | undefined {
  const [tree, index] = [parseTree(text), path.at(-1)];
  const [previous, node] =
    tree && typeof index === 'number' && index > 0
      ? (findNodeAtLocation(tree, path.slice(0, -1))?.children?.slice(index - 1) ?? [])
      : [];
  if (!previous || !node) return undefined;
  const offset = previous.offset + previous.length;
  return [{ offset, length: node.offset + node.length - offset, content: '' }];
}

function damaged(path: string, cause: string): PlanproofError {
  return new PlanproofError('damaged', `${path} is damaged: ${cause}. It was left as it is; repair or remove it.`);
}
