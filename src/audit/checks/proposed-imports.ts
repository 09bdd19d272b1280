import { codeOf, textOf } from '../../codebase/codebase';
import { endsWithPath, folderOf, nameOf } from '../../codebase/file-tree';
import { exportsName, type Import, importsOf, scriptCandidates } from '../../codebase/modules';
import { brings } from '../../plan/reference';
import { type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { didYouMean, nearestName } from '../likeness';
import type { Scene } from '../scene';
import type { Snippet } from '../snippets';

interface Proposed {
  readonly snippet: Snippet;
  readonly statement: Import;
}

/** Paths, of files or with a final slash of folders, of which one must exist. Whole from the root, or only their ends. */
interface Module {
  readonly candidates: readonly string[];
  readonly isWhole: boolean;
  /** The code is for no file that the plan names, so it may only be an example. */
  readonly isSketch?: boolean;
}

/** An import of the project's own module, in proposed code, resolves and takes only what the module has. */
export const proposedImports: Check = {
  run: (scene) =>
    judgeEach(
      scene.snippets
        .filter(({ isCurrent, item }) => !isCurrent && !item.done && !item.references.some(({ mention }) => mention))
        .flatMap((snippet) => importsOf(snippet.code).map((statement) => ({ snippet, statement }))),
      (proposed) => judge(scene, proposed),
    ),
};

/** Undefined for the standard library and for dependencies. */
async function moduleOf(
  { codebase, tree }: Scene,
  { snippet, statement: { specifier, names } }: Proposed,
): Promise<Module | undefined> {
  const importer = snippet.file?.path;
  const path = specifier.split(/::|[.\\]/).join('/');
  const ends = (...candidates: string[]): Module => ({ candidates, isWhole: false });
  switch (snippet.code.language) {
    case 'typescript': {
      const isPlaced =
        importer !== undefined && (tree.hasFile(importer) || tree.hasFolder(importer.split('/')[0] ?? ''));
      if (!isPlaced && specifier.startsWith('.')) {
        return {
          ...ends(...(await scriptCandidates(codebase, '', specifier.replace(/^(?:\.\.\/)+/, './')))),
          isSketch: !snippet.files.length,
        };
      }
      const candidates = await scriptCandidates(codebase, importer ?? snippet.files[0]?.path ?? '', specifier);
      return candidates.length ? { candidates, isWhole: true } : undefined;
    }
    case 'python': {
      const isOwn = specifier.startsWith('.')
        ? snippet.files.length > 0
        : tree
            .filesEndingWith(`${path.split('/')[0]}/__init__.py`)
            .some((file) => !tree.hasFile(`${folderOf(folderOf(file))}/__init__.py`));
      const own = path.replace(/^\/+/, '');
      return isOwn && own ? ends(`${own}.py`, `${own}.pyi`, `${own}/__init__.py`, `${own}/`) : undefined;
    }
    case 'go': {
      const root = /^module (\S+)/m.exec((await textOf(codebase, 'go.mod')) ?? '')?.[1];
      return root && specifier.startsWith(`${root}/`)
        ? { candidates: [`${specifier.slice(root.length + 1)}/`], isWhole: true }
        : undefined;
    }
    case 'rust':
      return specifier.startsWith('crate::') && !/[A-Z]/.test(specifier)
        ? ends(`${path.slice(6)}.rs`, `${path.slice(6)}/mod.rs`)
        : undefined;
    case 'java': {
      const isOwn = tree
        .foldersEndingWith(path)
        .some(
          (folder) =>
            /(?:^|\/)(?:java\/|src\/)$|^$/.test(folder.slice(0, -path.length)) && tree.filesIn(folder).length > 0,
        );
      return isOwn && names[0] ? ends(`${path}/${names[0].name}.java`, `${path}/${names[0].name}.kt`) : undefined;
    }
    default:
      return undefined;
  }
}

async function judge(scene: Scene, proposed: Proposed): Promise<Draft[]> {
  const { tree, replay } = scene;
  const {
    snippet: { item, code },
    statement: { specifier, at, names },
  } = proposed;
  const module = await moduleOf(scene, proposed);
  if (!module) return [];
  const { candidates, isWhole } = module;
  const found = candidates.flatMap((candidate) => {
    const path = candidate.replace(/\/$/, '');
    return (path === candidate ? tree.filesEndingWith(path) : tree.foldersEndingWith(path)).filter(
      (match) => !isWhole || match === path,
    );
  });
  const span = (offset: number, text: string): Pick<Draft, 'item' | 'at' | 'target'> => ({
    item,
    at: { start: item.start + offset, end: item.start + offset + text.length },
    target: text,
  });
  const [file] = found;
  if (file) {
    const drafts = await Promise.all(
      names
        .filter(() => found.length === 1 && tree.hasFile(file) && code.language !== 'java')
        .map(async ({ name, at: offset }): Promise<Draft[]> => {
          if (
            (await offers(scene, file, name)) !== false ||
            scene.names.isIntroduced(name) ||
            scene.names.citing(name).some(({ reference }) => brings(reference))
          )
            return [];
          if (isReExported(scene, file, name)) return [];
          const meant = nearestName(
            name,
            (await scene.codebase.outline(file))?.exports?.names ?? (await scene.names.declaredIn([file], name)),
          );
          const message = `${file} does not export ${name}, and no step adds it.${didYouMean(meant)}`;
          const place = span(offset, name);
          const fix = meant ? { at: place.at, newText: meant, certain: false } : undefined;
          return [
            {
              ...place,
              code: 'import-not-exported',
              classification: 'risky',
              summary: `${name} is not exported`,
              message,
              evidence: [inCode(file)],
              fix,
            },
          ];
        }),
    );
    const message = `${specifier} resolves to ${file}.`;
    const evidence = tree.hasFile(file) ? [inCode(file)] : [searched(`Folder ${file}/`)];
    return [
      {
        ...span(at, specifier),
        code: 'import-found',
        classification: 'correct',
        summary: 'resolves',
        message,
        evidence,
      },
      ...drafts.flat(),
    ];
  }
  const stem = nameOf((candidates[0] ?? '').replace(/\/$/, '')).replace(/\.\w+$/, '');
  const isPlanned =
    candidates.some((candidate) => replay.bringersOf(candidate.replace(/\/$/, '')).length) ||
    replay.targets.some(
      ({ path, matches }) =>
        !matches.length &&
        candidates.some((candidate) => endsWithPath(candidate, path) || endsWithPath(path, candidate)),
    );
  const isInline = code.language === 'rust' && (await scene.names.find(stem))?.declared;
  const isBuilt = isWhole && /(?:^|\/)(?:dist|build|out|generated|\.\w+|\+types)\/|^\.\./.test(candidates[0] ?? '');
  if (
    module.isSketch ||
    isPlanned ||
    isInline ||
    isBuilt ||
    scene.names.isIntroduced(stem) ||
    (await scene.companions()).some(({ plan }) => plan.text.includes(stem))
  )
    return [];
  const meant = candidates.flatMap((candidate) =>
    candidate.includes('/index.') ? [] : tree.filesNamedLike(nameOf(candidate)),
  )[0];
  const target = code.language === 'java' ? `${specifier}.${names[0]?.name}` : specifier;
  const message = `The import of ${target} resolves to no file, and no step creates one.${didYouMean(meant)}`;
  const evidence = [searched(`No ${candidates.slice(0, 2).join(' or ')}`), ...(meant ? [inCode(meant)] : [])];
  return [
    {
      ...span(at, target),
      code: 'import-not-found',
      classification: 'risky',
      summary: 'import does not resolve',
      message,
      evidence,
    },
  ];
}

async function offers({ codebase, tree }: Scene, file: string, name: string): Promise<boolean | undefined> {
  const code = await codeOf(codebase, file);
  if (!code || code.language === 'typescript') return exportsName(codebase, file, name);
  const isSubmodule =
    [`${name}.py`, `${name}.rs`].some((sibling) => tree.hasFile(`${folderOf(file)}/${sibling}`)) ||
    tree.hasFolder(`${folderOf(file)}/${name}`);
  return (
    isSubmodule || code.offsetsOf(name).length > 0 || (/import \*|::\*|__getattr__/.test(code.text) ? undefined : false)
  );
}

/** A step may export a name that exists already, by editing the module. */
function isReExported({ replay, snippets, plan }: Scene, file: string, name: string): boolean {
  const isEdited = replay.sameAs({ path: file, matches: [file] }).some(({ reference }) => reference.intent !== 'use');
  const exports = (text: string): boolean =>
    /\bexport|pub use/i.test(text) && (text.includes(name) || text.includes('export *'));
  return (
    isEdited &&
    (snippets.some(({ code, file: own }) => (!own || own.path === file) && exports(code.text)) ||
      plan.items.some(({ shape, text }) => shape !== 'code' && exports(text)))
  );
}
