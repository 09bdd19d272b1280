import { cached } from '../../../../base/collections';
import { isCopy } from '../../../../codebase/derived';
import { folderOf, stemOf } from '../../../../codebase/file-tree';
import { type Binding, type NameTerm, typeAround } from '../../forms';
import { allMembers } from '../../hierarchy';
import { declaredElsewhere } from '../../importable';
import { found, type ModuleRules, type Resolver } from '../../language';
import { isLibrary } from '../../scopes';
import { anyOf, isNominal, type Module, type Type, UNKNOWN_TYPE, valueOf } from '../../types';

const TYPE_NAME = /^[A-Z]\w*[a-z]/;
/** Names that build tools give to the classes which they write. */
const GENERATED =
  /^(?:R|BuildConfig|(?:Q|Dagger|Immutable)[A-Z]\w+|\w*_\w*|\w+(?:MapperImpl|Grpc|Proto|OuterClass|Binding))$/;
/** The usual static imports of JUnit, AssertJ and Mockito. */
const TEST_HELPER =
  /^(?:assert(?:That\w*|(?:Not|Array)?(?:Equals|Null|Same)|True|False|Throws|All|InstanceOf|DoesNotThrow)|fail|mock|spy|when|verify\w*|any\w*|eq|never|times|do(?:Return|Throw|Nothing|Answer))$/;

export function javaModules(resolver: Resolver): ModuleRules {
  const { tree } = resolver;
  const packages = new Map<string, Module>();
  const declaration = (name: string): RegExp =>
    new RegExp(`\\b(?:class|interface|enum|record)\\s+${name.replaceAll('$', '\\$')}\\b`);
  const packageOf = (file: string): string | undefined => /^\s*package\s+([\w.]+)\s*;/m.exec(resolver.text(file))?.[1];
  const foldersOf = (name: string): string[] =>
    tree.foldersEndingWith(name.replaceAll('.', '/')).filter(
      (folder) =>
        !isCopy(`${folder}/`) &&
        sourcesIn(folder)
          .slice(0, 1)
          .some((file) => (packageOf(file) ?? name) === name),
    );
  const sourcesIn = (folder: string): string[] => tree.filesIn(folder).filter((file) => file.endsWith('.java'));
  const filesNamed = (name: string): string[] => tree.filesEndingWith(`${name}.java`).filter((file) => !isCopy(file));
  const isOtherLanguage = (name: string): boolean =>
    ['kt', 'groovy', 'scala'].some((extension) => tree.filesEndingWith(`${name}.${extension}`).length);

  /** A class is found by its file's name. Only one that shares another's file needs the package to be read. */
  function packageNamed(name: string, home?: string): Module {
    return cached(packages, `${name} ${home}`, (): Module => {
      const files = [...new Set([...(home === undefined ? [] : [home]), ...foldersOf(name)])].flatMap(sourcesIn);
      const declaring = new Map<string, string[]>();
      const find = (type: string): string[] => {
        const named = files.filter((file) => file.endsWith(`/${type}.java`) || file === `${type}.java`);
        if (named.length || !TYPE_NAME.test(type) || resolver.language.library.isGlobal(type)) return named;
        const pattern = declaration(type);
        return files.filter((file) => pattern.test(resolver.text(file)));
      };
      return {
        name,
        exportsImports: false,
        scopes: (type) => cached(declaring, type, () => find(type)).flatMap((file) => resolver.file(file)?.scope ?? []),
        names: () => files.map(stemOf),
      };
    });
  }

  function resolve(specifier: string): Type | undefined {
    const path = specifier.split('.');
    const [owner, name = ''] = [path.slice(0, -1).join('.'), path.at(-1)];
    if (!/^[A-Z]/.test(name))
      return foldersOf(specifier).length
        ? { kind: 'module', module: packageNamed(specifier) }
        : resolver.external(path);
    if (path[0] === 'java' || !foldersOf(owner).length) return resolver.external(path);
    const types = packageNamed(owner)
      .scopes(name)
      .flatMap((scope) => scope.bindings.get(name) ?? []);
    if (types.length) return anyOf(types.map((type) => resolver.meaningOf(type)));
    return GENERATED.test(name) || isOtherLanguage(name) ? UNKNOWN_TYPE : undefined;
  }

  function importable(term: NameTerm): ReturnType<ModuleRules['importable']> {
    const { name, role } = term;
    if (role === 'call' && TEST_HELPER.test(name)) return found(UNKNOWN_TYPE);
    if (role !== 'call' && !/^[A-Z]/.test(name)) return undefined;
    const known = declaredElsewhere(resolver, term, {
      declares: declaration(name),
      imports: new RegExp(`^import [\\w. ]+\\.${name.replaceAll('$', '\\$')};`, 'm'),
      isOffered: ({ kind }) => kind === 'type',
    });
    // A class that no file names may still be one of the thousands in the JDK.
    return (
      known ??
      (role !== 'call' && (TYPE_NAME.test(name) || role === 'type' || name.length < 5)
        ? found(UNKNOWN_TYPE)
        : undefined)
    );
  }

  /** An override in a class with an outside base may have overloads there, and so may a name as common as `write`. */
  function mayBeOverloaded(method: Binding): boolean {
    const isCommon = /^(?:[a-z]+|assert\w+)$/.test(method.name);
    return isCommon || method.shape().marks?.includes('@Override') === true;
  }

  return {
    resolve: ({ specifier }) => resolve(specifier),
    around: ({ file }) => [packageNamed(packageOf(file.path) ?? '', folderOf(file.path))],
    ambient: ({ name }) => (/^[A-Z]/.test(name) && isOtherLanguage(name) ? UNKNOWN_TYPE : undefined),
    importable,
    isNeverHidden: ({ name, role, scope }) =>
      role !== 'call' &&
      /^[A-Z][a-z]+[A-Z]/.test(name) &&
      filesNamed(name).length === 1 &&
      !scope.file.scope.wildcards.some(
        (term) =>
          resolver.typeOf(term).kind === 'external' && term.kind === 'module' && !/\.[A-Z]/.test(term.specifier),
      ),
    mayOverload({ callee, scope }, seen) {
      const methods = seen.filter(
        (one) => one.kind === 'function' && !isLibrary(resolver, one) && one.name !== one.scope.container?.name,
      );
      if (methods.some(({ name }) => /^(?:toString|equals|hashCode|clone|wait|notify)$/.test(name))) return true;
      const around = typeAround(scope);
      const receiver = callee.kind === 'member' ? resolver.typeOf(callee.object) : around && valueOf(around);
      return (
        methods.some(mayBeOverloaded) && (!receiver || !isNominal(receiver) || allMembers(resolver, receiver).isOpen)
      );
    },
  };
}
