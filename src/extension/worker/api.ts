import type { AuditOptions } from '../../audit/audit';
import type { Report } from '../../audit/report';
import type { LiveCodebase } from '../../codebase/codebase';
import type { ProvidedSymbol } from '../../codebase/source';
import type { Drawn } from '../../map/draw-plan';
import type { Results } from '../../map/map-plan';
import type { PlanInput } from '../../plan/input';
import type { Verification } from '../../verify/report';

/** Paths are relative to the root. */
export type Change =
  | { readonly kind: 'buffer'; readonly path: string; readonly text: string | undefined }
  | { readonly kind: 'contents'; readonly paths: readonly string[] }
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
  else codebase.reset();
}
