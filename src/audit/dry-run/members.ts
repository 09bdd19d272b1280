/** Whether a type surely lacks a member: all its members are known, or the name is plainly a mistake. */
import { isDistinctive, lettersOf } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { codeOf, textOf } from '../../codebase/codebase';
import { isGenerated } from '../../codebase/derived';
import { folderOf, isTestFile, nameOf } from '../../codebase/file-tree';
import { lineBefore, readCode, wordOffsets } from '../../codebase/lexical';
import { isScratch } from '../../overlay/apply-code';
import { trace } from '../../overlay/overlay';
import { nearestName, slipBetween } from '../findings/likeness';
import type { Case } from './case';

const MOST_HOLDERS_READ = 30;
const REGENERATES = /\bre-?generat/i;

export async function isSurelyNoMember(one: Case): Promise<boolean> {
  const { kind, owner, definition, name, names = [] } = one.problem;
  // A type that the plan shows for no file is an outline of it.
  if (definition && isScratch(definition.file)) return isDistinctive(name) && isSlip(name, names);
  if (await isPatchedInVain(one)) return true;
  if (kind === 'unresolved-member') return owner !== undefined && isStranger(one);
  if ((await isOfGenerated(one)) && REGENERATES.test(one.context.plan.text)) return false;
  if (mayBeOtherPackage(one) || isOfGrowingPackage(one) || (await isOnNamesake(one))) return false;
  return isOnGuessedType(one) || (await isOwnerOpen(one)) ? isStranger(one) : true;
}

/** A Python test patches an attribute of a class that has no base, by a name that no file has and the plan never says again. */
async function isPatchedInVain({ context, problem: { name, owner, definition, at, file } }: Case): Promise<boolean> {
  const { text } = context.plan;
  if (languageOf(file) !== 'python' || !definition || !isDistinctive(name) || !/['"]/.test(text[at.end] ?? ''))
    return false;
  const home = (await textOf(context.codebase, definition.file)) ?? '';
  return (
    home.startsWith(`${owner}:`, definition.at) &&
    !home.includes('def __getattr') &&
    wordOffsets(text, name).every((offset) => /\b(?:setattr|object)\(.*['"]$/.test(lineBefore(text, offset))) &&
    !(await context.names.filesWith(name)).length
  );
}

export function isSlip(name: string, names: readonly string[]): boolean {
  return names.some((real) => (slipBetween(name, real) ?? Infinity) <= 2);
}

/** `this` is the class that the code was put into, and a variable is that of the function. Either may be the wrong one. */
function isOnGuessedType({ context, problem: { placement, at, owner, file } }: Case): boolean {
  const isOwn = /\b(?:this|self|Self|static)(?:\??\.|->|::)$/.test(context.plan.text.slice(at.start - 8, at.start));
  const [nearest = ''] = placement.edit.subject === 'code' ? placement.edit.anchors : [];
  const namesOtherType =
    /^[A-Z][a-z]/.test(nearest) && nearest !== owner && !placement.edit.item.text.includes(nearest);
  // A type that has no name goes by its variable's.
  const isLocal = placement.scope === 'loose' && languageOf(file) === 'typescript' && /^[a-z]\w*$/.test(owner ?? '');
  if (isLocal) return true;
  return isOwn && (placement.scope === 'loose' || !placement.isFileSure || namesOtherType);
}

/** A Go file does not import the package, and elsewhere the plan imports a dependency's of that name. */
function mayBeOtherPackage({ run: { problems }, problem: { file, owner } }: Case): boolean {
  return (
    languageOf(file) === 'go' &&
    problems.some((one) => one.kind === 'missing-import' && one.file === file && one.name === owner) &&
    problems.some(({ kind, name }) => kind === 'external-module' && name.endsWith(`/${owner}`))
  );
}

/** A Go package has whatever is in the files that the plan gives it in words. */
function isOfGrowingPackage({ unshown, problem: { definition, owner, name, names = [] } }: Case): boolean {
  if (!definition || languageOf(definition.file) !== 'go') return false;
  const folder = folderOf(definition.file);
  const isMisspelt = names.some((real) => lettersOf(real) === lettersOf(name));
  return nameOf(folder) === owner && !isMisspelt && unshown.addsTo(folder);
}

/** Statements whose function is a guess use a variable just as today's code does, in another function that has one of that name. */
async function isOnNamesake({ context, problem: { placement, at, file, name } }: Case): Promise<boolean> {
  const [, variable] = /(?<![\w.])([a-z]\w*)\.$/.exec(lineBefore(context.plan.text, at.start)) ?? [];
  if (placement.scope !== 'loose' || !variable || /^(?:this|self)$/.test(variable)) return false;
  const code = await codeOf(context.codebase, file);
  return (
    readCode(placement.edit.item.text, languageOf(file)).declarationOf(variable) === undefined &&
    new RegExp(String.raw`(?<![\w.])${variable}\.${name.replace(/\W/g, '.')}\b`).test(code?.bare() ?? '')
  );
}

export async function isOfGenerated({ context, problem: { definition } }: Case): Promise<boolean> {
  return definition !== undefined && isGenerated(definition.file, await textOf(context.codebase, definition.file));
}

/** The type or module may gain members that the plan does not show. */
async function isOwnerOpen(one: Case): Promise<boolean> {
  const { run, unshown, problem } = one;
  const { definition, placement, owner = '' } = problem;
  // A test's double that its own block declares gains nothing from other edits of the file.
  const isOwnDouble =
    definition !== undefined &&
    isTestFile(definition.file) &&
    trace(run.overlay, definition.file, definition.at)?.placement?.edit === placement.edit;
  return (
    (definition !== undefined && !isOwnDouble && unshown.edits(definition.file)) ||
    unshown.reshapes(owner, definition) ||
    isOfGenerated(one)
  );
}

/** On an open type, a name is wrong only where it is a slip from a real member and nothing has it, or where it is plainly another type's. */
async function isStranger({
  context,
  unshown,
  problem: { kind, name, names = [], owner = '' },
}: Case): Promise<boolean> {
  if (!isDistinctive(name) || unshown.isSaid(name) || context.names.isIntroduced(name)) return false;
  const holders = await context.names.filesWith(name);
  // Where all members are known, being near one of them is enough.
  if (!holders.length && kind !== 'unresolved-member' && nearestName(name, names)) return true;
  if (!holders.length) return isSlip(name, names);
  if (holders.length > MOST_HOLDERS_READ) return false;
  const codes = (await Promise.all(holders.map((file) => codeOf(context.codebase, file)))).flatMap(
    (code) => code ?? [],
  );
  const [home, another] = codes.filter((code) => code.declarationOf(name) !== undefined);
  // A type with a method of the same name likely has the same outside base, whose method both may override.
  if (names.some((real) => isDistinctive(real) && /^[a-z]/.test(real) && home?.declarationOf(real) !== undefined))
    return false;
  const mayOverride = new RegExp(
    String.raw`(?:super(?:\(\))?\.|parent::|base\.)${name}\b|[Oo]verride[^;{]*\b${name}\b`,
  );
  return (
    Boolean(home) && !another && !codes.some((code) => mayOverride.test(code.text) || code.offsetsOf(owner).length > 0)
  );
}
