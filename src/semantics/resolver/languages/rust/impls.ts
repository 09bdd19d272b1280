import type { Binding } from '../../forms';
import { basesOf, extendedBy } from '../../hierarchy';
import type { Resolver, Wanted } from '../../language';
import { declaredIn, isLibrary, mayHide } from '../../scopes';
import { isNominal, type Type } from '../../types';

/** The files with an `impl` for a type of this name. */
export function implFiles(resolver: Resolver, type: Binding, member: string | undefined): string[] {
  const header = new RegExp(
    `\\bimpl\\b(?:\\s*<[^{;]*>|[^{;]*\\bfor\\b)?\\s*(?:&|dyn\\s+)?(?:\\w+::)*${type.name}\\b(?![^{;]*\\bfor\\s)`,
  );
  return resolver.filesHolding(type.name, member ?? type.name).filter((path) => header.test(resolver.text(path)));
}

/** Whether a method may come from a macro, or from a trait that is implemented for wrappers or for all types. */
export function mayHave(resolver: Resolver, { name, role, isPath }: Wanted): boolean {
  if (role !== 'call' && !isPath) return false;
  const declares = new RegExp(`\\b(?:fn|const|type)\\s+${name}\\b`);
  return resolver
    .filesHolding(name)
    .filter((path) => declares.test(resolver.text(path)))
    .flatMap((path) => resolver.file(path) ?? [])
    .some((file) => {
      const hasMember = (binding: Binding): boolean => binding.shape().members?.bindings.has(name) ?? false;
      const isBlanket = (extension: Binding): boolean => {
        const target = extendedBy(resolver, extension);
        return !isNominal(target) || target.of.kind === 'type-parameter' || isLibrary(resolver, target.of);
      };
      const modules = declaredIn(file.declarations).flatMap(
        (one) => (one.kind === 'module' && one.shape().members) || [],
      );
      return (
        [file.scope, ...modules].some((scope) => mayHide(scope, name)) ||
        file.extensions.some(
          (one) =>
            (hasMember(one) || basesOf(resolver, one).some((base) => isNominal(base) && hasMember(base.of))) &&
            isBlanket(one),
        )
      );
    });
}

/** Only a type that shows a plain list of derives is known to lack one. An `Option` or a `Vec` has what its content has. */
export function lacking(resolver: Resolver, type: Type, trait: string): Binding | undefined {
  if (type.kind !== 'instance' || type.of.kind !== 'type') return undefined;
  const { of } = type;
  const [content] = type.arguments;
  if (isLibrary(resolver, of))
    return content && /^(?:Option|Vec)$/.test(of.name) ? lacking(resolver, content, trait) : undefined;
  const { marks = [], isOpen } = of.shape();
  if (isOpen || !marks.some((mark) => mark.startsWith('#[derive(')) || marks.some((mark) => mark.includes(trait)))
    return undefined;
  const byHand = new RegExp(`\\b${trait}\\b[^{;]*\\bfor\\s+(?:\\$|&?(?:\\w+::)*${of.name}\\b)`);
  return resolver.filesHolding(of.name).some((path) => byHand.test(resolver.text(path))) ? undefined : of;
}
