import { unique } from '../base/collections';
import { isDistinctive } from '../base/identifiers';
import { languageOf } from '../base/languages';
import { folderOf } from '../codebase/file-tree';
import { readCode, wordOffsets } from '../codebase/lexical';
import type { FileEdit, SymbolEdit } from '../plan/edit';
import { says } from '../plan/sentences';
import { allDeclarations, type Declaration } from '../semantics/outline';
import { isDeclaredIn, onlyHome } from './homes';
import { mapped, splice } from './mapped-text';
import type { Placement, WorkFile } from './work-file';
import type { Workspace } from './workspace';

/** "Delete the `Cart` fields" leaves the type. */
const OF_MEMBERS = /^`? (?:fields|methods|members|variants|properties)\b/;
/** "Remove `Cart` from the public exports" leaves it too. Captures what it is taken from. */
const TAKEN_FROM = /^(?:\(\))?`?(?:(?:,|,? and) `?[\w()]+`?)* from (`__all__|(?:(?!and\b)[\w-]+ ?){1,3})/;

/** Deletes or moves a file or a folder. Any other change that words describe leaves the text as it is. */
export function applyToFile(workspace: Workspace, edit: FileEdit): void {
  const { kind, reference, item, to, isSure } = edit;
  const [path, another] = workspace.resolve(reference.path, item);
  if (!isSure || (kind !== 'delete' && kind !== 'rename') || !path || another) return;
  const [target] = to ? workspace.resolve(to.path, item) : [];
  const isFolder = workspace.today.tree.hasFolder(path);
  // A folder that goes to no known place is not gone.
  if (isFolder && kind === 'rename' && !target) return;
  // A bare word before a slash may be anything.
  if (isFolder && !/\/./.test(reference.text) && !item.text.includes(`\`${reference.text}`)) return;
  for (const file of isFolder ? workspace.today.tree.filesUnder(path) : [path]) {
    const content = workspace.contentOf(file);
    if (!content || file === target) continue;
    workspace.write(file, undefined, edit);
    const moved = target && (isFolder ? target + file.slice(path.length) : target);
    if (moved && languageOf(moved) && !workspace.contentOf(moved)) workspace.write(moved, content, edit);
  }
}

/** Deletes or renames a declaration. */
export async function applyToSymbol(workspace: Workspace, edit: SymbolEdit): Promise<void> {
  const { kind, isSure, to } = edit;
  if (!isSure || (kind !== 'delete' && kind !== 'rename')) return;
  const source = TAKEN_FROM.exec(edit.item.text.slice(edit.reference.end - edit.item.start))?.[1] ?? '';
  if (kind === 'delete' && (says(source, 'exports', 'imports') || source.includes('__all__'))) return;
  await editDeclaration(workspace, edit, (file, declaration) => {
    if (kind === 'rename' && !to && !leavesReach(workspace, file, declaration, edit)) return;
    if (declaration.kind === 'type' && OF_MEMBERS.test(edit.item.text.slice(edit.reference.end - edit.item.start)))
      return;
    const { nameAt, name, start, end } = declaration;
    const placement: Placement = { edit, scope: 'loose', isFileSure: true };
    file.tryEach(
      to
        ? [splice(file.content, { start: nameAt, end: nameAt + name.length }, mapped(to.name, placement, to.start))]
        : [end, end + 1].map((last) => splice(file.content, { start, end: last })),
    );
  });
}

/** Whether a declaration that is moved is gone for those who take it from its old place. */
function leavesReach(
  workspace: Workspace,
  { path, language, content }: WorkFile,
  { name, start, end }: Declaration,
  { destination, item }: SymbolEdit,
): boolean {
  const [target] = destination ? workspace.resolve(destination.path, item) : [];
  if (target === path) return false;
  if (language === 'typescript') return true;
  // A module that goes on using the name imports it, and so still has it.
  if (language === 'python' || language === 'rust')
    return readCode(content.text, language)
      .offsetsOf(name)
      .every((at) => start <= at && at < end);
  // Elsewhere a name belongs to its package, whichever file holds it.
  return target !== undefined && folderOf(target) !== '' && folderOf(target) !== folderOf(path);
}

/** Lets `change` work on the declaration that an edit names, where only one can be meant. */
export async function editDeclaration(
  workspace: Workspace,
  edit: SymbolEdit,
  change: (file: WorkFile, declaration: Declaration) => void,
): Promise<void> {
  const home = await homeOf(workspace, edit);
  if (!home) return;
  await workspace.edit(home, edit, (file) => {
    const { name, owner = edit.holder } = edit.reference;
    const all = allDeclarations(file.outline().declarations).filter(
      (one) => one.name === name && one.kind !== 'extension',
    );
    const owned = all.filter((one) => one.owner === owner);
    // `Till::new` is not the `new` of another type.
    const free = all.filter((one) => !one.owner || !/^[A-Z]/.test(owner ?? ''));
    const [declaration, another] = owned.length || edit.holder ? owned : free;
    if (declaration && !another) change(file, declaration);
  });
}

/** The file that declares it. "Remove `x` from `a.ts`" takes away only a use where `a.ts` does not. */
async function homeOf(workspace: Workspace, edit: SymbolEdit): Promise<string | undefined> {
  const { reference, item, files, holder, destination } = edit;
  const { name, file, isCode, owner = holder } = reference;
  const declares = (path: string): boolean => isDeclaredIn(workspace, path, name, owner);
  const has = (path: string): boolean => wordOffsets(workspace.contentOf(path)?.text ?? '', name).length > 0;
  const resolved = (written: readonly string[]): string[] =>
    unique(written.flatMap((path) => workspace.resolve(path, item))).filter(
      (path) => languageOf(path) && !(destination && path.endsWith(destination.path)),
    );
  const all = resolved(file ? [file] : files.map((one) => one.reference.path));
  if (owner && /^[A-Z]/.test(owner)) {
    // The members of an interface or a struct do not look like declarations by themselves.
    const home = all.find((path) => isDeclaredToday(workspace, path, owner)) ?? (await onlyHome(workspace, owner));
    if (home && has(home)) return home;
  }
  const [nearest] = files;
  const isOfTask = file !== undefined || edit.kind === 'patch' || nearest?.reference.force === 'label';
  const paths = isOfTask
    ? all
    : resolved(files.flatMap((one) => (one.item === nearest?.item ? one.reference.path : [])));
  const home = paths.find(declares);
  if (home !== undefined || (!owner && (file !== undefined || (!edit.members && all.some(has))))) return home;
  // A function of that name elsewhere is not the one that a task with files of its own describes.
  if (!owner && paths.length && (edit.parameters ?? nearest?.item === item)) return undefined;
  if (!/^\w{3,}$/.test(name) || !(isDistinctive(name) || isCode || owner || edit.members)) return undefined;
  return onlyHome(workspace, name, owner);
}

function isDeclaredToday({ today }: Workspace, path: string, name: string): boolean {
  const content = today.read(path);
  return content.status === 'text' && readCode(content.text, languageOf(path)).declarationOf(name) !== undefined;
}
