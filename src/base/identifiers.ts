/** The lower-case words of a name, in any casing. */
export function wordsOfName(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

/** A name of several words, which chance is unlikely to produce. */
export function isDistinctive(name: string): boolean {
  return /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z]/.test(name);
}

/** The same for `JobQueue`, `job_queue` and `job-queue`. */
export function lettersOf(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}
