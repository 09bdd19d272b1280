import type { Item, Span } from '../plan/plan';
import type { Reference, ReferenceOf } from '../plan/reference';
import type { Classification } from './classes';
import type { Evidence } from './report';
import type { Scene } from './scene';

/** A reference in its item. */
export interface Cited<Kind extends Reference['kind'] = Reference['kind']> {
  readonly item: Item;
  readonly reference: ReferenceOf<Kind>;
}

/** A finding as a check states it; the audit adds positions, excerpts and waivers. */
export interface Draft {
  readonly item: Item;
  readonly at: Span;
  readonly target: string;
  readonly code: string;
  readonly classification: Classification;
  readonly summary: string;
  readonly message: string;
  readonly evidence: readonly Evidence[];
  readonly fix?: { readonly at: Span; readonly newText: string; readonly certain: boolean };
  readonly rationale?: string;
  /** The finding may only mean that the plan's work is in the code already. */
  readonly explainedByWork?: boolean;
}

/** One file in `checks/`, listed in `checks/index.ts`. */
export interface Check {
  /** The words that it will search for. Those of all checks are searched in one pass. */
  readonly words?: (scene: Scene) => readonly string[] | Promise<readonly string[]>;
  readonly run: (scene: Scene) => readonly Draft[] | Promise<readonly Draft[]>;
}

/** The start of a draft about a reference. */
export function about({ item, reference }: { readonly item: Item; readonly reference: Reference }): Pick<Draft, 'item' | 'at' | 'target'> {
  return { item, at: reference, target: reference.text };
}

export function inCode(file: string, line = 1): Evidence {
  return { kind: 'code', file, line };
}

export function inPlan(item: Item): Evidence {
  return { kind: 'plan', line: item.line, text: item.text };
}

export function searched(text: string): Evidence {
  return { kind: 'search', text };
}

/** Runs a check's judgement over all its subjects together, so that their look-ups share processes. */
export async function judgeEach<Subject>(
  subjects: readonly Subject[], judge: (subject: Subject) => Promise<Draft | readonly Draft[] | undefined>,
): Promise<Draft[]> {
  return (await Promise.all(subjects.map(judge))).flatMap((drafts) => drafts ?? []);
}
