import type { Report } from '../../audit/report';
import { cached } from '../../base/collections';
import { CUES } from '../../plan/lexicon/statements';
import type { DroppedStep } from '../read/dropped';
import { familyOf, takesIn } from '../read/ids';
import type { Demand, Source } from '../read/requirements';
import type { Snapshot } from '../read/snapshot';
import type { TracedStep } from '../read/steps';
import { differInLanguage } from '../read/language';
import { sentencesOf, termsOf } from '../read/terms';
import type { Claim, Requirement } from '../result';

/** What each auditor is given. */
export interface Brief {
  readonly snapshot: Snapshot;
  readonly dropped: readonly DroppedStep[];
  /** The request and the baseline context. */
  readonly sources: readonly Source[];
  readonly requirements: readonly Demand[];
  readonly claims: readonly Claim[];
  /** The audit of the snapshot. It runs once, when it is first needed. */
  readonly audit: () => Promise<Report>;
}

const stepTerms = new WeakMap<TracedStep, Map<string, string>>();

const translated = new WeakMap<Brief, boolean>();

/** The plan is in another language than the request, so a lack of shared words says nothing. */
export function isTranslated(brief: Brief): boolean {
  const textOf = (parts: readonly { text: string }[]): string => parts.map(({ text }) => text).join('\n');
  return cached(translated, brief, () => differInLanguage(textOf(brief.requirements), textOf(brief.snapshot.steps)));
}

export function rulesOut(sentence: string): boolean {
  return CUES.ruledOut.test(sentence) || CUES.putOff.test(sentence);
}

/** The terms of what a step does, without those of what it assumes or says it will not do. */
export function termsOfStep(step: TracedStep): Map<string, string> {
  return cached(stepTerms, step, () =>
    termsOf(
      [
        ...sentencesOf(step.text).filter((sentence) => !rulesOut(sentence) && !CUES.assumption.test(sentence)),
        step.code,
      ].join('\n'),
    ),
  );
}

export function linesOf(steps: readonly TracedStep[]): number[] {
  return steps.map((step) => step.line).sort((a, b) => a - b);
}

export function cites(step: Pick<TracedStep, 'cites'>, { id }: Requirement): boolean {
  return id !== undefined && step.cites.some((cited) => familyOf(cited) === familyOf(id) && takesIn(cited, id));
}
