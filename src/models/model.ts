import type { ZodType } from 'zod';
import { PlanproofError } from '../base/errors';
import type { Redactor } from '../base/redact';
import type { Codebase } from '../codebase/codebase';

/** Text from a plan, a repository or another model. It reaches the model redacted and fenced off as data. */
export interface ModelDocument {
  readonly label: string;
  readonly text: string;
  /** Show each line's number, so that the model can cite it. */
  readonly numbered?: boolean;
}

export interface ModelRequest<Reply> {
  /** Planproof's own words only; everything else goes in `documents`. */
  readonly instructions: string;
  readonly documents: readonly ModelDocument[];
  /** How many of the first documents other conversations get too, under the same instructions. A provider may cache those. */
  readonly sharedDocuments?: number;
  /** Planproof's words for this conversation alone. They come last, so that they spoil no cache. */
  readonly task?: string;
  /** Knows secrets that the documents do not give away. Theirs are hidden in all that the model reads in any case. */
  readonly redactor?: Redactor;
  readonly schema: ZodType<Reply>;
  /** Given where the model may read and search the workspace. */
  readonly codebase?: Codebase;
  /** How many times it may do so, where that is fewer than the back end allows. */
  readonly toolTurns?: number;
  /** What the results of one turn may hold together, where that is less than the conversation has room for. */
  readonly readingTokens?: number;
  readonly signal?: AbortSignal;
  /** Told of every call, also of those that end in a failure. */
  readonly onUsage?: (usage: Usage) => void;
}

export interface Usage {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface Model {
  /** Who really answers, for logs and reports. */
  readonly name: string;
  /** The most tokens that one conversation may hold. */
  readonly tokenBudget: number;
  /** One fresh conversation. It ends within its time limit, with a reply that fits the schema or a `ModelError`. */
  complete<Reply>(request: ModelRequest<Reply>): Promise<Reply>;
}

export type ModelFailure = 'unavailable' | 'timeout' | 'malformed';

export class ModelError extends PlanproofError {
  constructor(
    readonly failure: ModelFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(`model-${failure}`, message, options);
  }
}

/** `cli` asks for a coding agent, whatever model is chosen for other jobs. */
export type ModelMode = 'auto' | 'subagent' | 'cli';

/** `isOff`: the person chose to have no model, so a job need not tell them of it. */
export type ModelChoice =
  { readonly model: Model } | { readonly model?: undefined; readonly reason: string; readonly isOff?: true };

/** A host's models. It asks for consent to the destination before it hands one out; `forecast` says there what the job will do. */
export type ModelSource = (mode: ModelMode, signal?: AbortSignal, forecast?: string) => Promise<ModelChoice>;
