// Where a name comes from that nothing in its file declares or imports.
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { cached, unique } from '../../base/collections';
import { escapeRegExp } from '../../base/words';
import type { Codebase, Files } from '../../codebase/codebase';
import { folderOf, foldersAround } from '../../codebase/file-tree';
import type { Definition } from '../semantics';
import { fileInternals } from './internals';
import type { FreeNames, NameSource } from './name-source';
import { holdersOf, wholeName } from './project/holders';
import { textIn } from './project/packages';
import { bound, definitionOf, type Program } from './project/program';
import { NODE_EXPORTS, PLATFORM_NAMES } from './project/standard-library';
import { isReference, symbolNamed } from './rules/names';
import { isComponent } from './scripts';
import { contains, isGlobalBlock } from './syntax';

const RUNTIME_GLOBALS = new Set(
  [
    'process Buffer BufferEncoding NodeJS NodeRequire NodeModule global require module exports __dirname __filename setImmediate clearImmediate gc Bun Deno',
    'Iterator AsyncIterator JSX React Express PageProps LayoutProps RouteContext chrome browser $ jQuery',
    'describe it test suite context specify expect assert vi vitest jest jasmine cy Cypress Mocha fail spyOn expectTypeOf',
    'before after beforeAll afterAll beforeEach afterEach xit xtest xdescribe fit fdescribe',
    'Astro defineProps defineEmits defineExpose defineOptions defineSlots defineModel withDefaults $state $derived $effect $props $bindable $inspect',
  ].flatMap((line) => line.split(' ')),
);
const TEST_NAMES = new Set(
  'describe it test expect vi before after beforeAll afterAll beforeEach afterEach'.split(' '),
);
/** Of the other files that hold a name, so many are read to see whether they too take it as a global. */
const SAMPLED_FILES = 2;
const GLOBAL: NameSource = { kind: 'global' };

/** `wanted` holds each checked file's free names. */
export async function findFreeNames(
  codebase: Codebase,
  program: Program,
  wanted: ReadonlyMap<string, readonly string[]>,
  signal?: AbortSignal,
): Promise<FreeNames> {
  const isPlatform = (name: string): boolean => RUNTIME_GLOBALS.has(name) || PLATFORM_NAMES.includes(` ${name} `);
  const files = await codebase.files();
  const holding = await holdersOf(
    codebase,
    [...wanted.values()].flat().filter((name) => !isPlatform(name)),
    signal,
  );
  const { packages } = program.modules;
  const known = new Map<string, NameSource>();
  const holders = new Map<string, Holder>();

  function sourceOf(name: string, file: string): NameSource {
    if (TEST_NAMES.has(name) && importsTestNames(files, file)) return { kind: 'importable' };
    if (isPlatform(name)) return GLOBAL;
    const home = packages.folderOf(file);
    return cached(known, `${home}\0${name}`, () => {
      const sought = { name, holders: holding(name).map((path) => cached(holders, path, () => holderAt(files, path))) };
      const source = globalSource(program, sought) ?? importableSource(program, sought, home);
      if (source) return source;
      const manifest = textIn(files, posix.join(home, 'package.json')) ?? '';
      // Such as `Electron` or `lodash`.
      if (new RegExp(`[/"]${escapeRegExp(name)}"\\s*:\\s*"[~^\\d]`, 'i').test(manifest)) return { kind: 'importable' };
      const isAutoImported = /"(?:nuxt|unplugin-auto-import)"\s*:/.test(manifest);
      const isShared = matching(sought, PATTERNS.declaredAtTop).some(({ path, text }) => isPageScript(path, text));
      const others = { name, holders: sought.holders.filter(({ path }) => !wanted.has(path)) };
      return isAutoImported || isShared || isFreeIn(program, others) ? GLOBAL : { kind: 'nowhere' };
    });
  }
  return new Map(
    [...wanted].map(([file, names]) => [file, new Map(names.map((name) => [name, sourceOf(name, file)]))]),
  );
}

/** Node's runner has no globals, and Vitest has them only where a config or a script turns them on. */
function importsTestNames(files: Files, file: string): boolean {
  const runner = /^(?:import\b.*|\}) from ['"](vitest|node:test)['"]/m.exec(textIn(files, file) ?? '')?.[1];
  if (runner !== 'vitest') return runner !== undefined;
  return !foldersAround(folderOf(file))
    .flatMap((folder) => files.tree.filesIn(folder))
    .filter((path) => /(?:^|\/)(?:vite[^/]*|package\.json)$/.test(path))
    .some((path) => /\bglobals: *true|--globals\b|\bmergeConfig\b/.test(textIn(files, path) ?? ''));
}

/** A name, and the texts of the files that hold it. Patterns pick the few of them that are worth parsing. */
interface Sought {
  readonly name: string;
  readonly holders: readonly Holder[];
}

interface Holder {
  readonly path: string;
  readonly text: string;
  /** The part of it that can import, export or make a global. It is far shorter. */
  readonly top: string;
}

/** A line that imports, exports or is not indented, with the further lines of its list of names. */
const TOP_LEVEL =
  /^(?:[ \t]+(?=(?:import|export|module\.exports)\b))?(?:(?:import|export|const|let|var|module\.exports =)(?: type| \w+,)? ?\{[^}]*\}|\w).*/gm;

function holderAt(files: Files, path: string): Holder {
  const text = textIn(files, path) ?? '';
  const isAnywhere =
    isComponent(path) || /\.d\.[cm]?ts$/.test(path) || /\bglobal|\b(?:window|self)\.[\w$]+\s*=[^=]/.test(text);
  return { path, text, top: isAnywhere ? text : (text.match(TOP_LEVEL) ?? []).join('\n') };
}

/** `%` stands for the name. */
const PATTERNS = {
  declared: /\b(?:function\*?|class|interface|type|enum|namespace|const|let|var)\s+%|\bexports\.%\s*=/,
  declaredAtTop: /^(?:async )?(?:function|class|const|let|var) %/,
  madeGlobal: /\b(?:window|globalThis|global|self)\.%\s*=[^=]|\/\*\s*globals?\s[^*]*%/,
  exported:
    /\bexport\s+(?:[\w*]+\s+){0,4}%|\b(?:export\s+(?:type\s*)?|exports\s*=\s*)\{[^}]*%|\bexports(?:\.|\s*=\s*)%/,
  passedOn: /\bexport\s+(?:type\s*)?\{[^}]*%\s*[,}]|\bexport\s*\*\s*as\s+%/,
  imported: /\bimport\s[^;'"]*%[^;'"]*['"]([^'"]+)|%[^;=()]*=\s*require\(['"]([^'"]+)/,
  importedWhole: /\bimport\s+(?:\*\s*as\s+)?%|\b(?:const|var)\s+%\s*=\s*require\(/,
  usedBare: /^(?!\s*(?:\/\/|\/?\*)).*(?<![.'"`])%/,
};

function matching(
  { name, holders }: Sought,
  pattern: RegExp,
  part: 'top' | 'text' = 'top',
): (Holder & { match: RegExpExecArray })[] {
  const expression = new RegExp(pattern.source.split('%').join(wholeName(name)), 'm');
  return holders.flatMap((holder) => {
    const match = holder[part].includes(name) && expression.exec(holder[part]);
    return match ? [{ ...holder, match }] : [];
  });
}

function globalSource(program: Program, sought: Sought): NameSource | undefined {
  const ambient = matching(sought, PATTERNS.declared).find(
    ({ path, text }) =>
      (/\.d\.[cm]?ts$/.test(path) || text.includes('declare global')) && declaresGlobal(program, path, sought.name),
  );
  if (ambient) return { kind: 'global', declaredIn: ambient.path };
  return matching(sought, PATTERNS.madeGlobal).length ? GLOBAL : undefined;
}

/** `home` is the package of the file that lacks the import. */
function importableSource(program: Program, sought: Sought, home: string): NameSource | undefined {
  const { modules } = program;
  const isAtHome = (path: string): boolean => modules.packages.folderOf(path) === home;
  const exported = matching({ ...sought, holders: matching(sought, PATTERNS.declared) }, PATTERNS.exported).flatMap(
    ({ path }) => exportOf(program, path, sought.name) ?? [],
  );
  const imports = matching(sought, PATTERNS.imported).map(({ path, match }) => ({
    path,
    specifier: match[1] ?? match[2] ?? '',
  }));
  const isForeign =
    (NODE_EXPORTS.includes(` ${sought.name} `) && !(exported.length && imports.length)) ||
    imports.some(
      ({ path, specifier }) =>
        !specifier.startsWith('.') && ['package', 'opaque'].includes(modules.resolve(specifier, path).kind),
    );
  const reachesOut = ({ path, specifier }: (typeof imports)[number]): boolean => {
    const resolution = modules.resolve(specifier, path);
    return isAtHome(path) && resolution.kind === 'source' && !isAtHome(resolution.path);
  };
  const prefersOwn = exported.length > 1 && !imports.some(reachesOut);
  const [only, other] = prefersOwn ? exported.filter(({ definition }) => isAtHome(definition.file)) : exported;
  if (only && !other && !isForeign) return { kind: 'importable', ...only };
  const isKnown =
    exported.length ||
    isForeign ||
    matching(sought, PATTERNS.importedWhole).length ||
    matching(sought, PATTERNS.passedOn).length;
  return isKnown ? { kind: 'importable' } : undefined;
}

/** A script that is no module shares its top level with the others of a page. */
function isPageScript(path: string, text: string): boolean {
  return path.endsWith('.js') && !/^(?:import|export)\b|\brequire\(|\bexports\b/m.test(text);
}

function declaresGlobal(program: Program, path: string, name: string): boolean {
  const file = program.load(path);
  if (!file) return false;
  const isNamed = (node: ts.Node): boolean => ts.isIdentifier(node) && node.text === name && !isReference(node);
  const blocks = ts.isExternalModule(file)
    ? file.statements.filter(isGlobalBlock)
    : file.statements.filter((one) => !ts.isModuleDeclaration(one) || !ts.isStringLiteral(one.name));
  return blocks.some((block) => contains(block, isNamed));
}

function exportOf(
  program: Program,
  path: string,
  name: string,
): { definition: Definition; exportedAs: string } | undefined {
  const file = program.load(path);
  const module = file && fileInternals(file).symbol;
  if (!file || !module) return undefined;
  const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  const named =
    module.exports?.get(ts.escapeLeadingUnderscores(name)) ??
    (assigned && program.checker.getTypeOfSymbol(assigned).getProperty(name));
  const byDefault = module.exports?.get(ts.InternalSymbolName.Default) ?? assigned;
  const local = program.checker.resolveName(name, file, ts.SymbolFlags.Value | ts.SymbolFlags.Type, true);
  const definition = definitionOf((local ?? named)?.declarations?.[0]);
  if (!definition) return undefined;
  if (named) return { definition, exportedAs: name };
  return definitionOf(byDefault?.declarations?.[0])?.name === name ? { definition, exportedAs: 'default' } : undefined;
}

/** Code that works uses the name without declaring it, so something that cannot be seen provides it. */
function isFreeIn(program: Program, sought: Sought): boolean {
  const sample = matching(sought, PATTERNS.usedBare, 'text')
    .sort((a, b) => a.text.length - b.text.length)
    .slice(0, SAMPLED_FILES);
  const isFree = (node: ts.Node): boolean =>
    isReference(node) && node.text === sought.name && !symbolNamed(program.checker, node);
  return (
    sample.length > 0 && sample.map(({ path }) => program.load(path)).every((file) => file && contains(file, isFree))
  );
}

/**
 * The files that make free names known to a checker: the project's ambient declarations, and one that stands in for the
 * imports that are lacking.
 */
export function globalsFor(program: Program, freeNames: FreeNames): ts.SourceFile[] {
  const sources = [...freeNames.values()].flatMap((names) => [...names]);
  const ambient = unique(sources.flatMap(([, source]) => (source.kind === 'global' && source.declaredIn) || []));
  const aliases = [...new Map(sources)].flatMap(([name, source], index) => {
    if (source.kind !== 'importable' || !source.definition) return [];
    const { file } = source.definition;
    const isAgreed = sources.every(
      ([other, one]) => other !== name || (one.kind === 'importable' && one.definition?.file === file),
    );
    if (!isAgreed || isLikelyLocal(program, source.definition)) return [];
    return [
      `import * as m${index} from ${JSON.stringify(`/${file}`)}; declare global { export import ${name} = m${index}.${source.exportedAs}; }`,
    ];
  });
  return [
    ...ambient.flatMap((path) => program.load(path) ?? []),
    ...(aliases.length ? [bound('/imports.d.ts', aliases.join('\n'))] : []),
  ];
}

/** A fragment's `session` or `config` is more often a local variable that it does not show than the one that a file exports. */
function isLikelyLocal(program: Program, { name, file, at }: Definition): boolean {
  return (
    /^[a-z]+$/.test(name) &&
    !/\bfunction\*?\s+$/.test(program.load(file)?.text.slice(Math.max(0, at - 'function* '.length), at) ?? '')
  );
}
