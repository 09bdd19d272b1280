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
const NAMES_TOLD = 3;
const IMPORT =
  /^[ \t]*(?:import\s*[({][^)}]*[)}].*|from \S+ import \([^)]*\)|(?:import|from|use|using|package|namespace) .*|<\?php)/gm;

/** The lines of a block that its file had not at the start. */
interface Addition {
  readonly block: Block;
  readonly own: FileState;
  readonly lines: readonly string[];
  readonly terms: ReadonlySet<string>;
  /** The distinctive names among them that the file had not either. */
  readonly names: readonly string[];
}

/** What a block adds to code that was there already has come. New declarations are judged apart. */
export function checkStatements(context: Context, blocks: readonly Block[]): Observation[] {
  return blocks.flatMap((block) => {
    const own = block.file;
    if (!own?.after) return [];
    const lines = linesToAdd(block, own).filter((line) => !squashed(own).includes(squash(line)));
    const terms = termsOf(lines.join('\n'));
    const addition = { block, own, lines, terms, names: [...terms].filter((term) => isNewName(own, term)) };
    return terms.size ? (observeFound(context, addition) ?? observeAbsent(context, addition) ?? []) : [];
  });
}

function isNewName({ before }: FileState, term: string): boolean {
  return isDistinctive(term) && !before?.text.includes(term);
}

function about({ block, own, names }: Addition): Pick<Observation, 'item' | 'at' | 'target'> {
  const at = inPlan(block, { start: 0, end: block.code.text.trimEnd().length });
  return { item: block.edit.item, at, target: names[0] ?? own.path };
}

function observeFound({ worked, filesOfTask }: Context, addition: Addition): Observation | undefined {
  const { block, own, lines, terms } = addition;
  const isIn = (file: FileState, result: Observation['result'], message: string): Observation => ({
    ...about(addition),
    file,
    built: likeliestLines(file, terms, lines.length),
    result,
    message,
    isByLikeness: result === 'differs',
  });
  const others = worked.filter(({ after }) => after?.language === block.code.language);
  const near = block.isFileSure ? [] : others.filter((file) => filesOfTask(block.edit.item).includes(file));
  const exact = [own, ...near].find((file) => shareIn(terms, newTermsOf(file)) >= AS_PLANNED);
  if (exact) return isIn(exact, 'as-planned', `The code is in ${exact.path}.`);
  // Without a start, all of a file counts as new, and would hold most words.
  if (own.change === 'unknown') return undefined;
  const stems = stemsOf(lines.join('\n'));
  if (shareIn(stems, newStemsOf(own)) >= SUBSTANCE) return isIn(own, 'differs', `${own.path} has other code for this.`);
  const [far] = others.toSorted((a, b) => shareIn(terms, newTermsOf(b)) - shareIn(terms, newTermsOf(a)));
  return far && shareIn(stems, newStemsOf(far)) >= AS_PLANNED
    ? isIn(far, 'differs', `Code like this is in ${far.path}, not in ${own.path}.`)
    : undefined;
}

function observeAbsent({ worked }: Context, addition: Addition): Observation | undefined {
  const { block, own, lines, names } = addition;
  // Tests are reworded freely, and code for a file that is a guess may be an example.
  if (!block.isFileSure || block.hasTests || isTestCode(own.path) || own.change === 'unknown') return undefined;
  const lacking = names.filter((name) => !own.after?.text.includes(name));
  const isUsedElsewhere = (name: string): boolean =>
    worked.some(
      (other) => !isTestCode(other.path) && newTermsOf(other).has(name) && !namedIn(other, 'after', name).length,
    );
  const hasPartlyCome = [...termsOf(block.code.uncommented())].some(
    (term) => isNewName(own, term) && newTermsOf(own).has(term),
  );
  const [first] = lacking;
  if (!first || hasPartlyCome || lacking.every(isUsedElsewhere)) return undefined;
  const call = lacking.find((name) => lines.some((line) => line.includes(`${name}(`)));
  const message = call
    ? `${own.path} does not call ${call}, and has no code like the plan's.`
    : `The plan's code is not in ${own.path}, which has no ${listed(lacking, NAMES_TOLD)}.`;
  return {
    ...about(addition),
    file: own,
    target: call ?? first,
    result: call ? 'call-absent' : 'code-absent',
    message,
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
