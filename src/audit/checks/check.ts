import type { Span } from '../../base/text-edit';
import type { Item } from '../../plan/item';
import type { Reference } from '../../plan/reference';
import type { FindingCode } from '../catalogue';
import type { Classification } from '../classes';
import type { Context } from '../context/context';
import type { Evidence } from '../report';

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
  readonly words?: (context: Context) => readonly string[] | Promise<readonly string[]>;
  readonly run: (context: Context) => readonly Draft[] | Promise<readonly Draft[]>;
}

/** The code of a finding that only says why something was not looked up. */
export const NOT_CHECKED = 'not-checked';

export function notChecked(place: Pick<Draft, 'item' | 'at' | 'target'>, message: string): Draft {
  return { ...place, code: NOT_CHECKED, classification: 'correct', summary: 'not checked', message, evidence: [] };
}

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
