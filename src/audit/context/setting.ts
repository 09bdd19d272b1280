import type { Codebase } from '../../codebase/codebase';
import type { FileTree } from '../../codebase/file-tree';
import type { Plan } from '../../plan/plan';
import type { Past } from '../history/past';

/** What an audit starts from. */
export interface Setting {
  readonly plan: Plan;
  /** From the root; undefined for a plan that lives outside it. */
  readonly planPath: string | undefined;
  readonly codebase: Codebase;
  readonly tree: FileTree;
  readonly past: Past;
  readonly signal: AbortSignal | undefined;
  /** The dry run then applies no edit, and so finds nothing. */
  readonly skipsDryRun?: boolean;
}
