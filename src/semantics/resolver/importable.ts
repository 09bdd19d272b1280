import { uniqueBy } from '../../base/collections';
import type { Binding, NameTerm } from './forms';
import type { Found, Resolver } from './language';
import { isLibrary } from './scopes';
import { isNominal, UNKNOWN_TYPE } from './types';

/** A name that more files than this may declare is taken as declared in several. */
const DECLARING_FILES_READ = 6;
const IMPORTING_FILES_READ = 3;

interface Patterns {
  /** Matches a file that may declare the name at its top level. */
  readonly declares: RegExp;
  /** Matches a file that may import it. */
  readonly imports: RegExp;
  /** Whether another file could import this declaration. */
  readonly isOffered: (binding: Binding) => boolean;
}

/** For `ModuleRules.importable`: the project's declaration of a name, or what another file imports by that name. */
export function declaredElsewhere(resolver: Resolver, term: NameTerm, patterns: Patterns): Found | undefined {
  const holding = resolver.filesHolding(term.name);
  const bindingsIn = (path: string): Binding[] => resolver.file(path)?.scope.bindings.get(term.name) ?? [];
  const declaring = holding.filter((path) => patterns.declares.test(resolver.text(path)));
  const declared = declaring
    .slice(0, DECLARING_FILES_READ)
    .flatMap((path) => bindingsIn(path).find((one) => one.kind !== 'import' && patterns.isOffered(one)) ?? []);
  // The shortest file for each place that the name is imported from, as far as a statement's first two words tell.
  const sourceIn = (path: string): string | undefined =>
    patterns.imports.exec(resolver.text(path))?.[0].split(/\W+/, 2).join();
  const importers = holding.filter(sourceIn).sort((a, b) => resolver.text(a).length - resolver.text(b).length);
  const imports = uniqueBy(importers, sourceIn)
    .slice(0, IMPORTING_FILES_READ)
    .flatMap((path) => bindingsIn(path).find(({ kind }) => kind === 'import') ?? [])
    .filter((one) => !isFrom(resolver, one, term.scope.file.path));
  const [imported] = imports;
  const [first] = declared;
  if (!first) return imported && { bindings: [imported], type: () => resolver.meaningOf(imported) };
  const isOutside = imports
    .map((one) => resolver.meaningOf(one))
    .some((type) => type.kind === 'external' || (isNominal(type) && isLibrary(resolver, type.of)));
  const isOnly = declared.length === 1 && declaring.length <= DECLARING_FILES_READ && !isOutside;
  return { bindings: declared, type: () => (isOnly ? resolver.meaningOf(first) : UNKNOWN_TYPE) };
}

/** What another file imports from this one is for this one to declare. */
function isFrom(resolver: Resolver, imported: Binding, path: string): boolean {
  const { value } = imported.shape();
  const source = value?.kind === 'member' ? resolver.typeOf(value.object) : undefined;
  return source?.kind === 'module' && source.module.definition?.file === path;
}
