import { type Redactor, redactorFor } from '../base/redact';
import type { Plan } from './plan';

/** Knows the plan's secrets, and each name that the reader cut out of one. */
export function redactorOf({ text, items }: Plan): Redactor {
  const pieces = items.flatMap(({ references }) => references.filter(({ kind }) => kind !== 'quote'));
  return redactorFor([{ text, pieces }]);
}
