/** Values that certainly do not fit where they are put. */
import { plural } from '../../base/words';
import { matchArguments, type Signature } from './calls';
import { type Argument, type Binding, type CallTerm, type Flow, lastNameOf, type Parameter, type Term } from './forms';
import { basesOf } from './hierarchy';
import type { Resolver, Sort } from './language';
import { instanceOf, isNominal, substitute, type Type } from './types';

/** The names of two types, of which the first does not fit the second. */
export interface Misfit {
  readonly given: string;
  readonly wanted: string;
}

export function misfitOf(resolver: Resolver, value: Term, type: Type): Misfit | undefined {
  const wanted = sortOf(resolver, instanceOf(type));
  if (!wanted || wanted.kind === 'interface') return undefined;
  const given = sortOf(resolver, resolver.typeOf(value));
  return given && !fits(resolver, given, wanted) ? { given: given.name, wanted: wanted.name } : undefined;
}

function sortOf(resolver: Resolver, type: Type): Sort | undefined {
  return type.kind === 'primitive'
    ? { kind: type.sort, name: `a ${type.sort}` }
    : resolver.language.sortOf?.(resolver, type);
}

function fits(resolver: Resolver, given: Sort, wanted: Sort): boolean {
  if (given.kind !== wanted.kind) return false;
  if (given.kind !== 'named' || given.name === wanted.name) return true;
  // What a Go struct embeds is no type of its own.
  return !resolver.language.isStructural && given.of !== undefined && mayDerive(resolver, given.of, wanted, new Set());
}

/** A base from outside derives from no type of the project. */
function mayDerive(resolver: Resolver, type: Binding, wanted: Sort, seen: Set<Binding>): boolean {
  if (type.name === wanted.name) return true;
  if (seen.has(type)) return false;
  seen.add(type);
  return basesOf(resolver, type).some((base) =>
    isNominal(base) ? mayDerive(resolver, base.of, wanted, seen) : base.kind !== 'external' || !wanted.of,
  );
}

/** A clause on the first argument that does not fit its parameter. */
export function argumentMisfit(resolver: Resolver, signature: Signature, call: CallTerm): string | undefined {
  if (!resolver.language.sortOf || call.arguments.some(({ spreads }) => spreads === 'always')) return undefined;
  for (const [index, parameter] of matchArguments(signature.parameters ?? [], call.arguments).entries()) {
    const argument = call.arguments[index];
    if (!argument || !parameter?.type) continue;
    const type = substitute(instanceOf(resolver.typeOf(parameter.type)), signature.substitution);
    const misfit = misfitOf(resolver, argument.value, type) ?? pointerMisfit(resolver, argument, parameter, type);
    if (misfit) return `takes ${misfit.wanted} as argument ${index + 1}, and is given ${misfit.given}`;
  }
  return undefined;
}

/** A struct's literal for a pointer to it, or the other way round. */
function pointerMisfit(
  resolver: Resolver,
  { isPointer }: Argument,
  parameter: Parameter,
  type: Type,
): Misfit | undefined {
  if (isPointer === undefined || isPointer === parameter.isPointer || !parameter.type) return undefined;
  // An alias, a defined type or a type parameter may stand for a pointer.
  const written = lastNameOf(parameter.type)?.name;
  const wanted = sortOf(resolver, type);
  if (wanted?.kind !== 'named' || wanted.of?.name !== written) return undefined;
  const [value, pointer] = [wanted.name, `*${wanted.name}`];
  return isPointer ? { given: pointer, wanted: value } : { given: value, wanted: pointer };
}

/** A clause on what does not fit. */
export function flowMisfit(resolver: Resolver, { how, value, target }: Flow): string | undefined {
  if (how === 'returned') return target.kind === 'declared' ? resultMisfit(resolver, value, target.binding) : undefined;
  const misfit = misfitOf(resolver, value, resolver.typeOf(target));
  if (!misfit) return undefined;
  if (how === 'assigned') return `is of type ${misfit.wanted}, and is given ${misfit.given}`;
  const isInterface = sortOf(resolver, resolver.typeOf(value))?.kind === 'interface';
  return isInterface ? undefined : `is of type ${misfit.wanted}, and is compared with ${misfit.given}`;
}

function resultMisfit(resolver: Resolver, value: Term, of: Binding): string | undefined {
  const [given, wanted] = [partsOf(value), partsOf(of.shape().type)];
  // One call may give them all.
  if (given.length !== wanted.length)
    return value.kind === 'call'
      ? undefined
      : `returns ${plural(wanted.length, 'value')}, and is given ${given.length}`;
  for (const [index, type] of wanted.entries()) {
    const misfit = given[index] && misfitOf(resolver, given[index], resolver.typeOf(type));
    if (misfit) return `returns ${misfit.wanted}, and is given ${misfit.given}`;
  }
  return undefined;
}

/** The values of a result, or their types. */
export function partsOf(result: Term | undefined): readonly Term[] {
  if (!result || result.kind === 'tuple') return result?.parts ?? [];
  return [result];
}
