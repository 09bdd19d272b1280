import { groupBy } from '../../base/collections';
import { shorten } from '../../base/words';
import type { DroppedStep } from '../read/dropped';
import { familyOf } from '../read/ids';
import type { TracedStep } from '../read/steps';
import { shareOf, termsOf } from '../read/terms';
import type { Requirement, Trace } from '../result';
import { type Brief, cites, termsOfStep } from './brief';
import { linesOf, traceProse, type Verdict } from './trace-prose';

const VERBATIM = 0.85;

/** Each requirement to its steps. Only ids and named files can prove a gap; what words cannot settle stays open. */
export function traceRequirements(brief: Brief): Trace[] {
  const { requirements, snapshot } = brief;
  const byConvention = conventionalFamilies(requirements, snapshot.steps);
  return requirements.map((requirement) => {
    const citing = snapshot.steps.filter((step) => cites(step, requirement));
    const verdict = ((): Verdict => {
      if (citing.length)
        return { coverage: 'covered', basis: 'id', steps: linesOf(citing), note: `Cited as ${requirement.id}.` };
      const dropped = brief.dropped.find((step) => cites(step, requirement));
      if (dropped || (requirement.id && byConvention.has(familyOf(requirement.id))))
        return traceUncited(requirement, brief, dropped);
      return traceProse(requirement, brief);
    })();
    return { ...requirement, ...verdict };
  });
}

/**
 * The kinds of id that a plan cites as a rule, so that one left out is missing. Kiro's trailers and Spec Kit's story labels
 * are such rules; `FR-003` is one only where most steps cite their requirements, since many plans name just a few in passing.
 */
function conventionalFamilies(requirements: readonly Requirement[], steps: readonly TracedStep[]): Set<string> {
  const families = groupBy(
    requirements.filter(({ id }) => id),
    ({ id = '' }) => familyOf(id),
  );
  return new Set(
    [...families]
      .filter(([family, members]) => {
        const citing = steps.filter((step) => members.some((member) => cites({ cites: step.ownCites }, member)));
        const cited = members.filter((member) => citing.some((step) => cites(step, member)));
        if (family === 'US') return citing.some((step) => step.labelled);
        return family
          ? 2 * citing.length > steps.length && 2 * cited.length >= members.length
          : 3 * citing.length >= steps.length && citing.length > 0;
      })
      .map(([family]) => family),
  );
}

/** A gap, unless its citation seems forgotten: a step says nearly the same. */
function traceUncited(requirement: Requirement, { snapshot }: Brief, dropped: DroppedStep | undefined): Verdict {
  const [wanted, code] = [termsOf(requirement.text), requirement.text.match(/`[^`]+`/g) ?? []];
  const readsLike = (step: TracedStep): boolean =>
    (wanted.size > 3 && shareOf(wanted, termsOfStep(step)) >= VERBATIM) ||
    (code.length > 1 && code.every((span) => step.title.includes(span)));
  const alike = dropped || familyOf(requirement.id ?? '') === 'US' ? [] : snapshot.steps.filter(readsLike);
  if (alike.length)
    return {
      coverage: 'open',
      basis: 'terms',
      steps: linesOf(alike),
      note: `No step cites ${requirement.id}, but one reads like it.`,
    };
  const note = dropped
    ? `No step cites ${requirement.id} now that "${shorten(dropped.title, 60)}" is gone; it was there in commit ${dropped.commit}.`
    : `The plan's steps cite requirements by id, and none cites ${requirement.id}. Add a step, or cite it where one does the work.`;
  return { coverage: 'gap', basis: 'id', steps: [], note };
}
