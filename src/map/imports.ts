import { moduleWord } from '../audit/dry-run/breakage';
import { checkAll } from '../audit/dry-run/dry-run';
import { groupBy, unique, uniqueBy } from '../base/collections';
import { languageOf } from '../base/languages';
import { type Codebase, codeOf, textOf } from '../codebase/codebase';
import { isCopy } from '../codebase/derived';
import { loadOutliner, openSemantics } from '../semantics/index';
import type { Import } from './map';

interface Found {
  readonly imports: readonly Import[];
  /** How many files could not be parsed, or not in time. */
  readonly unread: number;
}

/** Of one name in one file. The first is mostly its import, and the next a use. */
const USES_TRIED = 2;

/** The files that name one of these modules, and so may import it. Those that share a rare name come first. */
export async function possibleImporters(
  codebase: Codebase,
  modules: readonly string[],
  signal?: AbortSignal,
): Promise<string[]> {
  const code = modules.filter((path) => languageOf(path) && moduleWord(path));
  const hits = await codebase.search(unique(code.map(moduleWord)), signal);
  const holders = code.map((path) =>
    (hits.get(moduleWord(path)) ?? []).filter((file) => languageOf(file) === languageOf(path) && !isCopy(file)),
  );
  return unique(holders.sort((a, b) => a.length - b.length).flat());
}

/** Which of `importers` import which of `targets`. */
export async function importsAmong(
  codebase: Codebase,
  importers: readonly string[],
  targets: readonly string[],
  signal?: AbortSignal,
): Promise<Found> {
  const isScript = (path: string): boolean => languageOf(path) === 'typescript';
  const isOther = (path: string): boolean => languageOf(path) !== undefined && !isScript(path);
  const { imports: uses, unread } = await usesOf(codebase, importers.filter(isOther), targets.filter(isOther), signal);
  const all = [...(await scriptImports(codebase, importers.filter(isScript))), ...uses];
  const wanted = all.filter(({ from, to }) => from !== to && targets.includes(to));
  return { imports: uniqueBy(wanted, ({ from, to }) => `${from}\0${to}`), unread };
}

async function scriptImports(codebase: Codebase, importers: readonly string[]): Promise<Import[]> {
  if (!importers.length) return [];
  const importsOf = (await import('../semantics/typescript/imported-files')).importedFiles(await codebase.files());
  return importers.flatMap((from) => importsOf(from).map((to) => ({ from, to })));
}

/** Many languages import a whole package, or nothing. There a file depends on the file whose declarations it uses. */
async function usesOf(
  codebase: Codebase,
  importers: readonly string[],
  targets: readonly string[],
  signal?: AbortSignal,
): Promise<Found> {
  const names = await Promise.all(targets.map((path) => namesOf(codebase, path)));
  const words = new Set(names.flat());
  const regions = await Promise.all(
    importers.map(async (file) => {
      const text = (await codeOf(codebase, file))?.bare() ?? '';
      const said = groupBy(
        [...text.matchAll(/\w+/g)].filter(([word]) => words.has(word)),
        ([word]) => word,
      );
      const tried = [...said.values()].flatMap((uses) => uses.slice(0, USES_TRIED));
      return { file, spans: tried.map(({ 0: word, index }) => ({ start: index, end: index + word.length })) };
    }),
  );
  const { resolved, skipped } = await checkAll(
    openSemantics(codebase),
    regions.filter(({ spans }) => spans.length),
    signal,
  );
  return {
    imports: resolved.map(({ file, definition }) => ({ from: file, to: definition.file })),
    unread: skipped.length,
  };
}

/** The words by which other files reach a module. */
async function namesOf(codebase: Codebase, path: string): Promise<string[]> {
  const language = languageOf(path);
  const outliner = language && (await loadOutliner(language));
  const declarations = outliner?.(path, (await textOf(codebase, path)) ?? '').declarations ?? [];
  const outermost = declarations.flatMap((one) => (one.kind === 'module' ? one.children : one));
  return [moduleWord(path), ...outermost.map(({ name }) => name)];
}
