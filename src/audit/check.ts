import { groupBy } from '../base/collections';
import type { Item, Span } from '../plan/plan';
import type { Reference, ReferenceOf } from '../plan/reference';
import type { FindingCode } from './catalogue';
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
  readonly code: FindingCode;
  readonly classification: Classification;
  readonly summary: string;
  readonly message: string;
  readonly evidence: readonly Evidence[];
  /** `newText` is the plain name or path. `offeredFix` escapes it, and withholds a fix that could do harm. */
  readonly fix?: { readonly at: Span; readonly newText: string; readonly certain: boolean };
  readonly rationale?: string;
  /** Part of its target was not looked up, and the message says which. */
  readonly partial?: boolean;
  /** The finding may only mean that the plan's work is in the code already. */
  readonly explainedByWork?: boolean;
}

/** One file in `checks/`, listed in `checks/index.ts`. */
export interface Check {
  /** The words that it will search for. Those of all checks are searched in one pass. */
  readonly words?: (scene: Scene) => readonly string[] | Promise<readonly string[]>;
  readonly run: (scene: Scene) => readonly Draft[] | Promise<readonly Draft[]>;
}

/** The code of a finding that only says why something was not looked up. */
export const NOT_CHECKED = 'not-checked';

const KEPT_AT_EACH_END = 4;

/** The start of a draft about a reference. */
export function about({
  item,
  reference,
}: {
  readonly item: Item;
  readonly reference: Reference;
}): Pick<Draft, 'item' | 'at' | 'target'> {
  return { item, at: reference, target: reference.text };
}

/**
 * The first and last few references of each sort. Those between tell a check nothing more,
 * and comparing each with all would make an audit's time grow with the square of the plan.
 */
export function representatives<One extends Cited<'path'> | Cited<'symbol'>>(all: readonly One[]): readonly One[] {
  if (all.length <= 2 * KEPT_AT_EACH_END) return all;
  const sorts = groupBy(all, ({ item, reference }) =>
    [reference.text, reference.intent, reference.force, reference.mention, item.done, item.shape === 'code'].join(),
  );
  const kept = new Set(
    [...sorts.values()].flatMap((same) => [...same.slice(0, KEPT_AT_EACH_END), ...same.slice(-KEPT_AT_EACH_END)]),
  );
  return all.filter((one) => kept.has(one));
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
  subjects: readonly Subject[],
  judge: (subject: Subject) => Promise<Draft | readonly Draft[] | undefined>,
): Promise<Draft[]> {
  return (await Promise.all(subjects.map(judge))).flatMap((drafts) => drafts ?? []);
}
