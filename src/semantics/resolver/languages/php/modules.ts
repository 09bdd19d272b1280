import { z } from 'zod';
import { cached, once } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf, stemOf } from '../../../../codebase/file-tree';
import type { Binding, NameTerm } from '../../forms';
import { allMembers, walkMembers } from '../../hierarchy';
import { directSubtypesOf } from '../../implementers';
import { declaredElsewhere } from '../../importable';
import { found, type ModuleRules, type Resolver, type Wanted } from '../../language';
import { anyOf, type Module, type Nominal, type Type, UNKNOWN_TYPE, valueOf } from '../../types';
import { namespaceOf } from './names';

const autoload = z.object({ 'psr-4': z.record(z.string(), z.unknown()).optional() }).optional();
const composer = z.object({ autoload, 'autoload-dev': autoload });
/** What PHPUnit and Mockery add to a double. */
const OF_DOUBLES = /^(?:expects|method|allows|should[A-Z]\w+|makePartial|reveal)$/;
/** Functions of Pest and its plug-ins. PHP's own, and Laravel's, have no capital. */
const OF_PEST =
  /^(?:(?:before|after)(?:Each|All)|actingAs|assert\w+|\w+Json|with(?:out)?[A-Z]\w+|(?:travel|freeze|covers|partial)\w+)$/;

export function phpModules(resolver: Resolver): ModuleRules {
  const { tree } = resolver;
  const namespaces = new Map<string, Module>();
  const prefixes = once(() =>
    tree.filesEndingWith('composer.json').flatMap((file) => (isCopy(file) ? [] : prefixesIn(resolver.text(file)))),
  );
  const declaration = (name: string): RegExp =>
    new RegExp(`^[ \\t]*(?:\\w+ )*(?:class|interface|trait|enum)\\s+${name}\\b`, 'm');
  const isIn = (namespace: string) => (file: string) => !isCopy(file) && namespaceOf(resolver.text(file)) === namespace;
  const declared = (files: readonly string[], name: string, kind: Binding['kind']): Binding[] =>
    files.flatMap((file) => resolver.file(file)?.scope.bindings.get(name) ?? []).filter((one) => one.kind === kind);
  const meaningOf = (bindings: readonly Binding[]): Type => anyOf(bindings.map((one) => resolver.meaningOf(one)));
  const named = (namespace: string, name: string): string[] =>
    tree.filesEndingWith(`${name}.php`).filter(isIn(namespace));

  /** By the file's name first, as an autoloader would. */
  function filesDeclaring(namespace: string, name: string): string[] {
    const files = named(namespace, name);
    if (files.length) return files;
    return resolver
      .filesHolding(name)
      .filter((file) => declaration(name).test(resolver.text(file)))
      .filter(isIn(namespace));
  }

  function resolve(specifier: string): Type | undefined {
    const path = specifier.split('\\');
    const [namespace, name = ''] = [path.slice(0, -1).join('\\'), path.at(-1)];
    const isOwn = prefixes().some((prefix) => specifier.startsWith(prefix));
    const types = declared((isOwn ? filesDeclaring : named)(namespace, name), name, 'type');
    if (types.length) return meaningOf(types);
    if (!isOwn) return resolver.external(path);
    const isNamespace = tree
      .foldersEndingWith(name)
      .some((folder) =>
        tree.filesUnder(folder).some((file) => `${namespaceOf(resolver.text(file))}\\`.startsWith(`${specifier}\\`)),
      );
    // A file that a plan has only begun may have no class or namespace yet.
    const isBegun = tree.filesEndingWith(`${path.slice(-2).join('/')}.php`).some(isIn(''));
    return isNamespace || isBegun ? UNKNOWN_TYPE : undefined;
  }

  /** Undefined only for a helper that nothing provides. */
  function functionNamed({ name, scope }: NameTerm): Type | undefined {
    if (!/[a-z][A-Z]/.test(name)) return UNKNOWN_TYPE;
    const holding = resolver.filesHolding(name);
    const matching = (pattern: string): string[] =>
      holding.filter((file) => new RegExp(pattern, 'm').test(resolver.text(file)));
    const declaring = matching(`^[ \\t]*function\\s+&?${name}\\b`);
    if (declaring.length) return meaningOf(declared(declaring, name, 'function'));
    const isImported = matching(`^use function [^;]*\\b${name}\\b`).length > 0;
    return OF_PEST.test(name) || isImported || scope.file.scope.bindings.has(name) ? UNKNOWN_TYPE : undefined;
  }

  function mayHave(type: Nominal, wanted: Wanted, seen = new Set<Binding>()): boolean {
    const { name, role, isPath } = wanted;
    if (seen.has(type.of)) return false;
    const { marks = [], interfaces = [] } = type.of.shape();
    const names = allMembers(resolver, type).members.map((member) => member.name.toLowerCase());
    const isConstant = role !== 'call' && isPath;
    const magic =
      role === 'call' ? ['__call', '__callstatic', name.toLowerCase()] : isConstant ? [] : ['__get', '__set'];
    const isMagic = magic.some((one) => names.includes(one));
    if (isMagic || marks[0] === 'trait' || OF_DOUBLES.test(name) || marks[1]?.includes('AllowDynamic')) return true;
    if (marks[0] === 'enum') return false;
    if (isConstant && interfaces.some((term) => resolver.typeOf(term).kind !== 'type')) return true;
    // PHP looks a member up on the object, so one of a subtype will do.
    seen.add(type.of);
    if (type.kind === 'type' && !type.isSelf) return false;
    return directSubtypesOf(resolver, type.of).some((subtype) => {
      const { hits } = walkMembers(resolver, valueOf(subtype), wanted, false);
      return hits.length > 0 || mayHave(valueOf(subtype), wanted, seen);
    });
  }

  return {
    resolve: ({ specifier }) => resolve(specifier),
    around({ file }) {
      const name = namespaceOf(file.text);
      return [
        cached(namespaces, `${name} ${folderOf(file.path)}`, (): Module => ({
          name,
          exportsImports: false,
          scopes: (type) =>
            (/^[A-Z]/.test(type) ? filesDeclaring(name, type) : []).flatMap((path) => resolver.file(path)?.scope ?? []),
          names: () => tree.filesIn(folderOf(file.path)).map(stemOf),
        })),
      ];
    },
    ambient(term) {
      if (term.role !== 'type') return term.role === 'call' ? functionNamed(term) : UNKNOWN_TYPE;
      // Outside a namespace, any class of PHP's own needs no import.
      const isGlobal = !namespaceOf(term.scope.file.text) && !tree.filesEndingWith(`${term.name}.php`).length;
      return isGlobal ? UNKNOWN_TYPE : undefined;
    },
    importable(term) {
      if (term.role !== 'type') return undefined;
      const imports = new RegExp(`^use [\\w\\\\ ]*\\b${term.name};`, 'm');
      const isOffered = ({ kind }: Binding): boolean => kind === 'type';
      // A class that no file names may still be one of a dependency's.
      return (
        declaredElsewhere(resolver, term, { declares: declaration(term.name), imports, isOffered }) ??
        found(UNKNOWN_TYPE)
      );
    },
    mayHave: (type, wanted) => mayHave(type, wanted),
  };
}

/** The namespaces that a `composer.json` says are the project's. */
function prefixesIn(text: string): string[] {
  try {
    const { autoload: main, 'autoload-dev': dev } = composer.parse(JSON.parse(text));
    return Object.keys({ ...main?.['psr-4'], ...dev?.['psr-4'] }).filter(Boolean);
  } catch {
    return [];
  }
}
