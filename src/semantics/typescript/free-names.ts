// Where a name comes from that nothing in its file declares or imports.
import { posix } from 'node:path';
import { ts } from 'ts-morph';
import { cached, unique } from '../../base/collections';
import { escapeRegExp } from '../../base/words';
import type { Codebase, Files } from '../../codebase/codebase';
import type { Definition } from '../semantics';
import { fileInternals } from './internals';
import { holdersOf, wholeName } from './project/holders';
import { textIn } from './project/packages';
import { bound, definitionOf, type Program } from './project/program';
import { NODE_EXPORTS, PLATFORM_NAMES } from './project/standard-library';
import { isReference, symbolNamed } from './rules/names';
import { contains, isGlobalBlock } from './syntax';

export type NameSource =
  /** `declaredIn` is a file of the project that gives its type. */
  | { readonly kind: 'global'; readonly declaredIn?: string }
  /** With a definition, exactly one file exports it, as `exportedAs`. */
  | { readonly kind: 'importable'; readonly definition?: Definition; readonly exportedAs?: string }
  | { readonly kind: 'nowhere' };

/** By file, then by name. */
export type FreeNames = ReadonlyMap<string, ReadonlyMap<string, NameSource>>;

const RUNTIME_GLOBALS = new Set(
  [
    'process Buffer BufferEncoding NodeJS NodeRequire NodeModule global require module exports __dirname __filename setImmediate clearImmediate gc Bun Deno',
    'Iterator AsyncIterator JSX React Express PageProps LayoutProps RouteContext chrome browser $ jQuery',
    'describe it test suite context specify expect assert vi vitest jest jasmine cy Cypress Mocha fail spyOn expectTypeOf',
    'before after beforeAll afterAll beforeEach afterEach xit xtest xdescribe fit fdescribe',
    'Astro defineProps defineEmits defineExpose defineOptions defineSlots defineModel withDefaults $state $derived $effect $props $bindable $inspect',
  ].flatMap((line) => line.split(' ')),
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

  function sourceOf(name: string, file: string): NameSource {
    if (isPlatform(name)) return GLOBAL;
    const home = packages.folderOf(file);
    return cached(known, `${home}\0${name}`, () => {
      const holders = holding(name);
      const declared = declaredSource(files, program, name, holders, home);
      if (declared) return declared;
      const manifest = textIn(files, posix.join(home, 'package.json')) ?? '';
      // Such as `Electron` or `lodash`.
      if (new RegExp(`[/"]${escapeRegExp(name)}"\\s*:\\s*"[~^\\d]`, 'i').test(manifest)) return { kind: 'importable' };
      const isAutoImported = /"(?:nuxt|unplugin-auto-import)"\s*:/.test(manifest);
      return isAutoImported ||
        isFreeIn(
          files,
          program,
          name,
          holders.filter((path) => !wanted.has(path)),
        )
        ? GLOBAL
        : { kind: 'nowhere' };
    });
  }
  return new Map(
    [...wanted].map(([file, names]) => [file, new Map(names.map((name) => [name, sourceOf(name, file)]))]),
  );
}

function declaredSource(
  files: Files,
  program: Program,
  name: string,
  holders: readonly string[],
  home: string,
): NameSource | undefined {
  const word = wholeName(name);
  // Text picks the few files that are worth parsing.
  const matching = (pattern: string): string[] => {
    const expression = new RegExp(pattern, 'm');
    return holders.filter((path) => expression.test(textIn(files, path) ?? ''));
  };
  const declaring = matching(
    `\\b(?:function\\*?|class|interface|type|enum|namespace|const|let|var)\\s+${word}|\\bexports\\.${word}\\s*=`,
  );
  const ambient = declaring.find((path) =>
    /\.d\.[cm]?ts$/.test(path)
      ? declaresGlobal(program, path, name)
      : textIn(files, path)?.includes('declare global') && declaresGlobal(program, path, name),
  );
  if (ambient) return { kind: 'global', declaredIn: ambient };
  if (matching(`\\b(?:window|globalThis|global|self)\\.${word}\\s*=[^=]|/\\*\\s*globals?\\s[^*]*${word}`).length)
    return GLOBAL;

  const mayExport = new RegExp(
    `\\bexport\\s+(?:[\\w*]+\\s+){0,4}${word}|\\b(?:export\\s+(?:type\\s*)?|exports\\s*=\\s*)\\{[^}]*${word}|\\bexports(?:\\.|\\s*=\\s*)${word}`,
  );
  const exported = declaring
    .filter((path) => mayExport.test(textIn(files, path) ?? ''))
    .flatMap((path) => exportOf(program, path, name) ?? []);
  const near = exported.filter(({ definition }) => program.modules.packages.folderOf(definition.file) === home);
  const [only, other] = near.length ? near : exported;

  const importing = new RegExp(
    `\\bimport\\s[^;'"]*${word}[^;'"]*['"]([^'"]+)|${word}[^;=()]*=\\s*require\\(['"]([^'"]+)`,
  );
  const importedFrom = holders.flatMap((path) => {
    const match = importing.exec(textIn(files, path) ?? '');
    return match ? [{ path, specifier: match[1] ?? match[2] ?? '' }] : [];
  });
  const isForeign =
    NODE_EXPORTS.includes(` ${name} `) ||
    importedFrom.some(
      ({ path, specifier }) =>
        !specifier.startsWith('.') && ['package', 'opaque'].includes(program.modules.resolve(specifier, path).kind),
    );
  if (only && !other && !isForeign) return { kind: 'importable', ...only };
  if (only || isForeign) return { kind: 'importable' };
  // A default or namespace import, which takes its name from the importer.
  if (matching(`\\bimport\\s+(?:\\*\\s*as\\s+)?${word}|\\b(?:const|var)\\s+${word}\\s*=\\s*require\\(`).length)
    return { kind: 'importable' };
  const inScript = new RegExp(`^(?:async )?(?:function|class|const|let|var) ${word}`, 'm');
  return declaring.some(
    (path) => isPageScript(path, textIn(files, path) ?? '') && inScript.test(textIn(files, path) ?? ''),
  )
    ? GLOBAL
    : undefined;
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
function isFreeIn(files: Files, program: Program, name: string, paths: readonly string[]): boolean {
  const sizeOf = (path: string): number => textIn(files, path)?.length ?? 0;
  const bare = new RegExp(`^(?!\\s*(?://|/?\\*)).*(?<![\\w$.'"\`])${escapeRegExp(name)}(?![\\w$])`, 'm');
  const sample = paths
    .filter((path) => bare.test(textIn(files, path) ?? ''))
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .slice(0, SAMPLED_FILES);
  return (
    sample.length > 0 &&
    sample.every((path) => {
      const file = program.load(path);
      return (
        file && contains(file, (node) => isReference(node) && node.text === name && !symbolNamed(program.checker, node))
      );
    })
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
