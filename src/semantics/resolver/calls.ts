/** What a call runs, whether its arguments fit, and what it gives. */
import { uniqueBy } from '../../base/collections';
import type { Argument, Binding, CallTerm, Parameter, Word } from './forms';
import { basesOf } from './hierarchy';
import { type Resolver, typeFound } from './language';
import { lookUpMember } from './members';
import { isLibrary } from './scopes';
import {
  anyOf,
  type Callable,
  instanceOf,
  isNominal,
  NO_SUBSTITUTION,
  type Nominal,
  optionsOf,
  parametersIn,
  substitute,
  substitutionFor,
  type Type,
  typeParametersOf,
  unify,
  UNKNOWN_TYPE,
  valueOf,
} from './types';

export interface Signature extends Callable {
  /** Undefined where they are not known. */
  readonly parameters: readonly Parameter[] | undefined;
  /** For a constructor, its type. */
  readonly makes?: Nominal;
}

export type Mismatch =
  | { readonly kind: 'argument-count'; readonly detail: string; readonly names?: readonly string[] }
  | { readonly kind: 'unknown-argument'; readonly keywords: readonly Word[] };

/** Types that stand for functions, or derive from each other, past this depth are taken as unknown. */
const MAX_DEPTH = 12;

/** Undefined where the callee may be something that is not known. */
export function signaturesOf(resolver: Resolver, callee: Type, depth = 0): Signature[] | undefined {
  if (depth > MAX_DEPTH) return undefined;
  switch (callee.kind) {
    case 'function':
      return callee.overloads.map((callable) => {
        const { parameters } = callable.binding.shape();
        const owner = callable.binding.scope.container;
        const receiver = { name: 'self', type: callable.takesReceiver ? owner?.shape().extended : undefined };
        return {
          ...callable,
          parameters: parameters && callable.takesReceiver ? [receiver, ...parameters] : parameters,
        };
      });
    case 'type':
      return constructorsOf(resolver, callee.of, 0).map((signature) => ({ ...signature, makes: callee }));
    case 'instance': {
      const { delegates = [], bases = [] } = callee.of.shape();
      const given = substitutionFor(callee.of, callee.arguments);
      const types = [...delegates, ...bases].map((term) => substitute(instanceOf(resolver.typeOf(term)), given));
      // A pointer, such as `Box<dyn Fn()>`, is called as what it holds.
      if (isLibrary(resolver, callee.of) && resolver.language.library.closed.has(callee.of.name))
        types.push(...callee.arguments);
      const underlying = types.flatMap(optionsOf).find(({ kind }) => kind === 'function');
      return underlying && signaturesOf(resolver, underlying, depth + 1);
    }
    case 'either': {
      const each = callee.options.map((option) => signaturesOf(resolver, option, depth + 1));
      return each.every((one) => one !== undefined) ? each.flat() : undefined;
    }
    case 'module':
      return [];
    default:
      return undefined;
  }
}

function constructorsOf(resolver: Resolver, type: Binding, depth: number): Signature[] {
  const taking = (parameters: Signature['parameters']): Signature[] => [
    { binding: type, substitution: NO_SUBSTITUTION, parameters },
  ];
  const { constructorName, library } = resolver.language;
  const { parameters, members, fields, isOpen } = type.shape();
  const own = members?.bindings.get(constructorName ?? type.name)?.filter(({ kind }) => kind === 'function') ?? [];
  const declared = own.map((binding) => ({
    binding,
    substitution: NO_SUBSTITUTION,
    parameters: binding.shape().parameters,
  }));
  if (parameters) return [...taking(parameters), ...declared];
  if (declared.length) return declared;
  const isKnown = !isLibrary(resolver, type) || library.closed.has(type.name);
  if (!constructorName || !members || isOpen || !isKnown || depth > MAX_DEPTH) return taking(undefined);
  if (fields) return taking(inheritedFields(resolver, type, 0));
  const inherited = basesOf(resolver, type)
    .flatMap((base) => (isNominal(base) ? constructorsOf(resolver, base.of, depth + 1) : taking(undefined)))
    .filter((one) => one.binding.kind === 'function' || one.parameters?.length !== 0);
  return inherited.length ? inherited : taking([]);
}

/** A field keeps the place that it first had, and takes its last declaration. */
function inheritedFields(resolver: Resolver, type: Binding, depth: number): Parameter[] | undefined {
  const inherited = basesOf(resolver, type).map((base) =>
    isNominal(base) && depth < MAX_DEPTH ? inheritedFields(resolver, base.of, depth + 1) : undefined,
  );
  if (!inherited.every((one) => one !== undefined) || type.shape().isOpen) return undefined;
  const all = [...inherited.toReversed().flat(), ...(type.shape().fields ?? [])];
  return [...new Map(all.map((field) => [field.name, field])).values()];
}

/** For each argument, the parameter that takes it. */
export function matchArguments(
  parameters: readonly Parameter[],
  given: readonly Argument[],
): (Parameter | undefined)[] {
  const positional = parameters.filter(({ only, rest }) => only !== 'named' && !rest);
  const rest = (kind: Parameter['rest']): Parameter | undefined => parameters.find((one) => one.rest === kind);
  // C# lets an argument with no name follow a named one, which then counts as standing in its own place.
  return given.map(({ name }, index) =>
    name
      ? (parameters.find((one) => one.name === name.text && one.only !== 'positional' && !one.rest) ?? rest('named'))
      : (positional[index] ?? rest('positional')),
  );
}

export function mismatchOf(resolver: Resolver, { parameters }: Signature, call: CallTerm): Mismatch | undefined {
  if (!parameters) return undefined;
  const given = call.arguments;
  const matched = matchArguments(parameters, given);
  const keywords = given.flatMap(({ name }, index) => (name && !matched[index] ? [name] : []));
  if (keywords.length) return { kind: 'unknown-argument', keywords };
  const required = parameters.filter(({ isOptional, rest }) => !isOptional && !rest);
  const lacking = required.filter((parameter) => !matched.includes(parameter));
  const isSurplus = matched.includes(undefined);
  if ((!lacking.length && !isSurplus) || given.some((argument) => spreads(resolver, argument))) return undefined;
  const most = parameters.some(({ rest }) => rest === 'positional')
    ? Infinity
    : parameters.filter(({ rest }) => !rest).length;
  const names = isSurplus ? undefined : lacking.map(({ name }) => name);
  const takes = `takes ${countOf(required.length, most)}`;
  if (given.length < required.length || given.length > most) {
    const without = lacking.length ? `, without ${listOf(lacking)}` : '';
    return { kind: 'argument-count', detail: `${takes}, and is given ${given.length}${without}`, names };
  }
  const byName = parameters.filter(({ only, rest }) => only === 'named' && !rest);
  const detail = isSurplus ? `takes ${listOf(byName)} only by name` : `needs ${listOf(lacking)}, which is not given`;
  return { kind: 'argument-count', detail, names };
}

function listOf(parameters: readonly Parameter[]): string {
  return parameters.map(({ name }) => name).join(', ');
}

function countOf(least: number, most: number): string {
  const noun = (most === Infinity ? least : most) === 1 ? 'argument' : 'arguments';
  if (most === Infinity) return `at least ${least} ${noun}`;
  return least === most ? `${least} ${noun}` : `${least} to ${most} ${noun}`;
}

function spreads(resolver: Resolver, { spreads: how, value }: Argument): boolean {
  if (how !== 'tuple' || value.kind !== 'call') return how !== undefined;
  const inner = signaturesOf(resolver, resolver.typeOf(value.callee));
  return !inner || inner.some(({ binding, makes }) => !makes && binding.shape().type?.kind === 'tuple');
}

export function resultOfCall(resolver: Resolver, call: CallTerm): Type {
  const all = signaturesOf(resolver, resolver.typeOf(call.callee)) ?? [];
  const fitting = all.length > 1 ? all.filter((signature) => !mismatchOf(resolver, signature, call)) : all;
  const signatures = uniqueBy(fitting.length ? fitting : all, (one) => one.makes ?? one);
  return anyOf(signatures.map((signature) => resultWith(resolver, signature, call)));
}

function resultWith(resolver: Resolver, signature: Signature, call: CallTerm): Type {
  const product = signature.makes?.of.shape().type;
  const made = signature.makes && instanceOf(product ? resolver.typeOf(product) : signature.makes);
  if (made && (!isNominal(made) || made.arguments.length || !typeParametersOf(made.of).length)) return made;
  const result = made
    ? { ...made, arguments: typeParametersOf(made.of).map(valueOf) }
    : resolver.resultOf(signature.binding);
  const given = new Map(signature.substitution);
  const isSettled = (): boolean => parametersIn(result).every((parameter) => given.has(parameter));
  for (const [index, parameter] of matchArguments(signature.parameters ?? [], call.arguments).entries()) {
    const argument = call.arguments[index];
    if (isSettled()) break;
    if (!parameter?.type || !argument) continue;
    const expected = instanceOf(resolver.typeOf(parameter.type));
    const [callback] = expected.kind === 'function' ? expected.overloads : [];
    const pattern = callback ? resolver.resultOf(callback.binding) : expected;
    if (!parametersIn(pattern).length) continue;
    const actual = resolver.typeOf(argument.value);
    if (!callback)
      unify(pattern, actual.kind === 'type' && actual.of.kind === 'variant' ? instanceOf(actual) : actual, given);
    else if (argument.value.kind === 'declared') unify(pattern, resolver.resultOf(argument.value.binding), given);
  }
  return substitute(result, given);
}

/** The type of a lambda's parameter, by the function that the lambda is passed to. */
export function expectedOf(resolver: Resolver, lambda: Binding, index: number): Type {
  const call = lambda.passedTo;
  const [signature, ...others] = (call && signaturesOf(resolver, resolver.typeOf(call.callee))) ?? [];
  if (!call || !signature?.parameters || others.length) return UNKNOWN_TYPE;
  const at = call.arguments.findIndex(({ value }) => value.kind === 'declared' && value.binding === lambda);
  const written = matchArguments(signature.parameters, call.arguments)[at]?.type;
  const expected = written && optionsOf(substitute(instanceOf(resolver.typeOf(written)), signature.substitution))[0];
  const [callback] = (expected && signaturesOf(resolver, expected)) ?? [];
  const type = callback?.parameters?.[index]?.type;
  if (!type) return UNKNOWN_TYPE;
  return substitute(instanceOf(resolver.typeOf(type)), new Map([...signature.substitution, ...callback.substitution]));
}

/** A field that a pattern takes from a value, as one variant or type. */
export function destructure(resolver: Resolver, pattern: Type, field: string, subject: () => Type): Type {
  const owner = instanceOf(pattern);
  if (!isNominal(pattern) || !isNominal(owner)) return UNKNOWN_TYPE;
  const [member] = pattern.of.shape().members?.bindings.get(field) ?? [];
  if (!member) return typeFound(lookUpMember(resolver, owner, { kind: 'member', name: field, role: 'value' }));
  const type = resolver.meaningOf(member);
  if (!parametersIn(type).length) return type;
  const value = subject();
  return substitute(type, substitutionFor(owner.of, isNominal(value) && value.of === owner.of ? value.arguments : []));
}
