import { cached } from '../collections';
import type { Secret, SecretKind } from './secret';
import { isMixed, isRandom } from './values';

/** A secret's value, to be hidden also where nothing gives it away. */
export interface KnownValue {
  readonly value: string;
  readonly kind: SecretKind;
}

const SHORTEST_VALUE = 4;
/** From this length on, a value with letters and digits is no word or name by chance. */
const DISTINCT_LENGTH = 8;
/** Stock passwords that are everyday words of software too. Hiding each use would garble the text, and so give them away. */
const STOCK_WORDS =
  /^(?:admin|root|user|guest|test(?:ing)?|demo|example|local|default|pass(?:word)?|secret|token|postgres(?:ql)?|mysql|redis|mongo|oracle|docker)$/i;
const ENDS_IN_NAME = /[\p{sc=Latn}\d][_./-]?$/u;
const STARTS_IN_NAME = /^[_./-]?[\p{sc=Latn}\d]/u;

function isDistinct(value: string): boolean {
  return value.length >= DISTINCT_LENGTH && (isMixed(value) || isRandom(value));
}

/** The forms in which a secret may turn up again: as written, without escapes, and each part that is telling by itself. */
export function valuesOf(text: string, { kind, start, end, isPresumed }: Secret): KnownValue[] {
  const written = text.slice(start, end).replace(/^(["'])(.*)\1$/, '$2');
  const parts = written.split(/[^A-Za-z\d]+/).filter((part) => (isPresumed ? isRandom(part) : isDistinct(part)));
  const isSetting = isPresumed && (!isDistinct(written) || /[/.-]/.test(written)) && !parts.length;
  const wholes = isSetting || STOCK_WORDS.test(written) ? [] : [written, written.replace(/\\(.)/g, '$1')];
  return [...wholes, ...parts].map((value) => ({ value, kind }));
}

/** Returns a search for the values. `taken` are the secrets that were found in the text already, in order. */
export function searchFor(values: readonly KnownValue[]): (text: string, taken: readonly Secret[]) => Secret[] {
  const byHead = new Map<string, Map<string, SecretKind>>();
  for (const { value, kind } of values.toSorted((a, b) => b.value.length - a.value.length)) {
    if (value.length < SHORTEST_VALUE) continue;
    const alike = cached(byHead, value.slice(0, SHORTEST_VALUE), () => new Map<string, SecretKind>());
    if (!alike.has(value)) alike.set(value, kind);
  }
  const secretAt = (text: string, start: number): Secret | undefined => {
    for (const [value, kind] of byHead.get(text.slice(start, start + SHORTEST_VALUE)) ?? []) {
      const length = lengthAt(text, start, value);
      if (length) return { kind, start, end: start + length };
    }
    return undefined;
  };
  return (text, taken) => {
    const found: Secret[] = [];
    if (!byHead.size) return found;
    let at = 0;
    for (const next of [...taken, { start: text.length, end: text.length }]) {
      while (at < next.start) {
        const secret = secretAt(text, at);
        if (secret) found.push(secret);
        at = secret?.end ?? at + 1;
      }
      at = Math.max(at, next.end);
    }
    return found;
  };
}

/** How much of the value stands at `start`: all of it, the head that a shortened text has kept, or nothing. */
function lengthAt(text: string, start: number, value: string): number {
  let length = 0;
  while (length < value.length && text[start + length] === value[length]) length += 1;
  const end = start + length;
  if (length < value.length) {
    const isCutShort = text[end] === '…' || (end === text.length && isDistinct(value.slice(0, length)));
    return isCutShort ? length : 0;
  }
  if (isDistinct(value)) return length;
  // A plain word is the secret only where it stands alone, and not as a part of a path or a longer name.
  const isPart =
    ENDS_IN_NAME.test(text.slice(Math.max(0, start - 2), start)) || STARTS_IN_NAME.test(text.slice(end, end + 2));
  return isPart || text.endsWith('[REDACTED:', start) ? 0 : length;
}
