import { cached } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { blank, listed } from '../../base/words';
import { declaredIn } from '../../codebase/declared';
import { isTestCode } from '../../codebase/project/tests';
import { squash } from '../../overlay/quote';
import { type Block, inPlan } from '../blocks';
import type { Context } from '../context';
import { AS_PLANNED, shareIn, stemsOf, termsOf } from '../likeness';
import { namedIn } from '../located';
import { likeliestLines, newStemsOf, newTermsOf } from '../new-lines';
import type { Observation } from '../observation';
import type { FileState } from '../work';

/** With less than this of a block's words in the new lines, its substance is not there. */
const SUBSTANCE = 0.5;
const IMPORT =
  /^[ \t]*(?:import\s*[({][^)}]*[)}].*|from \S+ import \([^)]*\)|(?:import|from|use|using|package|namespace) .*|<\?php)/gm;

/** What a block adds to code that was there already has come. New declarations are judged apart. */
export function checkStatements(context: Context, blocks: readonly Block[]): Observation[] {
  return blocks.flatMap((block) => observe(context, block) ?? []);
}

function observe(context: Context, block: Block): Observation | undefined {
  const { file: own, edit } = block;
  if (!own?.after || own.change === 'added') return undefined;
  const before = squashed(own);
  const lines = linesToAdd(block, own).filter((line) => !before.includes(squash(line)));
  const terms = termsOf(lines.join('\n'));
  if (!terms.size) return undefined;
  const asked = { item: edit.item, at: inPlan(block, { start: 0, end: block.code.text.trimEnd().length }) };
  const newNames = [...terms].filter((term) => !own.before?.text.includes(term));
  const target = newNames.find(isDistinctive) ?? own.path;
  const best = (files: readonly FileState[]): { file: FileState; share: number } | undefined =>
    files.map((file) => ({ file, share: shareIn(terms, newTermsOf(file)) })).sort((a, b) => b.share - a.share)[0];
  const sameLanguage = context.worked.filter(({ after }) => after?.language === block.code.language);
  const near = best([
    own,
    ...(block.isFileSure ? [] : sameLanguage.filter((file) => context.filesOfTask(edit.item).includes(file))),
  ]);
  if (near && near.share >= AS_PLANNED)
    return {
      ...asked,
      target,
      file: near.file,
      built: likeliestLines(near.file, terms, lines.length),
      result: 'as-planned',
      message: `The code is in ${near.file.path}.`,
    };
  if (own.change === 'unknown') return undefined;
  const stems = stemsOf(lines.join('\n'));
  const far = best(sameLanguage);
  const file =
    shareIn(stems, newStemsOf(own)) >= SUBSTANCE
      ? own
      : far && shareIn(stems, newStemsOf(far.file)) >= AS_PLANNED
        ? far.file
        : undefined;
  if (file) {
    const message =
      file === own ? `${own.path} has other code for this.` : `Code like this is in ${file.path}, not in ${own.path}.`;
    return {
      ...asked,
      target,
      file,
      built: likeliestLines(file, terms, lines.length),
      result: 'differs',
      message,
      isByLikeness: true,
    };
  }
  // Tests are reworded freely, and code for a file that is a guess may be an example.
  if (!block.isFileSure || block.hasTests || isTestCode(own.path)) return undefined;
  const lacking = newNames.filter((name) => isDistinctive(name) && !own.after?.text.includes(name));
  const isElsewhere = (name: string): boolean =>
    context.worked.some(
      (other) => !isTestCode(other.path) && !namedIn(other, 'after', name).length && newTermsOf(other).has(name),
    );
  const hasCome = (name: string): boolean =>
    isDistinctive(name) && newTermsOf(own).has(name) && !own.before?.text.includes(name);
  if (lacking.every(isElsewhere) || [...termsOf(block.code.uncommented())].some(hasCome)) return undefined;
  const call = lacking.find((name) => lines.some((line) => line.includes(`${name}(`)));
  return {
    ...asked,
    file: own,
    target: call ?? lacking[0] ?? target,
    result: call ? 'call-absent' : 'code-absent',
    message: call
      ? `${own.path} does not call ${call}, and has no code like the plan's.`
      : `The plan's code is not in ${own.path}, which has no ${listed(lacking, 3)}.`,
  };
}

/** Without imports, comments and the declarations that are new. */
function linesToAdd({ code }: Block, file: FileState): string[] {
  const fresh = declaredIn(code).filter(({ name }) => !namedIn(file, 'before', name).length);
  const rest = fresh.reduce(
    (text, { start, end }) => text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end),
    code.uncommented(),
  );
  return rest
    .replace(IMPORT, '')
    .split('\n')
    .filter((line) => /\w/.test(line));
}

const squashedTexts = new WeakMap<FileState, string>();

function squashed(file: FileState): string {
  return cached(squashedTexts, file, () => squash(file.before?.text ?? ''));
}
