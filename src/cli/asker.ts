import type { Asker, Question } from '../base/ask';
import { PlanproofError } from '../base/errors';
import { printable, printableLine } from '../base/printable';
import { tunedAsker } from '../tune/tuned-asker';
import { clearProgress, say } from './terminal';

/** Answers that flags gave, by question id. A function answers each asking anew; undefined leaves it to the person. */
export type Preset = Readonly<Record<string, string | undefined | ((question: Question) => string | undefined)>>;

const OWN_ANSWER = Symbol('own answer');

/** A flag answers first, then the person's preference, then a prompt on stderr. Ctrl-C at a prompt dismisses the question. */
export function cliAsker(preset: Preset = {}): Asker {
  const person = tunedAsker({ ask: prompt }, say);
  return {
    async ask<Value extends string>(question: Question<Value>, signal?: AbortSignal) {
      const given = preset[question.kind.id];
      const answer = typeof given === 'function' ? given(question) : given;
      if (answer === undefined) return person.ask(question, signal);
      const values = question.choices.map(({ value }) => value);
      if (question.freeText || values.includes(answer as Value)) return answer as Value;
      throw new PlanproofError(
        'bad-answer',
        `"${answer}" does not answer "${question.prompt}" Valid answers: ${values.join(', ')}.`,
      );
    },
  };
}

function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

async function prompt<Value extends string>(
  question: Question<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  const { choices, detail, flag, freeText, recommended } = question;
  if (!hasTerminal()) {
    const lines = [question.prompt, detail, `There is no terminal to ask in. Answer with ${flag}.`];
    throw new PlanproofError('needs-answer', printable(lines.filter(Boolean).join('\n')));
  }
  const { input, select } = await import('@inquirer/prompts');
  const context = { output: process.stderr, signal };
  const message = printableLine(question.door === 'one-way' ? `${question.prompt} (hard to undo)` : question.prompt);
  clearProgress();
  if (detail) say(detail);
  try {
    const picked = choices.length
      ? await select<Value | typeof OWN_ANSWER>(
          { message, default: recommended, choices: optionsOf(question) },
          context,
        )
      : OWN_ANSWER;
    if (picked !== OWN_ANSWER) return picked;
    const offered = freeText && !choices.length && recommended !== undefined ? printableLine(recommended) : undefined;
    const typed = (
      await input({ message: choices.length ? 'Your answer' : message, default: offered }, context)
    ).trim();
    return typed === offered ? recommended : (typed as Value) || undefined;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Error && error.name === 'ExitPromptError') return undefined;
    throw error;
  }
}

interface Option<Value> {
  readonly value: Value | typeof OWN_ANSWER;
  readonly name: string;
  readonly description?: string;
}

function optionsOf<Value extends string>({ choices, recommended, freeText }: Question<Value>): Option<Value>[] {
  const options = choices.map(({ value, label, description }) => ({
    value,
    name: printableLine(value === recommended ? `${label} (recommended)` : label),
    description: description && printable(description),
  }));
  return freeText ? [...options, { value: OWN_ANSWER, name: 'Type another answer' }] : options;
}
