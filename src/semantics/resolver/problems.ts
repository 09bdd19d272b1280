/** Words what is wrong with one use, as a compiler would. */
import { unique } from '../../base/collections';
import type { Span } from '../../base/text-edit';
import { plural } from '../../base/words';
import type { Definition, Problem } from '../semantics';
import { mismatchOf, type Signature, signaturesOf } from './calls';
import { argumentMisfit, flowMisfit, misfitOf, partsOf } from './fit';
import {
  type Binding,
  type CallTerm,
  type Cases,
  type Claim,
  type Conformance,
  type Demand,
  type Flow,
  type InjectedTerm,
  lastNameOf,
  type MemberTerm,
  type ModuleTerm,
  type NameTerm,
  type RecordTerm,
  type Term,
  type Unpacking,
  type Use,
} from './forms';
import { allMembers, walkMembers } from './hierarchy';
import { lackingIn, requiredOf } from './implementers';
import { originsOf } from './infer';
import { isFound, type Resolver } from './language';
import { namesInScope } from './names';
import { isLibrary, mayHide } from './scopes';
import { definitionOf, instanceOf, isNominal, type Module, type Nominal, type Type } from './types';

type Fault = Omit<Problem, 'file'>;

export function problemsOf(resolver: Resolver, use: Use): Fault[] {
  switch (use.kind) {
    case 'name':
      return ofName(resolver, use);
    case 'member':
      return ofMember(resolver, use);
    case 'module':
      return ofModule(resolver, use, resolver.modules.resolve(use));
    case 'call':
      return ofCall(resolver, use);
    case 'record':
      return ofRecord(resolver, use);
    case 'injected':
      return ofInjected(resolver, use);
    case 'conformance':
      return ofConformance(resolver, use);
    case 'flow':
      return ofFlow(resolver, use);
    case 'demand':
      return ofDemand(resolver, use);
    case 'unpacking':
      return ofUnpacking(resolver, use);
    case 'cases':
      return ofCases(resolver, use);
    case 'claim':
      return ofClaim(resolver, use);
    case 'refusal':
      return [
        {
          kind: use.problem,
          ...at(use, use.name),
          detail: use.detail,
          definition: use.within && definitionOf(use.within),
        },
      ];
  }
}

/** The project's declaration that a use names. Locals and parameters are none. */
export function definitionFor(resolver: Resolver, use: Use): Definition | undefined {
  if (use.kind !== 'name' && use.kind !== 'member' && use.kind !== 'injected') return undefined;
  const [origin] = originsOf(resolver, use).filter(
    (binding) => binding.kind !== 'variable' && binding.kind !== 'type-parameter' && !isLibrary(resolver, binding),
  );
  return origin && definitionOf(origin);
}

function at({ start, end }: Span, name: string): Span & { name: string } {
  return { start, end, name };
}

function ofName(resolver: Resolver, term: NameTerm): Fault[] {
  const lookup = resolver.lookUp(term);
  const place = at(term, term.name);
  if (lookup.status === 'absent')
    return [{ kind: 'unknown-name', ...place, names: namesInScope(resolver, term.scope) }];
  if (lookup.status === 'unimported') {
    const type = lookup.type();
    const definition = type.kind === 'module' ? type.module.definition : definitionFor(resolver, term);
    return [{ kind: 'missing-import', ...place, definition }];
  }
  const isHead =
    (term.isImport || resolver.language.mayBeOutside?.(term)) && lookup.status === 'found' && !lookup.bindings.length;
  return isHead ? ofModule(resolver, { ...term, kind: 'module', specifier: term.name }, lookup.type()) : [];
}

function ofModule(resolver: Resolver, term: ModuleTerm, type: Type | undefined): Fault[] {
  const place = at(term, term.specifier);
  if (!type) return [{ kind: 'unknown-module', ...place }];
  const isOutside = type.kind === 'external' && !resolver.language.library.isStandard(term.specifier);
  return isOutside ? [{ kind: 'external-module', ...place }] : [];
}

function ofMember(resolver: Resolver, term: MemberTerm): Fault[] {
  const lookup = resolver.lookUp(term);
  const place = at(term, term.name);
  const isMissing = (binding: Binding): boolean =>
    binding.kind === 'module' && resolver.modules.isMissing?.(binding) === true;
  if (term.isImport && isFound(lookup) && lookup.bindings.some(isMissing))
    return [{ kind: 'unknown-module', ...place }];
  const outside = isFound(lookup) && !lookup.bindings.length && outsideOwnerOf(resolver, term);
  if (outside) return [{ kind: 'unresolved-member', ...place, owner: outside }];
  if (lookup.status === 'unknown') return term.isImport ? [] : [{ kind: 'unresolved-member', ...place }];
  if ((lookup.status !== 'absent' && lookup.status !== 'open') || !lookup.owner) return [];
  if ('of' in lookup.owner && lookup.owner.kind === 'instance' && resolver.modules.isOfDouble?.(term))
    return [{ kind: 'unresolved-member', ...place }];
  const about = { ...place, ...describe(resolver, lookup.owner) };
  if (lookup.status === 'open' || mayBeLocal(resolver, term)) return [{ kind: 'unresolved-member', ...about }];
  // A type that has no name goes by that of its field or variable.
  const owner = about.owner ?? lastNameOf(term.object)?.name;
  if (!term.isImport || 'of' in lookup.owner) return [{ kind: 'unknown-member', ...about, owner }];
  const isModule = /^[a-z]/.test(term.name) && term.scope.file.text.startsWith('::', term.end);
  return [{ kind: isModule ? 'unknown-module' : 'not-exported', ...about }];
}

/** The class from a dependency that a method is called on, where the project cannot have added the method. */
function outsideOwnerOf(resolver: Resolver, { object, role }: MemberTerm): string | undefined {
  if (!resolver.language.hasFixedClasses || role !== 'call') return undefined;
  const type = resolver.typeOf(object);
  const name =
    type.kind === 'external' ? type.path.at(-1) : isNominal(type) && isLibrary(resolver, type.of) && type.of.name;
  return name && /^[A-Z][a-z]/.test(name) ? name : undefined;
}

/** `store` in `store.Save()` may be a package that lacks its import, or a variable of the code around a fragment. */
function mayBeLocal(resolver: Resolver, { object, role, isPath }: MemberTerm): boolean {
  if (object.kind !== 'name' || role === 'type' || isPath || /^[A-Z]/.test(object.name)) return false;
  const showsPackage = (use: Use): boolean =>
    use.kind === 'member' &&
    use.object.kind === 'name' &&
    use.object.name === object.name &&
    isFound(resolver.lookUp(use)) &&
    resolver.lookUp(use.object).status === 'unimported';
  return resolver.lookUp(object).status === 'unimported' && !object.scope.file.uses.some(showsPackage);
}

function describe(resolver: Resolver, owner: Nominal | Module): Pick<Fault, 'owner' | 'definition' | 'names'> {
  if (!('of' in owner)) return { owner: owner.name, definition: owner.definition, names: unique(owner.names()) };
  const { hits } = walkMembers(resolver, owner, undefined, true);
  const names = unique(
    hits
      .filter(({ binding }) => !isLibrary(resolver, binding) || !binding.name.startsWith('_'))
      .map(({ binding }) => binding.name),
  );
  return {
    owner: owner.of.name || undefined,
    definition: isLibrary(resolver, owner.of) ? undefined : definitionOf(owner.of),
    names,
  };
}

function ofInjected(resolver: Resolver, term: InjectedTerm): Fault[] {
  const lookup = resolver.lookUp(term);
  return lookup.status === 'absent' ? [{ kind: 'unknown-fixture', ...at(term, term.name), names: lookup.names }] : [];
}

/** Where to report on a call or a literal: at the name of its function or type, where that is written. */
function placeOf(head: Term, whole: Span, otherwise: string): Span & { name: string } {
  const name = lastNameOf(head.kind === 'either' ? (head.options[0] ?? head) : head);
  return name?.end ? at(name, name.name) : at({ start: whole.start, end: whole.start + 1 }, otherwise);
}

function ofCall(resolver: Resolver, call: CallTerm): Fault[] {
  const signatures = signaturesOf(resolver, resolver.typeOf(call.callee)) ?? [];
  const [signature] = signatures;
  const isLoose = (binding: Binding): boolean =>
    isLibrary(resolver, binding) && !resolver.language.library.exact?.has(binding.scope.container?.name ?? '');
  if (!signature || signatures.some(({ binding }) => isLoose(binding))) return [];
  const misfit = (one: Signature): { kind: 'wrong-type'; detail: string } | undefined => {
    const detail = argumentMisfit(resolver, one, call);
    return detail ? { kind: 'wrong-type', detail } : undefined;
  };
  const mismatches = signatures.map((one) => mismatchOf(resolver, one, call) ?? misfit(one));
  const [mismatch] = mismatches;
  if (!mismatch || mismatches.includes(undefined)) return [];
  if (
    resolver.modules.mayOverload?.(
      call,
      signatures.map(({ binding }) => binding),
    )
  )
    return [];
  const place = placeOf(call.callee, call, signature.binding.name);
  const definition = isLibrary(resolver, signature.binding)
    ? undefined
    : (!signature.binding.name && definitionOfCallee(resolver, call)) || definitionOf(signature.binding);
  if (mismatch.kind !== 'unknown-argument') return [{ ...mismatch, ...place, definition }];
  const names = signature.parameters
    ?.filter(({ rest, only }) => !rest && only !== 'positional')
    .map(({ name }) => name);
  return mismatch.keywords.map((keyword) => ({
    ...{ kind: 'unknown-argument', ...at(keyword, keyword.text) },
    ...{ owner: place.name, definition, names },
  }));
}

/** For a field or variable that holds a function. */
function definitionOfCallee(resolver: Resolver, call: CallTerm): Definition | undefined {
  return originsOf(resolver, call.callee).map(definitionOf)[0];
}

function ofFlow(resolver: Resolver, flow: Flow): Fault[] {
  const detail = flowMisfit(resolver, flow);
  if (!detail) return [];
  const { target } = flow;
  const origin = target.kind === 'declared' ? target.binding : originsOf(resolver, target)[0];
  return [{ kind: 'wrong-type', ...at(flow, flow.name), detail, definition: origin && definitionOf(origin) }];
}

function ofDemand(resolver: Resolver, demand: Demand): Fault[] {
  const { name, value, trait } = demand;
  const owner = resolver.language.lacking?.(resolver, resolver.typeOf(value), trait)?.name;
  const detail = `needs ${trait}, which ${owner} neither derives nor implements`;
  return owner ? [{ kind: 'refused', ...at(demand, name), owner, names: [trait], detail }] : [];
}

function ofUnpacking(resolver: Resolver, { call, count }: Unpacking): Fault[] {
  const [signature, another] = signaturesOf(resolver, resolver.typeOf(call.callee)) ?? [];
  if (!signature?.parameters || another || isLibrary(resolver, signature.binding)) return [];
  const { binding } = signature;
  const results = partsOf(binding.shape().type).length;
  if (results === count) return [];
  const detail = `returns ${plural(results, 'value')}, and is assigned to ${count}`;
  const definition = binding.name ? definitionOf(binding) : definitionOfCallee(resolver, call);
  return [{ kind: 'wrong-type', ...placeOf(call.callee, call, binding.name), detail, definition }];
}

function ofCases(resolver: Resolver, { variants }: Cases): Fault[] {
  const origins = variants.map((variant) => originsOf(resolver, variant)[0]);
  const [first] = variants;
  const type = origins.every((origin) => origin?.kind === 'variant') ? origins[0]?.scope.container : undefined;
  if (!first || !type || isLibrary(resolver, type)) return [];
  const names = type.children
    .filter(
      (one) => one.kind === 'variant' && !one.shape().isOptional && !variants.some(({ name }) => name === one.name),
    )
    .map(({ name }) => name);
  const place = { ...placeOf(first.object, first, type.name), name: type.name };
  return names.length ? [{ kind: 'missing-case', ...place, names, definition: definitionOf(type) }] : [];
}

function ofClaim(resolver: Resolver, claim: Claim): Fault[] {
  const { kind, name, nameAt, scope } = claim.binding;
  const [rival] =
    kind === 'import'
      ? (scope.bindings.get(name) ?? []).filter((other) => other.kind === kind && other.nameAt < nameAt)
      : (resolver.modules.rivalsOf?.(claim.binding) ?? []);
  if (!rival) return [];
  const detail = kind === 'import' ? 'is imported already' : `is also declared in ${rival.scope.file.path}`;
  return [
    { kind: 'redeclared', ...at(claim, name), owner: claim.binding.owner, detail, definition: definitionOf(rival) },
  ];
}

function ofRecord(resolver: Resolver, record: RecordTerm): Fault[] {
  const type = resolver.typeOf(record.type);
  if (!isNominal(type) || isLibrary(resolver, type.of)) return [];
  const { isRecord, members } = type.of.shape();
  const hasError = type.of.scope.file.errors.some(({ start, end }) => start <= type.of.end && type.of.start <= end);
  if (!isRecord || !members || hasError) return [];
  const inherited = resolver.language.membersInScope === 'methods' ? allMembers(resolver, type) : undefined;
  const fields = (inherited?.members ?? [...members.bindings.values()].flat()).filter(
    (member) => member.kind !== 'function' || member.shape().isProperty,
  );
  const names = unique(fields.map(({ name }) => name));
  const place = placeOf(record.type, record, type.of.name);
  const about = { owner: type.of.name || undefined, definition: definitionOf(type.of) };
  const written = record.fields.flatMap(({ name }) => name ?? []);
  const unknown = written
    .filter(({ text }) => !names.includes(text) && !mayHide(members, text) && !inherited?.isOpen)
    .map((name): Fault => ({ kind: 'unknown-field', ...at(name, name.text), ...about, names }));
  const lacking = fields.filter(
    (field) => !field.shape().isOptional && !written.some(({ text }) => text === field.name),
  );
  const misfits = record.fields.flatMap(({ name, value }): Fault[] => {
    const field = name && resolver.language.sortOf && fields.find((one) => one.name === name.text);
    const misfit = field && misfitOf(resolver, value, resolver.meaningOf(field));
    if (!misfit) return [];
    const detail = `is of type ${misfit.wanted}, and is given ${misfit.given}`;
    return [{ kind: 'wrong-type', ...at(name, name.text), detail, definition: definitionOf(field) }];
  });
  // As many wrong names as lacking fields are the same mistakes.
  if (!record.isComplete || lacking.length <= unknown.length) return [...unknown, ...misfits];
  return [
    ...unknown,
    ...misfits,
    { kind: 'missing-field', ...place, ...about, names: unique(lacking.map(({ name }) => name)) },
  ];
}

function ofConformance(resolver: Resolver, use: Conformance): Fault[] {
  const base = instanceOf(resolver.typeOf(use.required));
  if (!isNominal(base) || isLibrary(resolver, base.of) || base.of.kind !== 'type') return [];
  if (resolver.language.isStructural && !base.of.shape().isAbstract) return [];
  const subject = instanceOf(resolver.typeOf(use.subject));
  const block = use.within?.shape().members;
  const own = base.of.shape().members;
  const about = { owner: isNominal(subject) ? subject.of.name : use.within?.name, definition: definitionOf(base.of) };
  const unimplemented = (lacking: readonly { name: string }[]): Fault[] =>
    lacking.length
      ? [{ kind: 'unimplemented', ...at(use, base.of.name), ...about, names: unique(lacking.map(({ name }) => name)) }]
      : [];
  if (!block) {
    if (!isNominal(subject) || isLibrary(resolver, subject.of)) return [];
    return unimplemented(lackingIn(resolver, subject, requiredOf(resolver, base.of)));
  }
  if (!own || block.isOpen || own.isOpen || use.within?.scope.file.errors.length) return [];
  const names = [...own.bindings.keys()];
  const surplus = [...block.bindings.values()]
    .flat()
    .filter(({ name }) => !own.bindings.has(name) && !mayHide(own, name));
  return [
    ...unimplemented(
      [...own.bindings.values()].flat().filter((one) => one.shape().isAbstract && !block.bindings.has(one.name)),
    ),
    ...surplus.map(({ name, nameAt }): Fault => ({
      ...{ kind: 'unknown-member', name, start: nameAt, end: nameAt + name.length },
      ...{ owner: base.of.name, definition: about.definition, names },
    })),
  ];
}
