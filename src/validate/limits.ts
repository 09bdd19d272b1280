/** Input past one of these blocks at once. `docs/validate.md` states them for users. */
export const VALIDATE_LIMITS = {
  contextFiles: 20,
  requestFiles: 100,
  requirements: 500,
  steps: 2000,
  claims: 200,
} as const;
