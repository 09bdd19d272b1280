export type Trait = 'scope' | 'risk' | 'detail' | 'autonomy' | 'architecture';

/** One-way: the outcome is hard to undo. */
export type Door = 'one-way' | 'two-way';

/** A kind of question, the same at every asking. Each job lists its kinds in its `questions.ts`. */
export interface QuestionKind {
  /** `<job>.<name>`, stable: preferences are stored under it. */
  readonly id: string;
  readonly summary: string;
  /** False for final approval, overwriting a person's file, consent to a model, and what never has a recommended answer: no preference silences those. */
  readonly tunable: boolean;
}

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  readonly description?: string;
  /** What picking this suggests about the person, each trait from 0 to 1. */
  readonly suggests?: Partial<Readonly<Record<Trait, number>>>;
}

export interface Question<Value extends string = string> {
  readonly kind: QuestionKind;
  readonly prompt: string;
  /** What the person needs in view to answer: a diff, a list of open issues. Plain text. */
  readonly detail?: string;
  readonly choices: readonly Choice<Value>[];
  /** The person may type an answer of their own; `Value` is then `string`. */
  readonly freeText?: boolean;
  readonly recommended?: Value;
  readonly door: Door;
  /** How to answer without a terminal, such as `--yes`. */
  readonly flag: string;
}

/** Every question of every job goes through this. */
export interface Asker {
  /** Undefined where the person dismissed it. Fails with the code `needs-answer` where nobody can be asked. */
  ask<Value extends string>(question: Question<Value>, signal?: AbortSignal): Promise<Value | undefined>;
}
