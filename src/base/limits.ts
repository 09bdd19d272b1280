const MEGABYTE = 1024 * 1024;

/** Input past one of these is refused at once, or reads "not checked". `docs/limits.md` states them for users. */
export const LIMITS = {
  planBytes: 4 * MEGABYTE,
  planNesting: 40,
  /** Each hunk of a diff counts as a block. */
  planBlocks: 2000,
  blockCharacters: 100_000,
  /** In a block. Names become parts of patterns, which have a greatest size. */
  wordCharacters: 5000,
  /** For applying all of a plan's edits in memory. */
  applySeconds: 20,
  changedFiles: 3000,
  /** That name one table. */
  schemaFiles: 500,
  tableCharacters: 50_000,
  sourceBytes: 4 * MEGABYTE,
  modelReplyBytes: MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.round((10 * bytes) / MEGABYTE) / 10} MB`;
}
