import type { AuditOptions } from '../../audit/audit';
import { VERDICT_PAGE } from '../../audit/page-path';
import type { Report } from '../../audit/report';
import type { LiveCodebase } from '../../codebase/codebase';
import { isOwnRecord } from '../../codebase/derived';
import { folderOf, nameOf } from '../../codebase/file-tree';
import type { ProvidedSymbol } from '../../codebase/source';
import type { Drawn } from '../../map/draw-plan';
import type { Results } from '../../map/map-plan';
import type { PlanInput } from '../../plan/input';
import { SPAR_FILES } from '../../review/terms';
import type { Verification } from '../../verify/report';

const RECORD_FOLDERS = new Set([folderOf(VERDICT_PAGE), folderOf(SPAR_FILES.session), '.agents', '.agents/sessions']);

/** Paths are relative to the root. */
export type Change =
  | { readonly kind: 'buffer'; readonly path: string; readonly text: string | undefined }
  /** Files were written, or with `moves`, files or folders came or went as well. */
  | { readonly kind: 'contents' | 'moves'; readonly paths: readonly string[] }
  /** Git moved, so anything may differ. */
  | { readonly kind: 'listing' };

/** An error loses its class and code between threads, so a failure travels as data. */
export type Outcome<Result> =
  { readonly report: Result } | { readonly report?: undefined; readonly code?: string; readonly message: string };

export interface WorkerApi {
  audit(
    id: number,
    root: string,
    input: PlanInput,
    options: Pick<AuditOptions, 'ignoreWaivers' | 'lookUpsOnly'>,
  ): Promise<Outcome<Report>>;
  verify(id: number, root: string, input: PlanInput, since: string | undefined): Promise<Outcome<Verification>>;
  map(id: number, input: PlanInput, results: Results): Promise<Outcome<Drawn>>;
  cancel(id: number): void;
  change(root: string, change: Change): void;
  forget(root: string): void;
}

export interface EditorApi {
  symbols(root: string, path: string): Promise<readonly ProvidedSymbol[]>;
  progress(id: number, message: string): void;
}

export function applyChange(codebase: LiveCodebase, change: Change): void {
  if (change.kind === 'buffer') codebase.setBuffer(change.path, change.text);
  else if (change.kind === 'contents') codebase.filesChanged(change.paths);
  else if (change.kind === 'moves') codebase.filesMoved(change.paths);
  else codebase.reset();
}

/**
 * Whether a change can alter what is known of a plan, apart from its own text. Each job writes records, and an audit
 * after each would cost more than the job. So a record counts only where the plan names it, or it holds the approvals.
 */
export function concerns(change: Change, plan: { readonly path: string | undefined; readonly text: string }): boolean {
  if (change.kind === 'listing') return true;
  const isUnnamedRecord = (path: string): boolean =>
    (isOwnRecord(path) || RECORD_FOLDERS.has(path)) && path !== SPAR_FILES.session && !plan.text.includes(nameOf(path));
  const paths = change.kind === 'buffer' ? [change.path] : change.paths;
  // A new folder counts by itself, since a watcher can miss the files that were written into it at once.
  return paths.some((path) => path !== plan.path && !isUnnamedRecord(path));
}
