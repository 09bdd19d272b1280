import { ts } from 'ts-morph';
import { originOf, type Program } from '../project/program';
import { alternativesOf, isOpen, isOpenUnion, isUnknown } from './open-types';

const PRIMITIVES = [
  ts.TypeFlags.StringLike,
  ts.TypeFlags.NumberLike,
  ts.TypeFlags.BooleanLike,
  ts.TypeFlags.BigIntLike,
  ts.TypeFlags.ESSymbolLike,
];

/**
 * Whether a value of type `given` cannot be a `wanted` under any settings. Assignability would also hold `null`, variance
 * and what an unknown type left out against it.
 */
export function cannotFit(program: Program, given: ts.Type, wanted: ts.Type): boolean {
  const [sources, targets] = [alternativesOf(given), alternativesOf(wanted)];
  if (!sources.length || !targets.length || isOpenUnion(program, wanted)) return false;
  return sources.every((source) => targets.every((target) => differ(program, source, target)));
}

function differ(program: Program, source: ts.Type, target: ts.Type): boolean {
  const { checker } = program;
  if (source === target || isUnknown(source) || isUnknown(target) || source.flags & ts.TypeFlags.Instantiable)
    return false;
  if (target.flags & ts.TypeFlags.Instantiable) {
    const constraint = target.isTypeParameter() ? checker.getBaseConstraintOfType(target) : undefined;
    return constraint !== undefined && constraint !== target && cannotFit(program, source, constraint);
  }
  const [from, to] = [primitiveOf(source), primitiveOf(target)];
  if (from && to) return from !== to || (source.isLiteral() && target.isLiteral() && source.value !== target.value);
  if (to) return !isOpen(program, source) && checker.getPropertiesOfType(source).length > 0;
  if (checker.isArrayType(source) && checker.isArrayType(target)) {
    const [element, wanted] = [source.getNumberIndexType(), target.getNumberIndexType()];
    return (
      element !== undefined &&
      wanted !== undefined &&
      !checker.isArrayType(element) &&
      cannotFit(program, element, wanted)
    );
  }
  if (isOpen(program, source) || source.getCallSignatures().length) return false;
  if (target.getCallSignatures().length) return true;
  const apparent = checker.getApparentType(source);
  return requiredOf(program, target).some(({ name }) => !checker.getPropertyOfType(apparent, name));
}

/** A branded string is a string. */
export function primitiveOf(type: ts.Type): ts.TypeFlags | undefined {
  const parts = type.isIntersection() ? type.types : [type];
  return PRIMITIVES.find((flags) => parts.some((part) => part.flags & flags));
}

/** The members that a value must have, and that code can name. */
export function requiredOf({ checker }: Program, type: ts.Type): ts.Symbol[] {
  return checker.getPropertiesOfType(type).filter((member) => {
    if (member.flags & ts.SymbolFlags.Optional || /^(?:__[@#]|#)/.test(member.name)) return false;
    // `Pick` of an unknown type makes each key a required one of unknown type.
    if (!member.declarations?.length) return !isUnknown(checker.getTypeOfSymbol(member));
    // A schema library works out what is optional from types that may not have been read.
    return (
      !member.declarations.some((one) => originOf(one) === 'project' && ts.isPropertyAssignment(one)) ||
      !isUnknown(checker.getTypeOfSymbol(member))
    );
  });
}
