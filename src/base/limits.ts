const MEGABYTE = 1024 * 1024;

/** Input past one of these is refused at once. `docs/limits.md` states them for users. */
export const LIMITS = {
  planBytes: 4 * MEGABYTE,
  planNesting: 40,
  sourceBytes: 4 * MEGABYTE,
  modelReplyBytes: MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.round((10 * bytes) / MEGABYTE) / 10} MB`;
}
