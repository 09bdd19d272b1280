import { cached } from '../base/collections';
import { redact } from '../base/redact';
import type { Codebase } from '../codebase/codebase';
import type { Content } from '../codebase/source';
import type { Evidence } from './report';

const REACH = 2;
const WIDTH = 200;
const HOLDS_SECRETS = /(?:^|\/)\.env|\.(?:pem|key)$/;
const redactedLines = new WeakMap<Content, readonly string[]>();

/** Adds the lines around a place in the code. */
export async function withExcerpt(evidence: Evidence, codebase: Codebase): Promise<Evidence> {
  if (evidence.kind !== 'code' || HOLDS_SECRETS.test(evidence.file)) return evidence;
  const content = await codebase.read(evidence.file);
  if (content.status !== 'text') return evidence;
  // The whole file is redacted, since an excerpt may begin inside a key.
  const lines = cached(redactedLines, content, () => redact(content.text, { path: evidence.file }).split('\n'));
  const line = Math.max(1, evidence.line - REACH);
  return {
    ...evidence,
    excerpt: {
      line,
      text: lines
        .slice(line - 1, evidence.line + REACH)
        .map((text) => text.slice(0, WIDTH))
        .join('\n'),
    },
  };
}
