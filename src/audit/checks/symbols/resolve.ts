import { unique } from '../../../base/collections';
import { isDistinctive, lettersOf, wordsOfName } from '../../../base/identifiers';
import { languageOf } from '../../../base/languages';
import { folderOf, nameOf, stemOf } from '../../../codebase/file-tree';
import { memberDeclaration } from '../../../codebase/lexical';
import type { Item } from '../../../plan/item';
import { takesAway } from '../../../plan/reference';
import { openSemantics } from '../../../semantics/index';
import { allDeclarations } from '../../../semantics/outline';
import type { Members } from '../../../semantics/semantics';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import {
  declarationIn,
  outlineOf,
  ownCode,
  parsedDeclarationIn,
  type Place,
  placeAt,
} from '../../context/declarations';
import { fileOf } from '../../context/replay';

/** A type of the project that surely lacks a member. */
export interface Lack {
  readonly type: Place;
  readonly names: readonly string[];
}

const MOST_FILES_PARSED = 40;
const MOST_FILES_WITH_MEMBER = 25;
/** What every value of a language has, or gets by deriving it. */
const UNIVERSAL_MEMBER =
  /^(?:toString|valueOf|hashCode|getClass|equals|values|name|ordinal|class|prototype|constructor|new|default|clone|from|into|to_string|try_from|ToString|Equals|GetHashCode|GetType)$/;

export function isTypeName(name: string): boolean {
  return /^[A-Z]\w*[a-z]/.test(name);
}

/** The type that an owner is, or is named after: `jobManager` and `job_manager` after `JobManager`. */
export function typeNameOf(owner: string | undefined): string | undefined {
  if (!owner || isTypeName(owner)) return owner;
  const words = wordsOfName(owner);
  return words.length > 1 && /^_?[a-z]/.test(owner)
    ? words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')
    : undefined;
}

/** The file that the plan puts a name in, where that is one that is there. */
export function statedFile(context: Context, { item, reference }: Cited<'symbol'>): string | undefined {
  return reference.file === undefined ? undefined : fileOf(context.locate(reference.file, item));
}

/** The files that are there of an item and of its task, nearest first. */
export function filesAtHand({ replay }: Context, item: Item): string[] {
  return unique(replay.filesAround(item).flatMap((target) => fileOf(target) ?? []));
}

/** The declaration that a reference means, as far as the text of the code settles it. */
export async function resolveSymbol(context: Context, cited: Cited<'symbol'>): Promise<Place | undefined> {
  const { item, reference } = cited;
  const { name, owner, isCode } = reference;
  const file = statedFile(context, cited);
  const typeName = typeNameOf(owner);
  const type = typeName && (await resolveName(context, typeName, item, { file, isCode: true }));
  const member =
    type &&
    ((await plainMember(context, typeName, type, name)) ?? (await memberOfNamesake(context, cited, typeName, type)));
  if (member || (owner && isTypeName(owner))) return member || undefined;
  if (!owner || owner === 'this' || owner === 'self') return resolveName(context, name, item, { file, isCode });
  // The owner is a module of that name, or a value whose type the plan does not tell.
  const holders = await context.names.filesWith(name);
  const modules = holders.filter((path) => stemOf(path) === owner || nameOf(folderOf(path)) === owner);
  const near = [
    ...(file ? [file] : []),
    ...(isDistinctive(name) ? [...filesAtHand(context, item), ...context.replay.namedFiles] : []),
  ];
  return firstDeclaration(context, [...modules, ...near.filter((path) => holders.includes(path))], name, isCode);
}

/** That of the file or task at hand; or else of the plan's files or the project, where no namesake leaves a doubt. */
export async function resolveName(
  context: Context,
  name: string,
  item: Item,
  { file, isCode = false }: { readonly file?: string; readonly isCode?: boolean } = {},
): Promise<Place | undefined> {
  const stated = file && (await declarationIn(context.codebase, file, name, isCode));
  if (stated) return stated;
  const holders = await context.remember(
    `holder set ${name}`,
    async () => new Set(await context.names.filesWith(name)),
  );
  const atHand = filesAtHand(context, item).filter((path) => holders.has(path));
  const near = await firstDeclaration(context, atHand, name, isCode);
  // A common word that some other file happens to declare is no evidence.
  if (near || !(isDistinctive(name) || isCode || isTypeName(name))) return near;
  const places = await context.names.declarationsOf(name, isCode || isTypeName(name));
  const isNamedAfter = (path: string): boolean => lettersOf(stemOf(path)) === lettersOf(name);
  const preferences = [
    (path: string): boolean => context.replay.namedFiles.includes(path),
    (path: string): boolean => filesAtHand(context, item).some((other) => folderOf(other) === folderOf(path)),
    isNamedAfter,
    (): boolean => true,
  ];
  const likeliest = preferences.map((fits) => places.filter((place) => fits(place.file))).find(({ length }) => length);
  return likeliest?.length === 1 ? likeliest[0] : undefined;
}

export async function firstDeclaration(
  { codebase }: Context,
  files: readonly string[],
  name: string,
  isCode: boolean,
): Promise<Place | undefined> {
  for (const file of files) {
    const place = await declarationIn(codebase, file, name, isCode);
    if (place) return place;
  }
  return undefined;
}

/** In the type's own file, or as Go and Rust allow, in another of its folder. */
async function plainMember(
  context: Context,
  typeName: string,
  type: Place,
  member: string,
): Promise<Place | undefined> {
  const siblings = (await context.names.filesWith(member)).filter(
    (file) => /\.(?:go|rs)$/.test(file) && folderOf(file) === folderOf(type.file),
  );
  return memberAmong(context, [type.file, ...siblings.slice(0, MOST_FILES_WITH_MEMBER)], typeName, member);
}

async function memberAmong(
  context: Context,
  files: readonly string[],
  typeName: string,
  member: string,
): Promise<Place | undefined> {
  for (const file of files) {
    const code = await ownCode(context.codebase, file);
    const at = code && memberDeclaration(code, typeName, member);
    if (code && at !== undefined) return placeAt(file, code, at);
  }
  return undefined;
}

/** Of several types of one name, the plan means the one with the member, unless its task is about the other's file. */
async function memberOfNamesake(
  context: Context,
  cited: Cited<'symbol'>,
  typeName: string,
  type: Place,
): Promise<Place | undefined> {
  if (type.file === statedFile(context, cited) || filesAtHand(context, cited.item).includes(type.file))
    return undefined;
  const { name } = cited.reference;
  const withType = new Set(await context.names.filesWith(typeName));
  const files = (await context.names.filesWith(name)).filter((file) => withType.has(file));
  return memberAmong(context, files.slice(0, MOST_FILES_WITH_MEMBER), typeName, name);
}

/** Asks the language's semantics, which loads a parser. Undefined for a type that is not the project's, or that may have the member unseen. */
export async function lookUpMember(
  context: Context,
  cited: Cited<'symbol'>,
  typeName: string,
): Promise<Place | Lack | undefined> {
  const { codebase } = context;
  const { item, reference } = cited;
  if (UNIVERSAL_MEMBER.test(reference.name)) return undefined;
  const type = await resolveName(context, typeName, item, { file: statedFile(context, cited), isCode: true });
  const found = type && (await context.remember(`members ${type.file} ${type.at}`, () => membersOf(context, type)));
  if (!type || !found) return undefined;
  const own = found.members.find(({ name }) => name === reference.name);
  const code = await ownCode(codebase, own?.file ?? type.file);
  if (own) return code && placeAt(own.file, code, own.at);
  // A step cannot take away what a dependency gives the type.
  const isOwnToRemove = takesAway(reference) && !reference.called && !code?.offsetsOf(reference.name).length;
  return !found.isOpen || isOwnToRemove ? { type, names: found.members.map(({ name }) => name) } : undefined;
}

async function membersOf({ codebase, remember }: Context, { file, at }: Place): Promise<Members | undefined> {
  const [language, outline] = [languageOf(file), await outlineOf(codebase, file)];
  const type = allDeclarations(outline?.declarations ?? []).find(
    ({ nameAt, kind }) => nameAt === at && kind === 'type',
  );
  if (!language || !type) return undefined;
  const semantics = await remember('semantics', () => openSemantics(codebase))(language);
  return semantics.membersOf({ name: type.name, file, at });
}

/** Whether any file may declare a name, perhaps in a form that only a parser sees. */
export async function mayBeDeclared({ names, codebase }: Context, name: string): Promise<boolean> {
  if ((await names.declarationsOf(name, true)).length) return true;
  const holders = (await names.filesWith(name)).filter(languageOf);
  if (holders.length > MOST_FILES_PARSED) return true;
  return (await Promise.all(holders.map((file) => parsedDeclarationIn(codebase, file, name)))).some(Boolean);
}
