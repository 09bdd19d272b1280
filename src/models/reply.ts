import * as z from 'zod';
import { LIMITS, megabytes } from '../base/limits';
import { redact } from '../base/redact';
import { shorten } from '../base/words';
import { ModelError } from './model';

export type Checked<Reply> = { readonly reply: Reply } | { readonly problem: string };

/** Finds the JSON in a model's text, which may follow its thinking or stand in a code fence, and checks it. */
export function readReply<Reply>(text: string, schema: z.ZodType<Reply>): Checked<Reply> {
  const answer = /^\s*<think>/.test(text) ? text.split('</think>').slice(1).join('</think>') : text;
  const fenced = answer.split(/^```(?:json)?[ \t\r]*$/im).filter((_, index) => index % 2);
  const braced = answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1);
  // Of several objects none is chosen: one of them may be an echo of the data.
  const value = [answer, braced, ...(fenced.length === 1 ? fenced : [])]
    .map(parseJson)
    .find((parsed) => parsed !== undefined);
  return value === undefined ? { problem: 'it is not one JSON value' } : checkReply(value, schema);
}

export function checkReply<Reply>(value: unknown, schema: z.ZodType<Reply>): Checked<Reply> {
  const first = schema.safeParse(value);
  // Models write null for a field that they mean to leave out.
  const result = first.success ? first : schema.safeParse(withoutNulls(value));
  return result.success
    ? { reply: result.data }
    : { problem: quoted(z.prettifyError(result.error).replaceAll('✖ ', '')) };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > 20) return value;
  if (Array.isArray(value)) return value.map((inner) => withoutNulls(inner, depth + 1));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, inner]) => inner !== null)
      .map(([key, inner]) => [key, withoutNulls(inner, depth + 1)]),
  );
}

/** A server's or a program's own words, fit to end a sentence of ours. */
export function quoted(text: string): string {
  return shorten(redact(text), 300).replace(/\.$/, '');
}

export function tooLarge(name: string): ModelError {
  return new ModelError(
    'malformed',
    `The reply of ${name} is larger than the limit of ${megabytes(LIMITS.modelReplyBytes)}.`,
  );
}

export function misfit(name: string, problem: string): ModelError {
  return new ModelError('malformed', `The reply of ${name} does not fit what was asked: ${problem}.`);
}
