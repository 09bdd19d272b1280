import { PlanproofError } from '../base/errors';

export const ANSWERS = ['yes', 'no', 'unsure', 'skip'] as const;

export type Answer = (typeof ANSWERS)[number];

/** By a question's key. */
export type Answers = Readonly<Record<string, Answer>>;

const KEY = /^[RSA](?:\d+(?:-[\da-f]{3,})?)?$/i;

/** Reads `R3=yes S7,S9=no`. Fails with the code `bad-answer`. */
export function parseAnswers(text: string): Answers {
  const entries = text.replace(/\s*([=,])\s*/g, '$1').match(/\S+/g) ?? [];
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const [keys = '', word = '', ...rest] = entry.split('=');
      const answer = ANSWERS.find((known) => known === word.toLowerCase());
      const names = keys.split(',');
      if (answer && !rest.length && names.every((key) => KEY.test(key))) return names.map((key) => [key, answer]);
      throw new PlanproofError(
        'bad-answer',
        `${entry} is not of the form R3=yes: a question's key, then ${ANSWERS.join(', ')}.`,
      );
    }),
  );
}

/** Without the answers to these questions, on whatever line they were given. */
export function withoutAnswers(answers: Answers, keys: readonly string[]): Answers {
  const subjects = new Set(keys.map(subjectOf));
  return Object.fromEntries(Object.entries(answers).filter(([key]) => !subjects.has(subjectOf(key))));
}

/** A key without its number: a step that has only moved to another line keeps its digest. */
function subjectOf(key: string): string {
  return key.replace(/\d+(?=-)/, '').toUpperCase();
}

/** The answer to the question with this key, and the name that it was given under. The most exact name wins. */
export function answerTo(key: string, given: Answers): readonly [name: string, answer: Answer] | undefined {
  const [place = ''] = key.toUpperCase().split('-');
  const letter = place.slice(0, 1);
  const entries = Object.entries(given).map(([name, answer]) => [name.toUpperCase(), answer] as const);
  const named = (wanted: string): (typeof entries)[number] | undefined => entries.find(([name]) => name === wanted);
  const moved = entries.find(([name]) => subjectOf(name) === subjectOf(key));
  return named(key.toUpperCase()) ?? named(place) ?? moved ?? named(letter);
}
