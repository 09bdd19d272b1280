import { derivesFrom, walkMembers } from '../../hierarchy';
import { directSubtypesOf } from '../../implementers';
import type { Resolver } from '../../language';
import { declaredIn } from '../../scopes';
import { type Nominal, valueOf } from '../../types';

/** What every object has, and what a mock has that a test puts in an object's place. */
const ALWAYS_THERE =
  /^__\w+__$|^_\w+__\w+$|^(?:return_value|side_effect|called|call_(?:args|args_list|count)|await_(?:args|args_list|count)|(?:mock|method)_calls|reset_mock|assert_(?:not_|any_|has_)?(?:call|await)\w*|mro)$/;
/** With more files than this to read, a subclass is assumed to declare the member. */
const DECLARING_FILES_READ = 30;

/** Whether an object may have a member that its class lacks: set from outside, or by being of a subclass. */
export function mayHave(resolver: Resolver, type: Nominal, name: string): boolean {
  if (ALWAYS_THERE.test(name) || type.of.name.endsWith('Mixin')) return true;
  const holding = resolver.filesHolding(name, type.of.name);
  const setFromOutside = new RegExp(
    `(?<!\\bself|\\bcls)\\.${name}\\s*=[^=]|\\b(?:set|has)attr\\([^,]+,\\s*["']${name}["']`,
  );
  const knowsType = (path: string): boolean => resolver.filesHolding(type.of.name).includes(path);
  if (holding.some((path) => setFromOutside.test(resolver.text(path)) && knowsType(path))) return true;
  const subtypes = directSubtypesOf(resolver, type.of);
  if (!subtypes.length) return false;
  const walks = subtypes.map((one) => walkMembers(resolver, valueOf(one), { kind: 'member', name }, true));
  if (walks.some(({ hits, isOpen }) => hits.length || (isOpen && type.isSelf))) return true;
  const declares = new RegExp(`\\bdef ${name}\\b|^\\s+(?:self\\.)?${name}\\s*[:=]`, 'm');
  const declaring = holding.filter((path) => declares.test(resolver.text(path)));
  return (
    declaring.length > DECLARING_FILES_READ ||
    declaring
      .flatMap((path) => declaredIn(resolver.file(path)?.declarations ?? []))
      .filter((one) => one.kind === 'type' && declares.test(one.scope.file.text.slice(one.start, one.end)))
      .some((one) => one !== type.of && derivesFrom(resolver, one, type.of))
  );
}
