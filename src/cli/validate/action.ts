import { relative } from 'node:path';
import { openCodebase } from '../../codebase/codebase';
import { parseAnswers } from '../../validate/answers';
import { EXIT_STATUS } from '../../validate/labels';
import type { Validation } from '../../validate/result';
import type { Hints, ValidateInput } from '../../validate/run';
import { validateOnRecord } from '../../validate/recorded';
import { summaryText } from '../../validate/write/summary-text';
import { cliAsker } from '../asker';
import type { ModelOptions } from '../options';
import { cliModels } from '../models';
import { rootFor } from '../root';
import { print, printJson, say, withRun } from '../terminal';

export interface ValidateOptions
  extends ModelOptions, Omit<ValidateInput, 'plan' | 'planText' | 'answers' | 'kept' | 'replaceable' | 'judgement'> {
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

/** The flags repeat the answers so far, since the command keeps none. */
function howToAnswer({ questions, answered }: Validation): string {
  const unproposed = questions.find(({ proposed }) => !proposed);
  const flags = [
    '--overwrite',
    ...(questions.some(({ proposed }) => proposed) ? ['--confirm'] : []),
    ...answered.map(({ key, answer }) => `--answer ${key}=${answer}`),
    ...(unproposed ? [`--answer ${unproposed.key}=yes`] : []),
  ];
  return (
    `To answer, run it again with ${flags.join(' ')}, and an --answer for each other key that you change or give. ` +
    "Answers are yes, no, unsure and skip; a key's letter alone answers all of its kind."
  );
}

export async function validateAction(plan: string, options: ValidateOptions): Promise<void> {
  const answers = parseAnswers(options.answer?.join(' ') ?? '');
  const root = await rootFor(options.root);
  const asker = cliAsker();
  const validation = await withRun((run) =>
    validateOnRecord(
      { ...options, plan, answers },
      { ...run, asker, hints: HINTS, codebase: openCodebase(root), models: cliModels(asker, options) },
    ),
  );
  if (options.format === 'json') printJson(validation);
  else print(summaryText(validation, howToAnswer(validation)));
  if (validation.status === 'ERROR' && validation.model) say('With --no-model, the built-in auditors run alone.');
  process.exitCode = EXIT_STATUS[validation.status];
}
