import { languageOf } from '../base/languages';
import { codeOf } from '../codebase/codebase';
import { folderOf } from '../codebase/file-tree';
import { type Code, lineAt, lineBefore } from '../codebase/lexical';
import { importsOf, resolveScript } from '../codebase/modules';
import { stemOf } from './names';
import type { Scene } from './scene';
import { isTouched, type User } from './users';

export interface SymbolUser extends User {
  readonly code: Code;
  readonly offsets: readonly number[];
}

const MOST_READ = 200;

/** The untouched files that use what `home` declares under `name`, and not something else of that name. */
export async function usersOf(scene: Scene, name: string, home: User, isCommon: boolean): Promise<SymbolUser[]> {
  const holders = (await scene.names.filesWith(name)).filter(
    (file) => languageOf(file) === languageOf(home.file) && file !== home.file,
  );
  const untouched = holders.filter((file) => !isTouched(scene, file)).slice(0, MOST_READ);
  const users = (
    await Promise.all(
      untouched.map(async (file) => {
        const code = await codeOf(scene.codebase, file);
        const offsets = code?.offsetsOf(name).filter((at) => code.bare()[at] !== ' ') ?? [];
        return code && offsets.length ? [{ file, code, offsets, line: lineAt(code.text, offsets[0] ?? 0) }] : [];
      }),
    )
  ).flat();
  if (!users.length) return [];
  const declaration = (await scene.codebase.outline(home.file))?.declarations.find(
    (one) => one.name === name && one.line <= home.line && home.line <= one.endLine,
  );
  if (!declaration) return [];
  const owner = declaration.owner;
  if (languageOf(home.file) === 'typescript' && owner) return confirmedMembers(scene, name, owner, home, users);
  const others = await Promise.all(holders.slice(0, MOST_READ).map((file) => codeOf(scene.codebase, file)));
  const isShared = isCommon || others.some((code) => code?.declarationOf(name) !== undefined && !isKey(code, name));
  const verdicts = await Promise.all(
    users.map((user) => refersTo(scene, user, name, home.file, isShared ? owner : undefined, owner !== undefined)),
  );
  return users.filter((_, index) => verdicts[index]);
}

/** `total: 3` in a literal sets a member, and declares none. */
function isKey(code: Code, name: string): boolean {
  return code.text[(code.declarationOf(name) ?? 0) + name.length] === ':';
}

/** By what the file imports, and by its not having a declaration of its own. */
async function refersTo(
  scene: Scene,
  { file, code }: SymbolUser,
  name: string,
  home: string,
  owner: string | undefined,
  isMember: boolean,
): Promise<boolean> {
  if (owner && !code.offsetsOf(owner).length) return false;
  if (code.declarationOf(name) !== undefined && !(isMember && isKey(code, name))) return false;
  if (code.language === 'typescript') {
    const takers = importsOf(code).filter(({ names }) => !names.length || names.some((one) => one.name === name));
    const sources = await Promise.all(
      takers.map(async (taker) => ({ taker, source: await resolveScript(scene.codebase, file, taker.specifier) })),
    );
    for (const { taker, source } of sources) {
      const other = source && source !== home ? await codeOf(scene.codebase, source) : undefined;
      if (
        source === home ||
        (taker.names.length && other?.declarationOf(name) === undefined && (source || /^[@~#]/.test(taker.specifier)))
      )
        return true;
    }
    return false;
  }
  const isNeighbour = folderOf(file) === folderOf(home);
  const words = [stemOf(home), folderOf(home).split('/').at(-1) ?? ''];
  return (
    isMember ||
    isNeighbour ||
    words.some((word) => code.offsetsOf(word).length > 0) ||
    code.language === 'cpp' ||
    code.language === 'ruby'
  );
}

/** Other types may have a member of this name, and only the language service can tell whose a use is. */
async function confirmedMembers(
  scene: Scene,
  name: string,
  owner: string,
  home: User,
  users: readonly SymbolUser[],
): Promise<SymbolUser[]> {
  const isAccess = ({ code, offsets }: SymbolUser): boolean =>
    offsets.some((at) => lineBefore(code.text, at).endsWith('.') || code.text[at + name.length] === ':');
  const likely = users.filter(isAccess);
  if (!likely.length) return [];
  const { foreignUsers } = await import('../codebase/parsers/references');
  const foreign = await foreignUsers(scene.codebase, { name, owner, file: home.file }, likely);
  return likely.filter(({ file }) => !foreign.has(file));
}
