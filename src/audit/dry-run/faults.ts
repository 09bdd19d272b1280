import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { codeOf, textOf } from '../../codebase/codebase';
import { isGenerated } from '../../codebase/derived';
import { readCode, wordOffsets } from '../../codebase/lexical';
import { trace } from '../../overlay/overlay';
import { leadOf } from '../../plan/candidates';
import { says } from '../../plan/sentences';
import { taskOf } from '../../plan/steps';
import type { Problem } from '../../semantics/semantics';
import { slipBetween } from '../likeness';
import type { Scene } from '../scene';
import type { DryRun, Planned } from './dry-run';
import type { Unshown } from './unshown';

interface Case {
  readonly scene: Scene;
  readonly run: DryRun;
  readonly unshown: Unshown;
  readonly problem: Planned<Problem>;
}

const HAS_IMPORTS = /^\s*(?:import|from|use|using|package|#include)\b|\brequire\b/m;

/**
 * Whether a problem of the overlay would also be one in the code that the plan means. The two differ in what the plan
 * only says in words, and in what is around a block whose place is a guess.
 */
export async function isFault(one: Case): Promise<boolean> {
  const { unshown, problem } = one;
  const { kind, name, placement, definition, at } = problem;
  switch (kind) {
    case 'external-module':
      return false;
    case 'unknown-module':
      return isModuleAbsent(one);
    case 'missing-import':
      return isImportOwed(one) && !(await isProvided(one));
    case 'unknown-name':
    case 'unknown-fixture':
      return !(await isProvided(one)) && (await isScopeKnown(one));
    case 'not-exported':
    case 'unknown-member':
    case 'unknown-field':
    case 'unknown-argument':
      if (await isProvided(one)) return false;
      return isOnGuessedType(one) || (await isOwnerOpen(one)) ? isStranger(one) : true;
    case 'unresolved-member':
      return problem.owner !== undefined && !(await isProvided(one)) && isStranger(one);
    case 'argument-count':
    case 'missing-field':
    case 'wrong-type':
    case 'unimplemented':
      return (
        (kind !== 'unimplemented' || placement.scope === 'exact') &&
        (kind !== 'wrong-type' || isValueKnown(one)) &&
        !unshown.isElided(placement, at.start) &&
        !unshown.reshapes(name, definition) &&
        !isMendedLater(one) &&
        !(await isOfGenerated(one))
      );
  }
}

async function isProvided({ scene, unshown, problem }: Case): Promise<boolean> {
  return (
    unshown.adds(problem.name, problem.at.start) ||
    (await scene.companions()).some(({ plan }) => wordOffsets(plan.text, problem.name).length > 0)
  );
}

async function isModuleAbsent({ scene, unshown, problem: { name, placement } }: Case): Promise<boolean> {
  if ((!placement.isFileSure && /^(?:\.|super\b|self\b)/.test(name)) || unshown.creates(name)) return false;
  const stem =
    name
      .replace(/\.[cm]?[jt]sx?$/, '')
      .split(/[/.\\]|::/)
      .at(-1) ?? name;
  return !(await scene.companions()).some(({ plan }) => plan.text.includes(stem));
}

/** Only a file that has imports, and whose task does not speak of them, is owed one more. */
function isImportOwed({ scene: { plan }, run, problem }: Case): boolean {
  const { file, placement, name } = problem;
  const { item } = placement.edit;
  const isSketch =
    !placement.isFileSure ||
    (!run.overlay.files.get(file)?.segments.some(({ source }) => source === 'file') && placement.scope !== 'exact');
  const words = taskOf(plan, item)?.items ?? leadOf(plan, item);
  const isSaid = words.some(({ shape, text }) =>
    says(shape === 'code' ? (text.match(/(?:\/\/|#) .*/g)?.join(' ') ?? '') : text, 'imports'),
  );
  const mayBeLocal =
    isSaidElsewhere(run, problem, name) || (languageOf(file) === 'typescript' && /^[a-z]+$/.test(name));
  return !isSketch && !isSaid && (placement.scope === 'exact' || !mayBeLocal);
}

/** Whether the file has the word outside this block, where it may be a local that the block's true place can see. */
function isSaidElsewhere({ overlay }: DryRun, { file, placement }: Planned<Problem>, name: string): boolean {
  const text = overlay.files.get(file)?.text ?? '';
  return wordOffsets(text, name).some(
    (at) =>
      !/[\w)\]]\.$/.test(text.slice(Math.max(0, at - 2), at)) &&
      trace(overlay, file, at)?.placement?.edit !== placement.edit,
  );
}

/** Where the place is a guess, a name must be one that nothing could provide. */
async function isScopeKnown({ scene, run, unshown, problem }: Case): Promise<boolean> {
  const { name, file, placement, at } = problem;
  if (!placement.isFileSure || /^_*$/.test(name)) return false;
  const isCalled = scene.plan.text[at.end] === '(';
  // A file that the plan gives without any import is a sketch, whose types may come from anywhere.
  if (!isCalled && /^[A-Z][a-z]/.test(name) && !HAS_IMPORTS.test(run.overlay.files.get(file)?.text ?? '')) return false;
  const isWholeFile =
    placement.scope === 'exact' && !scene.tree.hasFile(file) && run.overlay.versions.get(file)?.length === 1;
  if (isWholeFile) return !unshown.edits(file) || !unshown.isSaid(name);
  const today = (await codeOf(scene.codebase, file))?.bare() ?? '';
  const isBoundNearby =
    wordOffsets(today, name).some((offset) => today[offset - 1] !== '.') ||
    scene.names.snippetsWith(name).some(({ code }) => code.declarationOf(name) !== undefined);
  if (isBoundNearby || unshown.isSaid(name)) return false;
  // What is left out may declare any variable.
  return placement.scope === 'exact' || isCalled || (isDistinctive(name) && !unshown.hasElision(placement));
}

/** `this` is the class that the code was put into, which may be the wrong one. */
function isOnGuessedType({ scene, problem: { placement, at } }: Case): boolean {
  const isOwn = /\b(?:this|self|Self|static)(?:\??\.|->|::)$/.test(scene.plan.text.slice(at.start - 8, at.start));
  return isOwn && (placement.scope === 'loose' || !placement.isFileSure);
}

/** A guessed place gives a local a guessed type, and a union may gain a value in words. */
function isValueKnown({ scene, unshown, problem: { placement, at } }: Case): boolean {
  const line = scene.plan.text.slice(at.start, scene.plan.text.indexOf('\n', at.start));
  const strings = line.match(/(?<=['"])\w+(?=['"])/g) ?? [];
  return strings.length ? !strings.some((word) => unshown.adds(word, at.start)) : placement.scope !== 'loose';
}

async function isOfGenerated({ scene, problem: { definition } }: Case): Promise<boolean> {
  return definition !== undefined && isGenerated(definition.file, await textOf(scene.codebase, definition.file));
}

/** The type or module may gain members that the plan does not show. */
async function isOwnerOpen(one: Case): Promise<boolean> {
  const { unshown, problem } = one;
  const { definition, owner = '' } = problem;
  return (
    (definition !== undefined && unshown.edits(definition.file)) ||
    unshown.reshapes(owner, definition) ||
    isOfGenerated(one)
  );
}

/** On an open type, a name is wrong only where nothing in the code or in the plan's words has it, and it is a slip from a real member. */
async function isStranger({ scene, unshown, problem: { name, names = [] } }: Case): Promise<boolean> {
  if (!isDistinctive(name) || unshown.isSaid(name) || scene.names.isIntroduced(name)) return false;
  return (
    names.some((real) => (slipBetween(name, real) ?? Infinity) <= 2) && !(await scene.names.filesWith(name)).length
  );
}

/** A later step changes the declaration again, and it is that step's business to mend the code written before it. */
function isMendedLater({ scene: { plan }, run: { overlay }, problem }: Case): boolean {
  const { definition, placement, file, name } = problem;
  const changer = definition && trace(overlay, definition.file, definition.at)?.placement?.edit;
  if (!changer || changer.item.index <= placement.edit.item.index) return false;
  const later = taskOf(plan, changer.item);
  const isFirstVersion = !plan.items.some(
    ({ shape, index, text }) =>
      shape === 'code' && index < changer.item.index && readCode(text, undefined).declarationOf(name) !== undefined,
  );
  const attends = later?.items.some(
    ({ text, shape }) => shape !== 'code' && (says(text, 'sweep') || text.includes(file.split('/').at(-1) ?? file)),
  );
  return !isFirstVersion && later !== taskOf(plan, placement.edit.item) && Boolean(attends);
}
