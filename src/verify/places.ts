import type { Place, Verification, VerifiedStep } from './report';

export function isChanged({ change }: Place): boolean {
  return ['added', 'modified', 'renamed', 'deleted'].includes(change);
}

export function placesIn({ gaps, evidence }: VerifiedStep): Place[] {
  return [...gaps, ...evidence].flatMap(({ place }) => place ?? []);
}

export function placesOf({ steps, unplanned, unplannedDeclarations, setApart }: Verification): Place[] {
  return [...steps.flatMap(placesIn), ...unplanned, ...unplannedDeclarations, ...setApart];
}
