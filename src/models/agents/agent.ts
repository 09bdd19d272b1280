import type { Usage } from '../model';
import type { JsonSchema } from '../prompt';

export interface Output {
  readonly stdout: string;
  /** Why it failed, where it did. */
  readonly failure?: string;
}

export interface AgentJob {
  /** The program, with links resolved. */
  readonly realPath: string;
  /** An empty folder of its own, outside the copy. */
  readonly scratch: string;
  readonly prompt: string;
  readonly schema: JsonSchema;
  /** Runs the program in the redacted copy. */
  run(args: readonly string[], input?: string): Promise<Output>;
}

export interface AgentAnswer {
  readonly text?: string;
  readonly failure?: string;
  readonly usage?: Omit<Usage, 'calls'>;
}

/** Has a coding agent answer once, able to read its working folder and nothing else. */
export type Agent = (job: AgentJob) => Promise<AgentAnswer>;
