import { type MemberTerm, scopesAround } from '../../forms';
import { walkMembers } from '../../hierarchy';
import { subtypesOf } from '../../implementers';
import type { Resolver } from '../../language';
import { isLibrary } from '../../scopes';
import { type Nominal, valueOf } from '../../types';
import { TEST_FILE } from './test-syntax';

/** What every object has, a test case's assertions, and what a mock has that a test puts in an object's place. */
const ALWAYS_THERE =
  /^__\w+__$|^_\w+__\w+$|^(?:return_value|side_effect|called|call_(?:args|args_list|count)|await_(?:args|args_list|count)|(?:mock|method)_calls|reset_mock|assert_(?:not_|any_|has_)?(?:call|await)\w*|assert[A-Z]\w*|mro)$/;

/** Whether an object may have a member that its class lacks: set from outside, or by being of a subclass. */
export function mayHave(resolver: Resolver, type: Nominal, name: string): boolean {
  if (ALWAYS_THERE.test(name) || type.of.name.endsWith('Mixin')) return true;
  if (isLibrary(resolver, type.of)) return type.of.name === 'QuerySet' && isDeclared(resolver, name);
  const holding = resolver.filesHolding(name, type.of.name);
  const setFromOutside = new RegExp(
    `(?<!\\bself|\\bcls)\\.${name}\\s*=[^=]|\\b(?:set|has)attr\\([^,]+,\\s*["']${name}["']`,
  );
  const knowsType = (path: string): boolean => resolver.filesHolding(type.of.name).includes(path);
  if (holding.some((path) => setFromOutside.test(resolver.text(path)) && knowsType(path))) return true;
  return subtypesOf(resolver, type.of)
    .map((subtype) => walkMembers(resolver, valueOf(subtype), { kind: 'member', name }, true))
    .some(({ hits, isOpen }) => hits.length || (isOpen && type.isSelf));
}

/** A test reads a member of an attribute, and makes an object of a class of its own that has that member. */
export function isOfDouble(resolver: Resolver, { object, name, scope }: MemberTerm): boolean {
  const { path, text } = scope.file;
  if (object.kind !== 'member' || !TEST_FILE.test(path)) return false;
  return scopesAround(scope)
    .flatMap(({ bindings }) => [...bindings.values()].flat())
    .filter((one) => one.kind === 'type' && new RegExp(`(?<!\\bclass )\\b${one.name}\\(`).test(text))
    .some((double) => walkMembers(resolver, valueOf(double), { kind: 'member', name }, true).hits.length > 0);
}

/** A query set's type is seldom written out, so a method of any query set or manager of the project may be its own. */
function isDeclared(resolver: Resolver, name: string): boolean {
  const method = new RegExp(`^class [^:]*(?:QuerySet|Queryset|Manager)[^:]*:(?:(?!^class )[^])*\\bdef ${name}\\b`, 'm');
  return resolver.filesHolding(name).some((path) => method.test(resolver.text(path)));
}
