import { unique } from '../base/collections';
import { type Citation, lookUpCitation } from '../models/citation';
import type { ReviewContext } from './context';

export interface Cited {
  /** What was found in the code, as `file:line`. */
  readonly places: readonly string[];
  readonly planLine?: number;
  readonly failures: readonly string[];
}

const SOURCE_PATH = /^[\w.@-]+(?:\/[\w.@-]+)+\.[a-z]{1,5}$/;
const SAYS_ABSENT = /\b(?:no|not|missing|absent|lacks?|new|add|create)\b|n't\b/i;

/** Looks up a model's citations, and the paths that its `words` name as existing without citing them. */
export async function checkCitations(
  context: ReviewContext,
  text: string,
  citations: readonly Citation[],
  words = '',
): Promise<Cited> {
  const named = words
    .slice(0, 4000)
    .split(/\.\s|\n/)
    .filter((sentence) => !SAYS_ABSENT.test(sentence))
    .flatMap((sentence) => sentence.split(/[\s`'"(),;:]+/).map((word) => word.replace(/\.$/, '')))
    .filter((word) => SOURCE_PATH.test(word) && !citations.some(({ file }) => file?.includes(word)));
  const sources = { codebase: context.codebase, plan: { text, path: context.run.plan.path } };
  const results = await Promise.all(
    [...citations, ...unique(named).map((file) => ({ file }))].map((citation) => lookUpCitation(citation, sources)),
  );
  const found = results.filter((result) => result.found);
  return {
    places: unique(found.flatMap(({ file, line }) => (file ? [line ? `${file}:${line}` : file] : []))),
    planLine: found.find(({ file, line }) => !file && line)?.line,
    failures: unique(results.flatMap((result) => (result.found ? [] : [result.reason]))),
  };
}
