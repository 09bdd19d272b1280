import { languageOf } from '../base/languages';
import { isCopy } from '../codebase/derived';
import { isTestFile } from '../codebase/file-tree';
import { readCode } from '../codebase/lexical';
import type { Workspace } from './workspace';

/** A name that more files say is too common to be sure of. */
const MOST_HOLDERS = 60;

/** By the text alone, as the edits so far have left it. */
export function isDeclaredIn(workspace: Workspace, path: string, name: string, owner?: string): boolean {
  const text = languageOf(path) && workspace.contentOf(path)?.text;
  return Boolean(
    text && (!owner || text.includes(owner)) && readCode(text, languageOf(path)).declarationOf(name) !== undefined,
  );
}

/** The file that declares a name today, where only one does. */
export async function onlyHome(workspace: Workspace, name: string, owner?: string): Promise<string | undefined> {
  const holders = ((await workspace.codebase.search([name])).get(name) ?? []).filter(
    (path) => languageOf(path) && !isCopy(path),
  );
  const homes =
    holders.length > MOST_HOLDERS ? [] : holders.filter((path) => isDeclaredIn(workspace, path, name, owner));
  // A test may declare a double of it.
  const [home, another] = homes.length > 1 ? homes.filter((path) => !isTestFile(path)) : homes;
  return another ? undefined : home;
}
