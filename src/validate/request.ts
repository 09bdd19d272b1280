import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Choice, Question } from '../base/ask';
import { shorten } from '../base/words';
import { Refusal } from './machine';
import { isSameFile } from './outputs';
import { VALIDATE_QUESTIONS } from './questions';
import type { Source } from './read/requirements';
import { asTyped } from './read/snapshot';
import { termsOf } from './read/terms';
import type { ReadText } from './run';

const BESIDE = ['requirements.md', 'spec.md', 'proposal.md'];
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
  return BESIDE.flatMap((name) =>
    entries.filter((entry) => entry.isFile() && entry.name.toLowerCase() === name && entry.name !== basename(planPath)),
  ).map((entry) => join(dirname(planPath), entry.name));
}

/** The answer is one of `files`, `USER_PROMPTS`, or the request in the person's words. */
export function requestQuestion(files: readonly string[], prompts: string, wasThin: boolean, flag: string): Question {
  const choices: Choice[] = [
    ...files.map((file) => ({ value: file, label: basename(file), description: 'Lies beside the plan' })),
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
