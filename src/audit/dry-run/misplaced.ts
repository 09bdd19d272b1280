/** A block that the plan gives no file may have been put into the wrong one. Its names tell which others it would fit. */
import { posix } from 'node:path';
import { cached, unique } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { endsWithPath, folderOf, isTestFile, stemOf } from '../../codebase/file-tree';
import { type Code, readCode, wordOffsets } from '../../codebase/lexical';
import { runsOf } from '../../overlay/mapped-text';
import { trace } from '../../overlay/overlay';
import type { Edit } from '../../plan/edit';
import type { Problem } from '../../semantics/semantics';
import type { Case } from './case';
import { HEAD_OF_FILE } from './certainty';

/** Another file that a block may be for, as the plan leaves it. */
interface Home {
  readonly code: Code;
  /** A new file whose imports the plan does not show, so that it lacks none. */
  readonly isHeadless: boolean;
  /** It has as many of the block's names as the file that the block was put into. */
  readonly fits: boolean;
}

const LEAST_MEMBERS = 2;
const OWN_MEMBER = /(?<=\b(?:self|this)(?:\.|->))\w+/g;
const LACKS: ReadonlySet<Problem['kind']> = new Set(['unknown-name', 'missing-import']);

/** Whether the problem comes of the block's file, which is likely not the one that the plan means. */
export async function isMisplaced(one: Case): Promise<boolean> {
  const { context, run, problem } = one;
  const { kind, file, name, placement, definition } = problem;
  if (kind === 'unknown-module') return resolvesFromOtherFile(one);
  const isOfThisFile =
    definition?.file === file && trace(run.overlay, file, definition.at)?.placement === undefined && isBareCall(one);
  // The right file may have a function of its own under that name.
  const isOfOtherCode =
    definition?.file === file && trace(run.overlay, file, definition.at)?.placement?.edit !== placement.edit;
  if (
    isOfOtherCode &&
    (isBareCall(one) || kind === 'unknown-argument') &&
    !placement.isFileSure &&
    rivalsOf(one).length
  )
    return true;
  if ((isBareCall(one) && isOfOtherTest(one)) || isInOtherType(one)) return true;
  if (!isOfThisFile && !LACKS.has(kind)) return false;
  if (kind === 'missing-import' && hasVariablesElsewhere(one)) return true;
  const known = context.remember('homes', () => new Map<Edit, Promise<Home[]>>());
  return (await cached(known, placement.edit, () => otherHomes(one))).some(({ code, isHeadless, fits }) => {
    if (isHeadless && kind === 'missing-import' && (fits || one.unshown.declaresAny(placement))) return true;
    // Statements with no sure place may be for any file that imports the name. One that declares it is more often its source.
    return (
      code.offsetsOf(name).length > 0 &&
      (fits || (placement.scope === 'loose' && code.declarationOf(name) === undefined))
    );
  });
}

/** A relative import holds from a file that the words before the block name, or from a rival, and they do not name this one. */
function resolvesFromOtherFile(one: Case): boolean {
  const { tree } = one.context;
  const { file, name, placement } = one.problem;
  const named = placement.edit.files.flatMap(({ place, reference }) => (place === 'task' ? [] : reference.path));
  if (!/^\.\.?\//.test(name) || named.some((path) => endsWithPath(file, path))) return false;
  return [...named.flatMap((path) => tree.filesEndingWith(path)), ...rivalsOf(one)].some((other) => {
    const target = posix.join(folderOf(other), name);
    return tree.hasFolder(target) || tree.filesIn(folderOf(target)).some((path) => stemOf(path) === stemOf(target));
  });
}

/** Statements whose variables are unknown here are for another file of the plan that has them all, and the name too. */
function hasVariablesElsewhere({ run: { overlay, problems }, problem: { file, name, placement } }: Case): boolean {
  const { edit, scope } = placement;
  if (scope !== 'loose' || edit.subject !== 'code' || isTestFile(file)) return false;
  if (edit.files.some(({ place }) => place !== 'task')) return false;
  const variables = problems
    .filter((other) => other.placement.edit === edit && other.kind === 'unknown-name' && /^[a-z]+$/.test(other.name))
    .map((other) => other.name);
  const hasAll = (text = ''): boolean => {
    const bare = readCode(text, languageOf(file)).bare();
    return [name, ...variables].every((word) => wordOffsets(bare, word).length > 0);
  };
  return (
    variables.length > 0 &&
    [...overlay.files].some(
      ([path, content]) =>
        path !== file && languageOf(path) === languageOf(file) && !isTestFile(path) && hasAll(content?.text),
    )
  );
}

/** Methods that find none of the members which they use, where another file of the plan has them all, are for its type. */
function isInOtherType({ run, problem: { file, placement } }: Case): boolean {
  const members = unique(placement.edit.item.text.match(OWN_MEMBER) ?? []);
  const isLacking = (member: string): boolean =>
    run.problems.some(
      (other) => other.placement.edit === placement.edit && other.kind === 'unknown-member' && other.name === member,
    );
  return (
    members.length >= LEAST_MEMBERS &&
    members.every(isLacking) &&
    [...run.overlay.files].some(
      ([path, content]) =>
        path !== file &&
        languageOf(path) === languageOf(file) &&
        members.every((member) => content?.text.match(OWN_MEMBER)?.includes(member)),
    )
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
  return Promise.all(
    rivals.map(async (path): Promise<Home> => {
      const code = readCode((await textOf(overlay.after, path)) ?? '', language);
      const isHeadless = !one.context.tree.hasFile(path) && !HEAD_OF_FILE.test(code.text);
      return { code, isHeadless, fits: fitOf(code) >= own };
    }),
  );
}

/** The types and longer names that code takes from around it. */
function usedNames(code: Code): string[] {
  return unique(code.bare().match(/(?<![\w.]|::|->)[A-Za-z_]\w*/g) ?? []).filter(
    (name) => (isDistinctive(name) || /^[A-Z]/.test(name)) && code.declarationOf(name) === undefined,
  );
}
