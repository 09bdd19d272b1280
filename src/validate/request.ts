import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Choice, Question } from '../base/ask';
import { shorten } from '../base/words';
import { isUrl } from './context';
import { VALIDATE_LIMITS } from './limits';
import { Refusal } from './machine';
import { isSameFile } from './outputs';
import { VALIDATE_QUESTIONS } from './questions';
import { isProposal, PROPOSAL } from './read/proposal';
import type { Source } from './read/requirements';
import { asTyped } from './read/snapshot';
import { termsOf } from './read/terms';
import type { ReadText } from './run';

const BESIDE = ['requirements.md', 'spec.md', PROPOSAL];
const SPECS = 'specs';
const DOCUMENT_PATH = /^\S+\.(?:md|markdown|txt|rst)$/i;
const VAGUE = termsOf(
  'fix better improve plan work task bug feature issue ticket said asked discussed above see go ahead finish usual good nice everything something',
);

export const USER_PROMPTS = 'User Prompts';

/** It names nothing that a plan could be held to: "fix it", or only a link. */
export function isThin(sources: readonly Source[]): boolean {
  return sources.every(({ text }) =>
    [...termsOf(text.replace(/https?:\/\/\S+|#\d+/g, '')).keys()].every((term) => VAGUE.has(term)),
  );
}

export function typedRequest(text: string): Source {
  return { name: 'request', text: asTyped(text) };
}

/** The file or folder that a request names, where it is nothing but a path. It is looked for in each of `folders`. */
export async function pathNamed(request: string, folders: readonly string[]): Promise<string | undefined> {
  const text = request.trim().replace(/^@|^["'`]|["'`]$/g, '');
  if (text.includes('\n') || !/[./\\]\w|\w\/$/.test(text) || isUrl(text)) return undefined;
  for (const folder of folders)
    if (await stat(resolve(folder, text)).catch(() => undefined)) return resolve(folder, text);
  if (DOCUMENT_PATH.test(text) || (isAbsolute(text) && /\.\w+$/.test(text) && !text.includes(' ')))
    throw new Refusal(`Cannot read the request ${text}: it does not exist.`);
  return undefined;
}

/** The files that hold a request: the one given, the documents in a folder, or an OpenSpec proposal with its specs. */
export async function requestPaths(path: string, planPath: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    return isProposal(path) ? [path, ...(await specsIn(dirname(path)))] : [path];
  const beside = await requestsBeside(planPath);
  const isSpecs = beside.includes(path);
  const standsFor = isSpecs ? beside.find(isProposal) : path === dirname(planPath) && beside[0];
  if (standsFor) return requestPaths(standsFor, planPath);
  const files = await documentsIn(path);
  if (!files.length) throw new Refusal(`Cannot read the request ${path}: the folder holds no markdown file.`);
  return files;
}

/** Only in a change's own folder, which its `tasks.md` marks. No link is followed, since it could lead anywhere. */
async function specsIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const isChange =
    entries.some((entry) => entry.name === SPECS && entry.isDirectory()) &&
    entries.some(({ name }) => name === 'tasks.md');
  return isChange ? (await documentsIn(join(folder, SPECS))).filter((file) => basename(file) === 'spec.md') : [];
}

async function documentsIn(folder: string): Promise<string[]> {
  const files = (await readdir(folder, { withFileTypes: true, recursive: true }))
    .filter((entry) => entry.isFile() && /\.md$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  if (files.length > VALIDATE_LIMITS.requestFiles)
    throw new Refusal(`${folder} holds more documents than the limit of ${VALIDATE_LIMITS.requestFiles}.`);
  return files.sort();
}

export async function requestFile(path: string, name: string, planPath: string, read: ReadText): Promise<Source> {
  if (await isSameFile(path, planPath))
    throw new Refusal("The request cannot be the plan itself: requirements never come from a plan's own steps.");
  const text = await read(path).catch((error: Error) => {
    throw new Refusal(error.message.replace('Cannot read', 'Cannot read the request'));
  });
  if (text === undefined) throw new Refusal(`Cannot read the request ${path}: it does not exist.`);
  return { name, text: asTyped(text) };
}

/** The files beside a plan that usually hold its request. A link is not offered, since it could lead anywhere. */
export async function requestsBeside(planPath: string): Promise<string[]> {
  const entries = await readdir(dirname(planPath), { withFileTypes: true }).catch(() => []);
  const files = BESIDE.flatMap((name) =>
    entries.filter((entry) => entry.isFile() && entry.name.toLowerCase() === name && entry.name !== basename(planPath)),
  ).map((entry) => join(dirname(planPath), entry.name));
  return (await specsIn(dirname(planPath))).length ? [...files, join(dirname(planPath), SPECS)] : files;
}

/** The answer is one of `files`, `USER_PROMPTS`, another path, or the request in the person's words. */
export function requestQuestion(files: readonly string[], prompts: string, wasThin: boolean, flag: string): Question {
  const hasSpecs = files.some((file) => basename(file) === SPECS);
  const choices: Choice[] = [
    ...files
      .filter((file) => basename(file) !== SPECS || !files.some(isProposal))
      .map((file) => ({
        value: file,
        label: basename(file),
        description: isProposal(file) && hasSpecs ? 'With its specs' : 'Lies beside the plan',
      })),
    ...(prompts
      ? [{ value: USER_PROMPTS, label: 'The User Prompts in the plan', description: shorten(prompts, 160) }]
      : []),
  ];
  const prompt = wasThin ? 'The request says too little to hold a plan to. What was asked for?' : 'What was asked for?';
  return {
    kind: VALIDATE_QUESTIONS.request,
    prompt,
    choices,
    freeText: true,
    recommended: choices[0]?.value,
    door: 'two-way',
    flag,
  };
}
