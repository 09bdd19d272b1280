import { cached } from '../../base/collections';
import { redact, type Redacted, type Redactor, type Source } from '../../base/redact';
import type { Codebase } from '../../codebase/codebase';
import type { Content } from '../../codebase/source';
import type { ShownEvidence } from '../report';

type Place = Extract<ShownEvidence, { kind: 'code' }>;

const REACH = 2;
const WIDTH = 200;
const HOLDS_SECRETS = /(?:^|\/)\.env|\.(?:pem|key)$/;
const redactedLines = new WeakMap<Content, readonly string[]>();

/** The files that excerpts will be cut from, for a redactor to learn their secrets. */
export async function excerptSources(files: readonly string[], codebase: Codebase): Promise<Source[]> {
  const contents = await Promise.all(files.map(async (path) => ({ path, content: await codebase.read(path) })));
  return contents.flatMap(({ path, content }) => (content.status === 'text' ? [{ path, text: content.text }] : []));
}

/** Adds the lines around a place in the code. `redactor` knows the plan's secrets, which the code may hold under any name. */
export async function withExcerpt(place: Place, codebase: Codebase, redactor: Redactor): Promise<Place> {
  const line = Math.max(1, place.line - REACH);
  const text = await excerptOf({ file: place.file, line, endLine: place.line + REACH }, codebase, redactor);
  return text === undefined ? place : { ...place, excerpt: { line, text } };
}

/** Some lines of a file, fit to show. Undefined for a file that holds secrets, or no text. */
export async function excerptOf(
  { file, line, endLine }: { readonly file: string; readonly line: number; readonly endLine: number },
  codebase: Codebase,
  redactor: Redactor,
): Promise<Redacted | undefined> {
  const content = await codebase.read(file);
  if (HOLDS_SECRETS.test(file) || content.status !== 'text') return undefined;
  // The whole file is redacted, since an excerpt may begin inside a key.
  const lines = cached(redactedLines, content, () => redact(content.text, { path: file }).split('\n'));
  const near = lines
    .slice(line - 1, endLine)
    .map((text) => (text.length > WIDTH ? `${text.slice(0, WIDTH - 1)}…` : text));
  return redactor.text(near.join('\n'));
}
