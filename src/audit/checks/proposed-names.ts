import { cached, uniqueBy } from '../../base/collections';
import { codeOf } from '../../codebase/codebase';
import { folderOf } from '../../codebase/file-tree';
import { type Code, lineBefore } from '../../codebase/lexical';
import { importsOf } from '../../codebase/modules';
import { brings } from '../../plan/reference';
import { type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { didYouMean, isDistinctive, nearestName } from '../likeness';
import { goPackageFiles, membership, namesakeType } from '../members';
import { identifiersOf } from '../names';
import { isPlatformName } from '../platform-names';
import { fileOf } from '../replay';
import type { Scene } from '../scene';
import type { Snippet } from '../snippets';

/** A name that code calls or reads from, alone or as a member of `receiver`. */
interface Use {
  readonly name: string;
  readonly at: number;
  readonly receiver?: string;
}

interface Suspect extends Use {
  readonly snippet: Snippet;
  /** The receiver's type, where the code says it. */
  readonly type?: string;
  /** Only the receiver's name says so. */
  readonly isGuessed: boolean;
}

const CONSTANT = /^[A-Z][A-Z\d]+(?:_[A-Z\d]+)+$/;
const uses = new WeakMap<Code, readonly Use[]>();

/** What proposed code calls is in the project or defined by some step. Local, platform and dependency names raise nothing. */
export const proposedNames: Check = {
  words: async (scene) => (await suspectsIn(scene)).flatMap(({ name, type }) => (type ? [name, type] : [name])),
  run: async (scene) => judgeEach(await suspectsIn(scene), (suspect) => judge(scene, suspect)),
};

function usesIn(code: Code): readonly Use[] {
  return cached(uses, code, () => {
    const bare = code.bare();
    return [...bare.matchAll(/(?<![\w$@#])[A-Za-z]\w{3,}/g)].flatMap(({ 0: name, index: at }): Use[] => {
      const [before, next] = [bare.slice(Math.max(0, at - 60), at), bare.slice(at + name.length, at + name.length + 2)];
      const isMember = /(?:[^.]\.|->|::)$/.test(before);
      const receiver = isMember ? /(\w+)[?!]?(?:\.|->|::)$/.exec(before)?.[1] : undefined;
      const isUse = isMember
        ? receiver &&
          (next[0] === '(' ||
            /^[A-Z]/.test(receiver) ||
            (isDistinctive(name) && !/^ ?=[^=]/.test(bare.slice(at + name.length, at + name.length + 3))))
        : next[0] === '(' || CONSTANT.test(name) || (isDistinctive(name) && /^\??\.\w?$/.test(next));
      return isUse ? [{ name, at, receiver }] : [];
    });
  });
}

/** Most names are settled by the file that the code is for, and need no search. */
function suspectsIn(scene: Scene): Promise<readonly Suspect[]> {
  return scene.remember('suspects', async () => {
    const proposed = scene.snippets.filter(
      ({ isCurrent, item, files }) => !isCurrent && !item.done && files.length && !item.references.some(({ mention }) => mention),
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
              ? (home !== undefined || (snippet.file && importsOf(snippet.code).length > 0)) && isFree(scene, use.name, snippet, home)
              : (type !== undefined && !isPlatformName(type)) || isOwnPackage(scene, use, snippet.code, home);
          return isSuspect && !isPlanned(scene, use.name) ? [{ ...use, snippet, type, isGuessed: type !== stated }] : [];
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
  if (isPlatformName(name) || mayBeImported || !/^(?:typescript|python|go|rust)$/.test(code.language ?? '')) return false;
  const isUse = (other: Code, at: number): boolean => {
    const [before, next] = [lineBefore(other.text, at), other.text[at + name.length] ?? ''];
    const isRead = CONSTANT.test(name) ? next !== ':' && !/^\s*(?:const \{.*|case )?$/.test(before) : /[(.?]/.test(next);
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

/** `this` in a fragment is the class of the file that it goes into, where that has only one. */
function receiverType(receiver: string, code: Code, home: Code | undefined): string | undefined {
  if (receiver !== 'this' && receiver !== 'self') return typeOf(receiver, code) ?? (home && typeOf(receiver, home));
  const classes = home && !/\bclass |\bimpl\b/.test(code.bare()) ? [...home.bare().matchAll(/\bclass (\w+)/g)] : [];
  return classes.length === 1 ? classes[0]?.[1] : undefined;
}

const types = new WeakMap<Code, Map<string, string | undefined>>();

/** The one type that the code gives a name, by annotation or construction. A capitalised receiver is a type itself. */
function typeOf(receiver: string, code: Code): string | undefined {
  if (/^[A-Z]\w*[a-z]/.test(receiver)) return receiver;
  return cached(
    cached(types, code, () => new Map()),
    receiver,
    () => {
      const bare = code.bare();
      const found = new Set(
        code.offsetsOf(receiver).flatMap((at) => {
          const after = bare.slice(at + receiver.length, at + receiver.length + 80);
          const declared =
            /^(?:[?!]?: (?:&(?:mut )?)?([A-Z]\w+)(?=[,;)\n]| [={])| :?= (?:new |&)([A-Z]\w+)[({])/.exec(after) ??
            (code.language === 'go' ? /^ \*?([A-Z]\w+)(?=[,)\n])/.exec(after) : undefined) ??
            (/^(?:java|c-sharp)$/.test(code.language ?? '') ? /\b([A-Z]\w+) $/.exec(lineBefore(bare, at)) : undefined) ??
            (code.language === 'python' ? /^ = ([A-Z]\w+)\(/.exec(after) : undefined);
          const isOther = /^ :?= /.test(after) && /(?:const|let|var) $/.test(lineBefore(bare, at));
          return declared?.[1] ?? declared?.[2] ?? (isOther ? '?' : []);
        }),
      );
      return found.size === 1 && !found.has('?') ? [...found][0] : undefined;
    },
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
  const fixTo = (meant: string | undefined): Draft['fix'] => (meant ? { at: common.at, newText: meant, certain: false } : undefined);
  if (type) {
    if (isGuessed && (await scene.names.find(name))) return undefined;
    const member = scene.names.isIntroduced(type) && !(await scene.names.find(type)) ? undefined : await membership(scene, type, name);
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
  if ((await scene.names.find(name)) || (await scene.companions()).some(({ plan }) => plan.text.includes(name))) return undefined;
  const file = snippet.file && fileOf(snippet.file);
  const meant = nearestName(name, await scene.names.declaredIn(file ? [file] : [], name));
  const message = `The code uses ${name}, which is not declared anywhere, and no step defines it.${didYouMean(meant)}`;
  const evidence = [searched(`${name} as a whole word, outside comments and documents`), ...(file ? [inCode(file)] : [])];
  return { ...common, code: 'code-name-not-found', summary: `${name} is not defined`, message, evidence, fix: fixTo(meant) };
}
