import { basename } from 'node:path';
import { causeOf } from '../base/errors';
import { extensionOf, isProse } from '../base/languages';
import { CUES } from '../plan/lexicon/statements';
import { isSameFile } from './outputs';
import { identifiedRequirements, isDemand, type Source } from './read/requirements';
import { asTyped } from './read/snapshot';
import { sentencesOf } from './read/terms';
import type { ContextFile } from './result';
import type { ReadText } from './run';

export type Context = ContextFile & Source;

const REQUEST_NAME = /request|requirement|spec\b|ticket|issue|prd|brief|stor(?:y|ies)|proposal|constraint/i;

export function isUrl(path: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:\/\/|www\.)/i.test(path);
}

export function isEvidence({ role }: ContextFile): boolean {
  return role === 'local-technical-evidence' || role === 'mixed';
}

export async function readContext(path: string, name: string, planPath: string, read: ReadText): Promise<Context> {
  const unreadable = (reason: string): Context => ({ file: name, name, role: 'unreadable', reason, text: '' });
  if (await isSameFile(path, planPath)) return unreadable('it is the plan, which is no evidence for itself');
  try {
    const text = await read(path);
    if (text === undefined) return unreadable('it does not exist');
    const source = { name, text: asTyped(text) };
    return { ...source, file: name, role: roleOf(source) };
  } catch (error) {
    return unreadable(causeOf(error instanceof Error ? (error.cause ?? error) : error));
  }
}

/** Baseline context says what is wanted; evidence says what is so. */
function roleOf(source: Source): ContextFile['role'] {
  if (!isProse(source.name) && extensionOf(source.name)) return 'local-technical-evidence';
  if (identifiedRequirements(source).length) return 'baseline-context';
  const sentences = sentencesOf(source.text)
    .filter((sentence) => !sentence.startsWith('#'))
    .map((sentence) => sentence.replace(/^[-*+\d.) ]+/, ''));
  const demands = sentences.filter(isDemand);
  if (!REQUEST_NAME.test(basename(source.name)) && (!demands.length || 3 * demands.length < sentences.length))
    return 'local-technical-evidence';
  return sentences.some((sentence) => !isDemand(sentence) && CUES.fact.test(sentence)) ? 'mixed' : 'baseline-context';
}
