import type { Report } from '../audit/report';

/** A plan that could not be audited. */
export interface Failure {
  readonly path: string;
  readonly code: string;
  readonly message: string;
}

/** The outcome of auditing several plans in one call; also its JSON form. */
export interface Batch {
  readonly version: 1;
  readonly reports: readonly Report[];
  readonly failures: readonly Failure[];
}
