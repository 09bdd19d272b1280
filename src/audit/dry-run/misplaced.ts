/** A block that the plan gives no file may have been put into the wrong one. Its names tell which others it would fit. */
import { cached, unique } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { isTestFile } from '../../codebase/file-tree';
import { type Code, readCode } from '../../codebase/lexical';
import { runsOf } from '../../overlay/mapped-text';
import { trace } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import type { Problem } from '../../semantics/semantics';
import type { Case } from './case';
import { HEAD_OF_FILE } from './certainty';

/** A file that a block fits as well as the one that it was put into. */
interface Home {
  readonly code: Code;
  /** A new file whose imports the plan does not show, so that it lacks none. */
  readonly isHeadless: boolean;
}

const LACKS: ReadonlySet<Problem['kind']> = new Set(['unknown-name', 'missing-import']);

/** Whether the problem comes of the block's file, which is likely not the one that the plan means. */
export async function isMisplaced(one: Case): Promise<boolean> {
  const { context, run, problem } = one;
  const { kind, file, name, placement, definition } = problem;
  const isOfThisFile =
    definition?.file === file && trace(run.overlay, file, definition.at)?.placement === undefined && isBareCall(one);
  // The right file may have a function of its own under that name.
  if (isOfThisFile && !placement.isFileSure && rivalsOf(one).length) return true;
  if (isBareCall(one) && isOfOtherTest(one)) return true;
  if (!isOfThisFile && !LACKS.has(kind)) return false;
  const known = context.remember('homes', () => new Map<Edit, Promise<Home[]>>());
  return (await cached(known, placement.edit, () => otherHomes(one))).some(
    ({ code, isHeadless }) => code.offsetsOf(name).length > 0 || (isHeadless && kind === 'missing-import'),
  );
}

function isBareCall({ context, problem: { kind, at, name } }: Case): boolean {
  return (
    /^(?:argument-count|wrong-type)$/.test(kind) &&
    /^[a-z_]/.test(name) &&
    /[^.>:]/.test(context.plan.text[at.start - 1] ?? '')
  );
}

/** A helper that only another test has, and that this one does not import, is a namesake of the one that is meant. */
function isOfOtherTest({ run, problem: { file, name, definition } }: Case): boolean {
  return (
    isTestFile(definition?.file ?? '') &&
    run.problems.some((other) => other.kind === 'missing-import' && other.file === file && other.name === name)
  );
}

function rivalsOf({ run, problem }: Case): readonly string[] {
  const { edit } = problem.placement;
  return (edit.subject === 'code' ? run.overlay.outcomes.get(edit)?.choice?.rivals : undefined) ?? [];
}

/** The rivals of the block's file that, as the plan leaves them, have at least as many of the names that it uses. */
async function otherHomes(one: Case): Promise<Home[]> {
  const { overlay } = one.run;
  const { file, placement } = one.problem;
  const { edit } = placement;
  const [content, rivals, language] = [overlay.files.get(file), rivalsOf(one), languageOf(file)];
  if (!content || !rivals.length || edit.subject !== 'code') return [];
  const names = usedNames(readCode(edit.code?.text ?? '', language));
  const fitOf = (code: Code): number => names.filter((name) => code.offsetsOf(name).length).length;
  // What the block replaces speaks for its file too.
  const rest = runsOf(content).flatMap(({ source, start, end }) =>
    typeof source === 'object' && source.edit !== edit ? content.text.slice(start, end) : [],
  );
  const own = fitOf(readCode([await textOf(overlay.before, file), ...rest].join('\n'), language));
  const homes = await Promise.all(
    rivals.map(async (path): Promise<Home> => {
      const text = (await textOf(overlay.after, path)) ?? '';
      return {
        code: readCode(text, language),
        isHeadless: !one.context.tree.hasFile(path) && !HEAD_OF_FILE.test(text),
      };
    }),
  );
  const mayOpenFile = one.unshown.declaresAny(placement);
  return homes.filter(({ code, isHeadless }) => (isHeadless && mayOpenFile) || fitOf(code) >= own);
}

/** The types and longer names that code takes from around it. */
function usedNames(code: Code): string[] {
  return unique(code.bare().match(/(?<![\w.]|::|->)[A-Za-z_]\w*/g) ?? []).filter(
    (name) => (isDistinctive(name) || /^[A-Z]/.test(name)) && code.declarationOf(name) === undefined,
  );
}
