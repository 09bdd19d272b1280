import { resolve } from 'node:path';
import { causeOf } from '../base/errors';
import { redact } from '../base/redact';
import { readTextFile } from '../base/text-file';
import { digestOf } from './outputs';
import { recordValidation } from './record';
import type { ReadText } from './run';
import { validatePlan } from './validate';

const readSaved: ReadText = async (path) => (await readTextFile(path))?.text;

/** Validates, and leaves the result on record for the overview and the approval. A run that judged nothing leaves the last record. */
export const validateOnRecord: typeof validatePlan = async (input, host) => {
  const planPath = resolve(input.plan);
  // The validation itself reports a plan that cannot be read.
  const planText = input.planText ?? (await readSaved(planPath).catch(() => undefined));
  const files: Record<string, string> = {};
  const readText: ReadText = async (path) => {
    const text = await (host.readText ?? readSaved)(path);
    if (text !== undefined) files[resolve(path)] = digestOf(text);
    return text;
  };
  const validation = await validatePlan({ ...input, planText }, { ...host, readText });
  const { status, reason, requirements, findings, questions, answered, notes } = validation;
  if (planText === undefined || !requirements.length) return validation;
  const open = [
    ...findings.filter(({ severity }) => severity === 'critical').map(({ line, message }) => ({ line, text: message })),
    ...questions.map(({ line, prompt }) => ({ line, text: prompt })),
  ];
  const by = host.answerer && answered.length ? ` ${host.answerer} gave the answers.` : '';
  try {
    await recordValidation(planPath, { status, reason: reason + by, plan: digestOf(planText), files, open });
    return validation;
  } catch (error) {
    return { ...validation, notes: [...notes, redact(`The overview will not show this result. ${causeOf(error)}`)] };
  }
};
