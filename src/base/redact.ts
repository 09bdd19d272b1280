import type { $brand } from 'zod';
import { unique } from './collections';
import { type FindOptions, findSecrets } from './secrets/find';
import { type KnownValue, searchFor, valuesOf } from './secrets/known';
import { merged, type Secret, type SecretKind } from './secrets/secret';
import { shorten } from './words';

/** Text that may be shown, stored or sent. Only this file makes it, so a field of this type cannot be filled with raw text. */
export type Redacted = string & $brand<'redacted'>;

/** A text whose secrets a redactor learns. */
export interface Source extends Pick<FindOptions, 'path'> {
  readonly text: string;
  /** Where a reader has cut names out of the text. One that lies in a secret is a secret too. */
  readonly pieces?: readonly { readonly start: number; readonly end: number }[];
}

/** Replaces with `[REDACTED:<kind>]` each secret that a text gives away, and each value that it has learnt. */
export interface Redactor {
  /** Every line keeps its number. Redact a whole text before cutting a part out of it. */
  text(text: string, path?: string): Redacted;
  /** On one line, of at most `length` characters. */
  line(text: string, length?: number): Redacted;
  /** Whether redaction would change the text. */
  holdsSecret(text: string): boolean;
  /** The kinds of secret that redaction would take out. */
  kindsIn(text: string, path?: string): SecretKind[];
  /** A redactor that has learnt from these sources as well. */
  with(...sources: readonly Source[]): Redactor;
}

type Options = Pick<FindOptions, 'personalData'>;

const LINE_LENGTH = 200;
/** A line is cut after redaction. This much past its end is read, so that a secret at the cut is seen whole. */
const READ_PAST_CUT = 5000;

/** A job makes one redactor from all that it reads, and passes all that it shows through it. */
export function redactorFor(sources: readonly Source[], options: Options = {}): Redactor {
  return knowing([], options).with(...sources);
}

/** For a text that stands alone. Words about a document go through that document's redactor. */
export function redact(text: string, options: FindOptions = {}): Redacted {
  return knowing([], options).text(text, options.path);
}

/** The same on one line, of at most `length` characters. */
export function redactLine(text: string, length?: number): Redacted {
  return knowing([], {}).line(text, length);
}

/** Planproof's own words around redacted text and numbers. */
export function phrase(words: TemplateStringsArray, ...values: readonly (Redacted | number)[]): Redacted {
  return String.raw({ raw: words }, ...values) as Redacted;
}

function knowing(known: readonly KnownValue[], options: Options): Redactor {
  const searchKnown = searchFor(known);

  function secretsIn(text: string, path?: string): Secret[] {
    const found = findSecrets(text, { ...options, path });
    const taken = merged(found);
    const searchOwn = searchFor(found.flatMap((secret) => valuesOf(text, secret)));
    return merged([...taken, ...searchOwn(text, taken), ...searchKnown(text, taken)]);
  }

  const redactor: Redactor = {
    text: (text, path) => marked(text, secretsIn(text, path)),
    line: (text, length = LINE_LENGTH) =>
      shorten(redactor.text(text.slice(0, length + READ_PAST_CUT)), length) as Redacted,
    holdsSecret: (text) => secretsIn(text).length > 0,
    kindsIn: (text, path) => unique(secretsIn(text, path).map(({ kind }) => kind)),
    with(...sources) {
      const learnt = sources.flatMap((source) => valuesIn(source, options));
      return learnt.length ? knowing([...known, ...learnt], options) : redactor;
    },
  };
  return redactor;
}

function valuesIn({ text, path, pieces = [] }: Source, options: Options): KnownValue[] {
  return findSecrets(text, { ...options, path }).flatMap((secret) => [
    ...valuesOf(text, secret),
    ...pieces
      .filter(({ start, end }) => !secret.isPresumed && start < secret.end && secret.start < end)
      .map(({ start, end }) => ({
        kind: secret.kind,
        value: text.slice(Math.max(start, secret.start), Math.min(end, secret.end)),
      })),
  ]);
}

function marked(text: string, secrets: readonly Secret[]): Redacted {
  let [result, done] = ['', 0];
  for (const { kind, start, end } of secrets) {
    const lineBreaks = text.slice(start, end).replace(/[^\r\n]+/g, '');
    result += `${text.slice(done, start)}[REDACTED:${kind}]${lineBreaks}`;
    done = end;
  }
  return (result + text.slice(done)) as Redacted;
}
