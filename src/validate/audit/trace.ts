import { groupBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { familyOf } from '../read/ids';
import type { Demand } from '../read/requirements';
import type { TracedStep } from '../read/steps';
import { sharedCount, shareOf, termsOf } from '../read/terms';
import { type Brief, cites, isTranslated, linesOf, termsOfStep } from './brief';
import { canMeet, fitOf, isLinked, tellingTerms, undoes } from './fit';
import { traceProhibition } from './prohibition';
import { proposeLink } from './propose';
import type { Traced, Verdict } from './verdicts';

/** The share of a requirement's terms at which a step that does not cite it has probably forgotten to. */
const VERBATIM = 0.85;

/** Each requirement to its steps. Citations and edits settle one; shared words leave it open, with a proposal. */
export function traceRequirements(brief: Brief): Traced[] {
  const citedAsRule = conventionalFamilies(brief.requirements, brief.snapshot.steps);

  function trace(requirement: Demand): Verdict {
    const kept = traceProhibition(requirement, brief);
    if (kept && kept.proposed === undefined) return kept;
    const citing = brief.snapshot.steps.filter((step) => cites(step, requirement));
    if (citing.length) return traceCited(requirement, citing, brief);
    const dropped = brief.dropped.find((step) => cites(step, requirement));
    if (dropped) {
      const gone = `"${shorten(dropped.title, 60)}" is gone; it was there in commit ${dropped.commit}`;
      return { coverage: 'gap', basis: 'id', steps: [], note: `No step cites ${requirement.id} now that ${gone}.` };
    }
    if (requirement.id && citedAsRule.has(familyOf(requirement.id))) return kept ?? traceUncited(requirement, brief);
    return kept ?? proposeLink(requirement, brief);
  }

  return brief.requirements.map((requirement) => ({ ...requirement, ...trace(requirement) }));
}

function traceCited(requirement: Demand, citing: readonly TracedStep[], brief: Brief): Verdict {
  const building = citing.filter((step) => canMeet(step, requirement));
  const linked = building.filter((step) => isLinked(step, requirement, brief));
  const { id } = requirement;
  if (linked.length) return { coverage: 'covered', basis: 'id', steps: linesOf(linked), note: `Cited as ${id}.` };
  const open = { coverage: 'open', basis: 'id' } as const;
  if (!building.length)
    return { ...open, steps: linesOf(citing), note: `Only steps that test or document cite ${id}. None builds it.` };
  const likely = building.filter((step) => {
    const { doubt, novelty } = fitOf(step, brief);
    const speaksOfIt =
      doubt?.isDetail && (isTranslated(brief) || sharedCount(tellingTerms(requirement, brief), termsOfStep(step)) > 0);
    return (!doubt || doubt.isMeans || speaksOfIt) && !novelty && !undoes(step, requirement);
  });
  // Each of these steps gets a question that names what it cites, so the requirement needs none of its own.
  const asked = isTranslated(brief) ? likely.filter((step) => !step.checks && !fitOf(step, brief).isChore) : [];
  if (asked.length)
    return { coverage: 'covered', basis: 'id', steps: linesOf(asked), note: `Cited as ${id}, in another language.` };
  return likely.length
    ? { ...open, steps: linesOf(likely), proposed: 'yes', note: `Cited as ${id}, in other words than the request's.` }
    : { ...open, steps: linesOf(building), note: `The steps that cite ${id} seem to be about something else.` };
}

/**
 * The kinds of id that a plan cites as a rule, so that one left out is missing. Kiro's trailers and Spec Kit's story labels
 * are such rules; `FR-003` is one only where most steps cite their requirements, since many plans name just a few in passing.
 */
function conventionalFamilies(requirements: readonly Demand[], steps: readonly TracedStep[]): Set<string> {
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
function traceUncited(requirement: Demand, { snapshot }: Brief): Verdict {
  const { id = '', text } = requirement;
  const [wanted, code] = [termsOf(text), text.match(/`[^`]+`/g) ?? []];
  const readsLike = (step: TracedStep): boolean =>
    (wanted.size > 3 && shareOf(wanted, termsOfStep(step)) >= VERBATIM) ||
    (code.length > 1 && code.every((span) => step.title.includes(span)));
  const alike = snapshot.steps.filter(
    (step) => familyOf(id) !== 'US' && canMeet(step, requirement) && !undoes(step, requirement) && readsLike(step),
  );
  if (alike.length) {
    const note = `No step cites ${id}, but one reads like it.`;
    return { coverage: 'open', basis: 'terms', steps: linesOf(alike), proposed: 'yes', note };
  }
  const note = `The plan's steps cite requirements by id, and none cites ${id}. Add a step, or cite it where one does the work.`;
  return { coverage: 'gap', basis: 'id', steps: [], note };
}
