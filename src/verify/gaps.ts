/** Every kind of gap, with its few words for a lens. `docs/verify.md` has a row for each. */
export const GAPS = {
  'file-not-created': 'not created',
  'file-not-changed': 'not changed',
  'file-not-removed': 'not removed',
  'declaration-absent': 'absent',
  'declaration-not-changed': 'not changed',
  'declaration-not-removed': 'not removed',
  'test-absent': 'test absent',
  'test-skipped': 'test skipped',
  'function-unfinished': 'unfinished',
  'function-hollow': 'hollow',
  'call-absent': 'never called',
  'code-absent': 'code absent',
  'ruled-out': 'ruled out',
} as const;

export type GapCode = keyof typeof GAPS;

export const GAP_CODES = Object.keys(GAPS) as [GapCode, ...GapCode[]];
