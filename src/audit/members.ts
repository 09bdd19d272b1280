import { languageOf } from '../base/languages';
import { codeOf } from '../codebase/codebase';
import type { FileTree } from '../codebase/file-tree';
import { lineAt, memberDeclaration } from '../codebase/lexical';
import type { Declaration } from '../codebase/outline';
import { wordsOfName } from './likeness';
import type { Place } from './names';
import type { Scene } from './scene';

export type Membership =
  | { readonly status: 'member'; readonly place: Place }
  | { readonly status: 'absent'; readonly type: Place; readonly members: readonly string[] }
  /** Not a type of this project, or one that inherits or gains members from elsewhere. */
  | { readonly status: 'unknown' };

/** What every value of a language has, or gets by deriving it. */
const UNIVERSAL = new Set(
  (
    'toString valueOf hashCode getClass equals values name ordinal class prototype constructor hasOwnProperty length new default clone ' +
    'from into to_string to_owned try_from try_into as_ref into_iter fmt eq ToString Equals GetHashCode GetType builder call apply bind'
  ).split(' '),
);
const GO_STANDARD =
  /^(?:bytes|cmd|context|errors|exec|filepath|flag|fmt|http|io|json|log|math|net|os|path|signal|slices|sort|sql|strings|sync|template|testing|time|url)$/;
const MAKES_MEMBERS = /@(?:Data|Getter|Setter|Value|Builder)\b|__getattr__|__call\b/;
/** Any other derive, such as clap's `Parser`, may bring methods of its own. */
const PLAIN_DERIVES = /^(?:Debug|Clone|Copy|Default|Hash|Error|(?:Partial)?(?:Eq|Ord)|Serialize|Deserialize)$/;
const UNKNOWN: Membership = { status: 'unknown' };
const MOST_FILES = 25;

/** The type that a value is named after, by convention: `jobManager` and `job_manager` after `JobManager`. */
export function namesakeType(value: string): string | undefined {
  const words = wordsOfName(value);
  return words.length > 1 && /^_?[a-z]/.test(value)
    ? words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')
    : undefined;
}

/** The files of the project's Go package of this name, unless the standard library has one too. */
export function goPackageFiles(tree: FileTree, name: string): string[] {
  if (GO_STANDARD.test(name)) return [];
  return tree
    .foldersEndingWith(name)
    .flatMap((folder) => tree.filesIn(folder))
    .filter((file) => file.endsWith('.go'));
}

/** Whether a type of the project has a member, itself or through its bases. A parser is loaded only where the text leaves doubt. */
export async function membership(scene: Scene, type: string, member: string, depth = 0): Promise<Membership> {
  const { names, codebase } = scene;
  const home = await names.find(type);
  const code = home?.declared && languageOf(home.file) ? await codeOf(codebase, home.file) : undefined;
  if (!home || !code || depth > 6 || UNIVERSAL.has(member)) return UNKNOWN;
  const plain = await plainMember(scene, [home.file], type, member);
  if (plain) return plain;
  const withMember = await scene.remember(`members ${member}`, async () => new Set(await names.filesWith(member)));
  const sharing = (await names.filesWith(type)).filter(
    (file) => withMember.has(file) && languageOf(file) === code.language && file !== home.file,
  );
  const spread = await plainMember(scene, sharing.slice(0, MOST_FILES), type, member);
  if (spread || sharing.length > MOST_FILES) return spread ?? UNKNOWN;
  const outlines = await Promise.all(
    [home.file, ...sharing].map(
      async (file) =>
        (await codebase.outline(file))?.declarations.map((declaration): Declaration & { file: string } => ({
          ...declaration,
          file,
        })) ?? [],
    ),
  );
  const members = outlines.flat().filter(({ owner }) => owner === type);
  const own = members.find(({ name }) => name === member);
  if (own) return { status: 'member', place: { file: own.file, line: own.line, declared: true } };
  const types = outlines.flat().filter(({ name, kind }) => name === type && kind === 'type');
  const derived = [...code.text.matchAll(/#\[derive\(([^)]*)\)/g)].flatMap(
    ([, list = '']) => list.match(/\w+(?!\w|::)/g) ?? [],
  );
  const isGenerated = MAKES_MEMBERS.test(code.text) || derived.some((name) => !PLAIN_DERIVES.test(name));
  if (!types.length || isGenerated || types.some(({ open }) => open)) return UNKNOWN;
  const inherited = await Promise.all(
    types.flatMap(({ bases = [] }) => bases).map((base) => membership(scene, base, member, depth + 1)),
  );
  return (
    inherited.find(({ status }) => status === 'member') ??
    inherited.find(({ status }) => status === 'unknown') ?? {
      status: 'absent',
      type: home,
      members: members.map(({ name }) => name),
    }
  );
}

async function plainMember(
  { codebase }: Scene,
  files: readonly string[],
  type: string,
  member: string,
): Promise<Membership | undefined> {
  for (const file of files) {
    const code = await codeOf(codebase, file);
    const at = code && memberDeclaration(code, type, member);
    if (code && at !== undefined)
      return { status: 'member', place: { file, line: lineAt(code.text, at), declared: true } };
  }
  return undefined;
}
