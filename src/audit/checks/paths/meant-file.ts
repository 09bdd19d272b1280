import { extensionOf } from '../../../base/languages';
import { isCopy, isGenerated } from '../../../codebase/derived';
import { endsWithPath, type FileTree, folderOf, nameOf, stemOf } from '../../../codebase/file-tree';
import type { Context } from '../../context/context';
import { nearestName, slipBetween } from '../../findings/likeness';

/** Names that every folder may have, so that sharing one says nothing. */
const CONVENTIONAL =
  /^(?:readme|index|mod|main|lib|__init__|types?|utils?|helpers?|config|constants|page|route|layout|skill)$/i;
const STAND_IN = /(?:^|\/)_*(?:mocks?|fakes?|stubs?|fixtures?|testdata|examples?)_*\//;
const MODULE_ENTRY = /^(?:mod\.rs|__init__\.py|index\.[jt]sx?)$/;
const MOST_NAMESAKES = 2;

/** A real file that the plan never names, and that differs from this one by a slip: its folder, or a word of its name. */
export function likelyMeant({ tree, replay, remember }: Context, path: string): string | undefined {
  const isUnnamed = (file: string): boolean =>
    !replay.sameAs({ path: file, matches: [file] }).some(({ reference }) => reference.path.includes('/'));
  return remember(`meant ${path}`, () =>
    [...flatModules(tree, path), ...namesakes(tree, path), ...alikeInName(tree, path)].find(isUnnamed),
  );
}

/** `cart.test.js` for `cart.test.mjs`, where the plan never names it. TypeScript for JavaScript may be a migration's aim. */
export function otherExtension({ tree, replay }: Context, path: string): string | undefined {
  const bare = (file: string): string => file.slice(0, -extensionOf(file).length);
  const family = [/^[cm]?jsx?$/, /^[cm]?tsx?$/].find((pattern) => pattern.test(extensionOf(path)));
  return (family && path.includes('/') ? tree.filesIn(folderOf(path)) : []).find(
    (file) =>
      bare(file) === bare(path) &&
      family?.test(extensionOf(file)) &&
      !replay.sameAs({ path: file, matches: [file] }).length,
  );
}

/** The best guess for a path that is not there. Only the same path in another letter case is certain. */
export function guessFor(
  context: Context,
  path: string,
): { readonly file: string; readonly certain: boolean } | undefined {
  const { tree } = context;
  const recased = tree
    .filesNamedLike(nameOf(path))
    .filter((file) => isOwn(file) && endsWithPath(file.toLowerCase(), path.toLowerCase()));
  const exact = recased.find((file) => file.length === path.length) ?? (recased.length === 1 ? recased[0] : undefined);
  if (exact) return { file: exact, certain: true };
  const file =
    otherExtension(context, path) ??
    likelyMeant(context, path) ??
    namesakes(tree, path)[0] ??
    context.remember(`sibling ${path}`, () => nearestSibling(tree, path));
  return file ? { file, certain: false } : undefined;
}

/** `pool.rs` for `pool/mod.rs` and the reverse, and `models.py` for `models/order.py`: one module cannot be both. */
export function flatModules(tree: FileTree, path: string): string[] {
  const [folder, extension] = [folderOf(path), extensionOf(path)];
  const isInModule = MODULE_ENTRY.test(nameOf(path)) || extension === 'py';
  const entries = ['mod.rs', '__init__.py', `index.${extension}`].filter((name) => extensionOf(name) === extension);
  return [
    ...(folder && isInModule && !tree.foldersEndingWith(folder).length ? [`${folder}.${extension}`] : []),
    ...(folder ? entries.map((name) => `${path.slice(0, -extension.length - 1)}/${name}`) : []),
  ].flatMap((other) => tree.filesEndingWith(other).filter(isOwn));
}

function isOwn(file: string): boolean {
  return !isCopy(file) && !isGenerated(file);
}

function namesakes(tree: FileTree, path: string): string[] {
  const isRelated = (file: string): boolean =>
    (!STAND_IN.test(file) || STAND_IN.test(path)) &&
    (!CONVENTIONAL.test(stemOf(path)) || nameOf(folderOf(file)) === nameOf(folderOf(path)));
  const files = tree.filesNamedLike(nameOf(path)).filter((file) => isOwn(file) && isRelated(file));
  return files.length <= MOST_NAMESAKES ? files : [];
}

/** The files of the same ending in the folder that a path gives, each with its name's stem. */
function siblingsOf(tree: FileTree, path: string): { file: string; stem: string }[] {
  const ending = nameOf(path).slice(stemOf(path).length);
  const files = path.includes('/')
    ? tree.foldersEndingWith(folderOf(path)).flatMap((folder) => tree.filesIn(folder))
    : tree.files;
  return files
    .filter((file) => ending && file.endsWith(ending) && isOwn(file))
    .map((file) => ({ file, stem: nameOf(file).slice(0, -ending.length) }));
}

function alikeInName(tree: FileTree, path: string): string[] {
  const own = stemOf(path);
  const isTail = (stem: string): boolean =>
    own.endsWith(stem) && (path.includes('/') || /[a-z]/i.test(own.at(-stem.length - 1) ?? ''));
  return siblingsOf(tree, path)
    .filter(
      ({ stem }) => stem.length > 3 && (isTail(stem) || (stem[0] === own[0] && (slipBetween(own, stem) ?? 2) < 2)),
    )
    .sort((a, b) => b.stem.length - a.stem.length)
    .map(({ file }) => file);
}

function nearestSibling(tree: FileTree, path: string): string | undefined {
  const siblings = path.includes('/') ? siblingsOf(tree, path) : [];
  const nearest = nearestName(
    stemOf(path),
    siblings.map(({ stem }) => stem),
  );
  return siblings.find(({ stem }) => stem === nearest)?.file;
}
