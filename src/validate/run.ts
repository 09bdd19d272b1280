import type { auditPlan } from '../audit/audit';
import type { Asker } from '../base/ask';
import type { RunOptions } from '../base/run';
import type { Codebase } from '../codebase/codebase';
import type { ModelSource } from '../models/model';
import type { Answers } from './answers';
import type { Verdicts } from './audit/verdicts';
import type { Validation } from './result';

/** Paths are absolute, or relative to the working directory. */
export interface ValidateInput {
  readonly plan: string;
  /** An editor's unsaved text, in place of the file's. */
  readonly planText?: string;
  /** The request's words, or the path of a workspace file that holds them. */
  readonly request?: string;
  /** A file, or a folder of specs. */
  readonly requestFile?: string;
  /** Take the plan's User Prompts as the request. */
  readonly userPrompts?: boolean;
  readonly context?: readonly string[];
  readonly snapshot?: string;
  readonly output?: string;
  readonly overwrite?: boolean;
  /** The `digests` of an earlier run, whose files may be overwritten while they are unedited. */
  readonly replaceable?: readonly string[];
  /** By a question's key (`R3-1fa40c2e`), its key without the digest, or its letter for every question of that topic. */
  readonly answers?: Answers;
  /** Answers of earlier runs, by their whole keys. Each counts while its question is the same. */
  readonly kept?: Answers;
  /** Take each proposed answer that `answers` does not change. */
  readonly confirm?: boolean;
  /** What the auditors of an earlier run found. It stands in for them, and so for the model, while the texts are the same. */
  readonly judgement?: Judgement;
}

/** What a host calls its inputs, for the message that says how to get past a closed gate. */
export interface Hints {
  readonly overwrite: string;
  readonly request: (beside: readonly string[], hasPrompts: boolean) => string;
}

export type ReadText = (path: string) => Promise<string | undefined>;

export interface ValidateHost extends RunOptions {
  readonly codebase: Codebase;
  readonly asker: Asker;
  readonly models?: ModelSource;
  /** For a host that runs audits off its own thread. */
  readonly audit?: typeof auditPlan;
  /** Reads a request or a context file, for a host that has unsaved text. Undefined where there is no such file. */
  readonly readText?: ReadText;
  readonly hints: Hints;
  /** Who gives the answers, to open a sentence of the report. */
  readonly answerer?: string;
  /** The validation so far, each time it moves on. */
  readonly onChange?: (validation: Validation) => void;
  readonly onJudged?: (judgement: Judgement) => void;
}

/** What the stages of one validation share. */
export interface Run {
  readonly input: ValidateInput;
  readonly host: ValidateHost;
  readonly current: () => Validation;
  readonly update: (change: Partial<Validation>) => void;
  readonly note: (text: string) => void;
  /** A path as reports show it: from the workspace's root, or its name alone where it lies outside. */
  readonly nameOf: (path: string) => string;
}

/** What the auditors found, before any answer. */
export interface Judgement {
  /** Of the plan, the request and the context. */
  readonly digest: string;
  readonly verdicts: Partial<Verdicts>;
  readonly result: Pick<Validation, 'model' | 'claims' | 'notes'>;
}
