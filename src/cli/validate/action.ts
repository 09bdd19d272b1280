import { relative } from 'node:path';
import { PlanproofError } from '../../base/errors';
import { openCodebase } from '../../codebase/codebase';
import { type Answer, ANSWERS, EXIT_STATUS } from '../../validate/labels';
import type { Hints, ValidateInput } from '../../validate/run';
import { validatePlan } from '../../validate/validate';
import { summaryText } from '../../validate/write/summary-text';
import { cliAsker } from '../asker';
import type { ModelOptions } from '../options';
import { cliModels } from '../models';
import { rootFor } from '../root';
import { print, printJson, say, withRun } from '../terminal';

export interface ValidateOptions extends ModelOptions, Omit<ValidateInput, 'plan' | 'planText' | 'answers'> {
  readonly answer?: readonly string[];
  readonly root?: string;
  readonly format: 'text' | 'json';
}

const HINTS: Hints = {
  overwrite: 'Allow that with --overwrite, or give other paths with --snapshot and --output.',
  request(beside, hasPrompts) {
    const files = beside.length
      ? beside.map((file) => `--request-file ${relative('.', file)}`)
      : ['--request-file <file>'];
    return `Give it with ${[...files, ...(hasPrompts ? ['--user-prompts'] : []), '--request "<text>"'].join(' or ')}.`;
  },
};

export async function validateAction(plan: string, options: ValidateOptions): Promise<void> {
  const answers = parseAnswers(options.answer ?? []);
  const root = await rootFor(options.root);
  const asker = cliAsker();
  const validation = await withRun((run) =>
    validatePlan(
      { ...options, plan, answers },
      { ...run, asker, hints: HINTS, codebase: openCodebase(root), models: cliModels(asker, options) },
    ),
  );
  const keys = [
    ...Object.entries(validation.answers).map(([key, answer]) => `${key}=${answer}`),
    `${validation.questions[0]?.key}=yes`,
  ];
  const howToAnswer =
    `To answer, run it again with --overwrite ${keys.map((key) => `--answer ${key}`).join(' ')}, and so on for each key. ` +
    "Answers are yes, no, unsure and skip; a key's letter alone answers all of its kind.";
  if (options.format === 'json') printJson(validation);
  else print(summaryText(validation, howToAnswer));
  if (validation.status === 'ERROR' && validation.model) say('With --no-model, the built-in auditors run alone.');
  process.exitCode = EXIT_STATUS[validation.status];
}

function parseAnswers(given: readonly string[]): Record<string, Answer> {
  return Object.fromEntries(
    given.flatMap((entry) => {
      const [keys = '', word = ''] = entry.split('=');
      const answer = ANSWERS.find((known) => known === word.trim().toLowerCase());
      const names = keys.split(',').map((key) => key.trim());
      if (answer && names.every((key) => /^[RSA](?:\d+(?:-[\da-f]{3})?)?$/i.test(key)))
        return names.map((key) => [key, answer]);
      throw new PlanproofError(
        'bad-answer',
        `--answer ${entry} is not of the form R3=yes: a question's key, then ${ANSWERS.join(', ')}.`,
      );
    }),
  );
}
