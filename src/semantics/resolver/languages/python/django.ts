/** What Django and factory_boy make of a class's body. Most of a Django project's values come through these. */
import { declared, either, instance, library, type Shape, type Term, UNKNOWN } from '../../forms';
import type { Wanted } from '../../language';
import type { Node } from '../../node';
import { type Reader, word } from '../../reader';
import { giving, having } from './stubs';

const RELATION = /^(?:\w+\.)*(?:ForeignKey|OneToOneField)$/;

/** A manager is described as a query set, whose methods it has. */
export const DJANGO = `
class QuerySet[T]:
    __element: T
    __item: T
    def __init__(self, *arguments, **options): ...
${giving('T', 'get create first last latest earliest')}
${giving('tuple[T, bool]', 'get_or_create update_or_create')}
${giving('Self', 'all none filter exclude annotate alias order_by reverse select_related prefetch_related select_for_update distinct only defer using')}
${having(`aggregate as_manager auto_created bulk_create bulk_update check complex_filter contains contribute_to_class count
  creation_counter dates datetimes db db_manager deconstruct delete difference exists explain extra fetch_mode from_queryset
  get_queryset in_bulk intersection iterator model name ordered query raw resolve_expression union update use_in_migrations
  values values_list`)}
class Model:
    objects: QuerySet[Self]
    def __init__(self, *arguments, **fields): ...
${having(`DoesNotExist Meta MultipleObjectsReturned NotUpdated add_to_class check clean clean_fields date_error_message delete from_db
  full_clean get_constraints get_deferred_fields id pk prepare_database_save refresh_from_db save save_base
  serializable_value unique_error_message validate_constraints validate_unique`)}
`;

/** A model gains relations and annotations, and methods named after its fields. Each query has a twin to await. */
export function isDynamicInDjango(type: string, { name, role }: Wanted): boolean {
  const isAwaitedOrPrivate =
    /^_|^a(?:get|create|first|last|latest|earliest|update|delete|count|exists|contains|aggregate|bulk|in_bulk|iterator|explain|save|refresh)/;
  if (type === 'QuerySet') return isAwaitedOrPrivate.test(name);
  if (type !== 'Model') return false;
  if (role !== 'call') return !/^[A-Z]/.test(name);
  return isAwaitedOrPrivate.test(name) || /^get_(?:\w+_display|next_\w+|previous_\w+)$|^[gs]et_\w+_order$/.test(name);
}

/** Declares the column that a relation adds beside its own name. */
export function declareColumn(name: Node, value: Node | undefined, reader: Reader): void {
  if (RELATION.test(value?.child('function')?.text ?? ''))
    reader.assign(reader.scope, word(`${name.text}_id`, name), {});
}

/** What reading a relation or a manager gives, in place of what was assigned. */
export function fieldShape(value: Node | undefined, assigned: Term, reader: Reader): Shape | undefined {
  const callee = value?.child('function')?.text ?? '';
  const owner = reader.scope.container;
  if (owner && callee.endsWith('Manager') && value?.parent?.child('left')?.text === 'objects')
    return { value: either([instance(library('QuerySet', { kind: 'self', type: owner })), assigned]) };
  if (!RELATION.test(callee)) return undefined;
  const target = value?.child('arguments')?.children[0];
  if (target?.type !== 'string')
    return { type: target?.type === 'keyword_argument' ? UNKNOWN : reader.quiet().read(target) };
  const name = /(\w*)\W*$/.exec(target.text)?.[1] ?? '';
  return { type: name === 'self' && owner ? declared(owner) : reader.quiet().name(word(name, target)) };
}

/** The model that a factory class makes. It is also what the class's `create` and `build` give. */
export function productOf(node: Node, members: Reader): Term | undefined {
  if (!/Factory\b/.test(node.child('superclasses')?.text ?? '')) return undefined;
  const meta = node
    .child('body')
    ?.all('class_definition')
    .find((inner) => inner.child('name')?.text === 'Meta');
  const model = meta
    ?.child('body')
    ?.children.map(({ children: [assignment] }) => assignment)
    .find((assignment) => assignment?.child('left')?.text === 'model');
  if (!model) return undefined;
  const type = members.quiet().read(model.child('right'));
  const value = declared(members.declare('function', undefined, model, () => ({ type })));
  for (const name of ['create', 'build']) members.bind('variable', word(name, model), { value });
  return type;
}
