import { cached } from '../base/collections';
import { redact, type Redactor, type Source } from '../base/redact';
import type { Codebase } from '../codebase/codebase';
import type { Content } from '../codebase/source';
import type { ShownEvidence } from './report';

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
  if (HOLDS_SECRETS.test(place.file)) return place;
  const content = await codebase.read(place.file);
  if (content.status !== 'text') return place;
  // The whole file is redacted, since an excerpt may begin inside a key.
  const lines = cached(redactedLines, content, () => redact(content.text, { path: place.file }).split('\n'));
  const line = Math.max(1, place.line - REACH);
  const near = lines
    .slice(line - 1, place.line + REACH)
    .map((text) => (text.length > WIDTH ? `${text.slice(0, WIDTH - 1)}…` : text));
  return { ...place, excerpt: { line, text: redactor.text(near.join('\n')) } };
}
