import { uniqueBy } from '../../base/collections';
import { codeOf } from '../../codebase/codebase';
import { folderOf } from '../../codebase/file-tree';
import { type Code, lineBefore } from '../../codebase/lexical';
import { importsOf } from '../../codebase/modules';
import { brings } from '../../plan/reference';
import { type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { CONSTANT, receiverType, type Use, usesIn } from '../code-uses';
import { didYouMean, isDistinctive, nearestName } from '../likeness';
import { goPackageFiles, membership, namesakeType } from '../members';
import { identifiersOf } from '../names';
import { isPlatformName } from '../platform-names';
import { fileOf } from '../replay';
import type { Scene } from '../scene';
import type { Snippet } from '../snippets';

interface Suspect extends Use {
  readonly snippet: Snippet;
  /** The receiver's type, where the code says it. */
  readonly type?: string;
  /** Only the receiver's name says so. */
  readonly isGuessed: boolean;
}

/** What proposed code calls is in the project or defined by some step. Local, platform and dependency names raise nothing. */
export const proposedNames: Check = {
  words: async (scene) => (await suspectsIn(scene)).flatMap(({ name, type }) => (type ? [name, type] : [name])),
  run: async (scene) => judgeEach(await suspectsIn(scene), (suspect) => judge(scene, suspect)),
};

/** Most names are settled by the file that the code is for, and need no search. */
function suspectsIn(scene: Scene): Promise<readonly Suspect[]> {
  return scene.remember('suspects', async () => {
    const proposed = scene.snippets.filter(
      ({ isCurrent, item, files }) =>
        !isCurrent && !item.done && files.length && !item.references.some(({ mention }) => mention),
    );
    const found = await Promise.all(
      proposed.map(async (snippet) => {
        const path = snippet.file && fileOf(snippet.file);
        const home = path ? await codeOf(scene.codebase, path) : undefined;
        return uniqueBy(usesIn(snippet.code), ({ name }) => name).flatMap((use): Suspect[] => {
          if (home && identifiersOf(home).has(use.name) && home.offsetsOf(use.name).length) return [];
          const stated = use.receiver === undefined ? undefined : receiverType(use.receiver, snippet.code, home);
          const type = stated ?? (isDistinctive(use.name) ? namesakeType(use.receiver ?? '') : undefined);
          // A new file's code without its imports is only a sketch.
          const isSuspect =
            use.receiver === undefined
              ? (home !== undefined || (snippet.file && importsOf(snippet.code).length > 0)) &&
                isFree(scene, use.name, snippet, home)
              : (type !== undefined && !isPlatformName(type)) || isOwnPackage(scene, use, snippet.code, home);
          return isSuspect && !isPlanned(scene, use.name)
            ? [{ ...use, snippet, type, isGuessed: type !== stated }]
            : [];
        });
      }),
    );
    return found.flat();
  });
}

function isPlanned({ names }: Scene, name: string): boolean {
  const isVariant =
    /^[A-Z]/.test(name) &&
    names.snippetsWith(name).some(({ code }) => code.offsetsOf(name).some((at) => !lineBefore(code.text, at).trim()));
  return isVariant || names.isIntroduced(name) || names.citing(name).some(({ reference }) => brings(reference));
}

/** Whether nothing binds a name: in all of the plan's code it is only ever called or read from. */
function isFree({ names }: Scene, name: string, { code }: Snippet, home: Code | undefined): boolean {
  const mayBeImported = [code, home].some(
    (one) => one && /import (?:static .*)?\*(?! as)|\.\*;|::\*;/.test(one.text) && one.language !== 'rust',
  );
  if (isPlatformName(name) || mayBeImported || !/^(?:typescript|python|go|rust)$/.test(code.language ?? ''))
    return false;
  const isUse = (other: Code, at: number): boolean => {
    const [before, next] = [lineBefore(other.text, at), other.text[at + name.length] ?? ''];
    const isRead = CONSTANT.test(name)
      ? next !== ':' && !/^\s*(?:const \{.*|case )?$/.test(before)
      : /[(.?]/.test(next);
    return isRead && !before.endsWith('@') && !importsOf(other).some(({ start, end }) => start <= at && at < end);
  };
  return names.snippetsWith(name).every(({ code: other }) => other.offsetsOf(name).every((at) => isUse(other, at)));
}

/** Go's `cart.Total()`, where the code imports the project's own package `cart` and has no value of that name. */
function isOwnPackage({ tree }: Scene, { name, receiver = '' }: Use, code: Code, home: Code | undefined): boolean {
  if (code.language !== 'go' || !/^[A-Z]/.test(name) || code.declarationOf(receiver) !== undefined) return false;
  const folders = goPackageFiles(tree, receiver).map(folderOf);
  return [code, home].some(
    (one) => one && importsOf(one).some(({ specifier }) => folders.some((folder) => specifier.endsWith(`/${folder}`))),
  );
}

async function judge(scene: Scene, { snippet, name, at, type, isGuessed }: Suspect): Promise<Draft | undefined> {
  const { item } = snippet;
  const common = {
    item,
    at: { start: item.start + at, end: item.start + at + name.length },
    target: name,
    classification: 'risky',
    explainedByWork: true,
  } as const;
  const fixTo = (meant: string | undefined): Draft['fix'] =>
    meant ? { at: common.at, newText: meant, certain: false } : undefined;
  if (type) {
    if (isGuessed && (await scene.names.find(name))) return undefined;
    const member =
      scene.names.isIntroduced(type) && !(await scene.names.find(type))
        ? undefined
        : await membership(scene, type, name);
    if (member?.status !== 'absent') return undefined;
    const meant = nearestName(name, member.members);
    const message = `The code uses ${name} on ${type}, which has no such member, and no step adds it.${didYouMean(meant)}`;
    return {
      ...common,
      code: 'code-member-not-found',
      summary: `${type} has no ${name}`,
      message,
      evidence: [inCode(member.type.file, member.type.line)],
      fix: fixTo(meant),
    };
  }
  if ((await scene.names.find(name)) || (await scene.companions()).some(({ plan }) => plan.text.includes(name)))
    return undefined;
  const file = snippet.file && fileOf(snippet.file);
  const meant = nearestName(name, await scene.names.declaredIn(file ? [file] : [], name));
  const message = `The code uses ${name}, which is not declared anywhere, and no step defines it.${didYouMean(meant)}`;
  const evidence = [
    searched(`${name} as a whole word, outside comments and documents`),
    ...(file ? [inCode(file)] : []),
  ];
  return {
    ...common,
    code: 'code-name-not-found',
    summary: `${name} is not defined`,
    message,
    evidence,
    fix: fixTo(meant),
  };
}
