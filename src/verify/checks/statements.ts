import { cached } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import type { Span } from '../../base/text-edit';
import { blank, listed } from '../../base/words';
import { declaredIn } from '../../codebase/declared';
import { squash } from '../../overlay/quote';
import { type Block, inPlan } from '../blocks';
import type { Context } from '../context';
import { shareIn, stemsOf, termsOf } from '../likeness';
import type { Observation } from '../observation';
import type { FileState } from '../work';
import { AS_PLANNED, namedIn } from './declarations';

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
    files.map((file) => ({ file, share: shareIn(terms, added(file).terms) })).sort((a, b) => b.share - a.share)[0];
  const near = best([own, ...context.filesOfTask(edit.item).filter((file) => context.worked.includes(file))]);
  if (near && near.share >= AS_PLANNED)
    return {
      ...asked,
      target,
      file: near.file,
      built: placeOf(terms, near.file, lines.length),
      result: 'as-planned',
      message: `The code is in ${near.file.path}.`,
    };
  if (own.change === 'unknown') return undefined;
  const stems = stemsOf(lines.join('\n'));
  const far = best(context.worked.filter(({ after }) => after?.language === block.code.language));
  const file =
    shareIn(stems, added(own).stems) >= SUBSTANCE
      ? own
      : far && shareIn(stems, added(far.file).stems) >= AS_PLANNED
        ? far.file
        : undefined;
  if (file) {
    const message =
      file === own ? `${own.path} has other code for this.` : `Code like this is in ${file.path}, not in ${own.path}.`;
    return { ...asked, target, file, built: placeOf(terms, file, lines.length), result: 'differs', message };
  }
  const lacking = newNames.filter((name) => isDistinctive(name) && !own.after?.text.includes(name));
  const [first] = lacking;
  if (!first) return undefined;
  const call = lacking.find((name) => lines.some((line) => line.includes(`${name}(`)));
  return {
    ...asked,
    file: own,
    target: call ?? first,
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
const addedWords = new WeakMap<FileState, { terms: Set<string>; stems: Set<string> }>();

function squashed(file: FileState): string {
  return cached(squashedTexts, file, () => squash(file.before?.text ?? ''));
}

/** The words of a file's new lines. */
export function added(file: FileState): { terms: Set<string>; stems: Set<string> } {
  return cached(addedWords, file, () => {
    const text = file
      .addedLines()
      .map((line) => line.text)
      .join('\n');
    let stems: Set<string> | undefined;
    return {
      terms: termsOf(text),
      get stems() {
        return (stems ??= stemsOf(text));
      },
    };
  });
}

/** The run of so many new lines that has most of the terms. */
function placeOf(terms: ReadonlySet<string>, file: FileState, length: number): Span | undefined {
  const lines = file.addedLines();
  const hits = lines.map(({ text }) => [...termsOf(text)].filter((term) => terms.has(term)).length);
  let [best, bestSum, sum] = [0, -1, 0];
  for (let at = lines.length - 1; at >= 0; at--) {
    sum += (hits[at] ?? 0) - (hits[at + length] ?? 0);
    if (hits[at] && sum >= bestSum) [best, bestSum] = [at, sum];
  }
  const [first, last] = [lines[best], lines[Math.min(lines.length, best + length) - 1]];
  return first && last && { start: first.at, end: last.at + last.text.length };
}
