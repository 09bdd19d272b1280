import { shorten } from '../../base/words';
import { WORK } from '../../plan/lexicon/work';
import { familyOf } from '../read/ids';
import { isProposal } from '../read/proposal';
import type { Demand } from '../read/requirements';
import type { Passage } from '../read/snapshot';
import type { TracedStep } from '../read/steps';
import { sharesSymbol } from '../read/subject';
import { keyTermsOf, sentencesOf, sharedCount, shareOf, termsOf } from '../read/terms';
import { type Brief, linesOf, rulesOut, termsOfStep } from './brief';
import { canMeet, fitOf, tellingTerms, undoes } from './fit';
import type { Verdict } from './verdicts';

type Terms = ReadonlyMap<string, string>;

/** A requirement of up to this many terms is one demand, and each number, name and listed thing of it has to be there. */
const SHORT = 6;
/** The share of a requirement's terms that the steps must hold. A long one is always paraphrased. */
const ENOUGH = { short: 0.6, long: 0.3 };
/** Of a requirement with scenarios, one step must hold this many terms. */
const ENOUGH_OF_SCENARIOS = 3;
/** Where this many terms are a requirement's alone, the steps must hold this share of them. A `name` has this many to tell by. */
const OWN_PART = { telling: 10, share: 0.15, name: 2 };
const STEPS_TOGETHER = 3;
const RESTATED = 0.5;

/** The steps whose words come nearest to a requirement. It stays open either way: they are proposed only where they hold enough of it. */
export function proposeLink(requirement: Demand, brief: Brief): Verdict {
  const text = requirement.text.replace(/\((?:e\.g\.|for example|such as|like )[^()]{0,200}\)/gi, '');
  const wanted = termsOf(text);
  const candidates = brief.snapshot.steps.filter(
    (step) =>
      (canMeet(step, requirement) || mayBuild(step) || (WORK.keeps.test(text) && WORK.keeps.test(step.task))) &&
      !undoes(step, requirement),
  );
  const whole = termsOf(`${text}\n${requirement.detail ?? ''}`);
  const nearest = bestCover(requirement.detail ? tellingTerms(requirement, brief) : wanted, candidates, brief);
  // A heading says what its steps are about, but it does none of the work.
  const topics = termsOf(nearest.map(({ section }) => (section === brief.snapshot.title ? '' : section)).join('\n'));
  const absent = [...wanted.keys()].filter(
    (term) => !topics.has(term) && !nearest.some((step) => termsOfStep(step).has(term)),
  );
  const share = 1 - absent.length / (wanted.size || 1);
  const keys = keyTermsOf(text);
  const name = termsOf(requirement.id ? '' : (requirement.heading ?? ''));
  // Scenarios have so many words that some step holds a few of them. So the plan must also have a word of the name.
  const meetsScenarios =
    nearest.some((step) => sharedCount(whole, termsOfStep(step)) >= ENOUGH_OF_SCENARIOS) &&
    (!name.size || brief.snapshot.steps.some((step) => sharedCount(name, termsOfStep(step)) > 0));
  const story = storyOf(requirement, wanted, nearest, brief);
  const opening = termsOf(demandOf(text));
  const meetsOpening = nearest.some(
    (step) => sharesSymbol(step.text, text) && shareOf(opening, termsOfStep(step)) >= ENOUGH.long,
  );
  const isEnough = requirement.detail
    ? (meetsScenarios || share >= ENOUGH.long) && meetsOwnPart(requirement, candidates, brief)
    : wanted.size > SHORT
      ? share >= ENOUGH.long || meetsOpening || story !== undefined
      : share >= ENOUGH.short && !absent.some((term) => keys.has(term));
  const excluding = requirement.tag === 'CONSTRAINT' ? undefined : exclusionOf(wanted, nearest, brief);
  const wordsOf = (terms: readonly string[]): string => shorten(terms.map((term) => wanted.get(term)).join(', '), 100);
  const open = { coverage: 'open', basis: 'terms', steps: linesOf(nearest) } as const;

  if (excluding)
    return { ...open, note: `Line ${excluding.line} ("${shorten(excluding.text, 120)}") seems to rule it out.` };
  if (!nearest.length) return { ...open, note: 'No step comes near it.' };
  if (!isEnough && restatesSpecs(requirement, nearest, brief))
    return { ...open, proposed: 'yes', note: `It seems to sum up the specs. Not mentioned: ${wordsOf(absent)}.` };
  if (!isEnough) return { ...open, note: `The nearest steps do not mention: ${wordsOf(absent)}.` };
  const shared = wordsOf([...wanted.keys()].filter((term) => !absent.includes(term)));
  const lacking = absent.length ? ` Not mentioned: ${wordsOf(absent)}.` : '';
  const lead = story ? `It reads as part of ${story}. ` : '';
  return { ...open, proposed: 'yes', note: `${lead}Shared words: ${shared}.${lacking}` };
}

/** Its first sentence, without the reason. */
function demandOf(text: string): string {
  return (sentencesOf(text)[0] ?? '').split(WORK.reason, 1)[0] ?? '';
}

/** Its neighbours' steps hold many of a requirement's words. So some step must also hold those that only it has. */
function meetsOwnPart(requirement: Demand, steps: readonly TracedStep[], brief: Brief): boolean {
  const others = brief.requirements.filter((one) => one !== requirement && !isProposal(one.source));
  const own = [...tellingTerms(requirement, brief).keys()].filter(
    (term) => !others.some((one) => tellingTerms(one, brief).has(term)),
  );
  const held = own.filter((term) => steps.some((step) => termsOfStep(step).has(term)));
  if (own.length >= OWN_PART.telling) return held.length >= own.length * OWN_PART.share;
  // With so few, its name has to tell it from the others, unless it asks for no work.
  if (WORK.namesKeeping.test(requirement.heading ?? '')) return true;
  const names = termsOf(others.map(({ heading = '' }) => heading).join('\n'));
  const name = [...termsOf(requirement.id ? '' : (requirement.heading ?? '')).keys()].filter(
    (term) => !names.has(term),
  );
  const isNamed = (step: TracedStep): boolean => name.some((term) => termsOfStep(step).has(term));
  return held.length > 0 || name.length < OWN_PART.name || steps.some(isNamed);
}

/** An entry of a proposal, of whose demand, without reasons and asides, the specs and the nearest steps hold most. */
function restatesSpecs({ source, text }: Demand, nearest: readonly TracedStep[], { requirements }: Brief): boolean {
  if (!isProposal(source)) return false;
  const demand = demandOf(text).replace(/\([^()]*\)/g, '');
  const wanted = termsOf(demand);
  const specs = requirements.filter((one) => !isProposal(one.source));
  const specified = termsOf(specs.map((one) => `${one.text}\n${one.detail ?? ''}`).join('\n'));
  const held = new Map([...specified, ...nearest.flatMap((step) => [...termsOfStep(step)])]);
  if (nearest.some((step) => sharesSymbol(step.text, demand))) return shareOf(wanted, held) >= ENOUGH.long;
  return shareOf(wanted, held) >= RESTATED && [...keyTermsOf(demand)].every((key) => held.has(key));
}

/** "Check for a lock file" and "Read the limit" may say what the product does, unless they stand among the tests. */
function mayBuild({ task, section, isAmongChecks }: TracedStep): boolean {
  return WORK.checksOrBuilds.test(task) && !isAmongChecks && !WORK.asksForChecks.test(section);
}

/** Spec Kit's tasks cite stories and seldom an `FR`. This is the story of its nearest step, if that story's steps hold enough of it. */
function storyOf(
  { id }: Demand,
  wanted: Terms,
  [lead]: readonly TracedStep[],
  { snapshot }: Brief,
): string | undefined {
  const story = lead?.cites.find((cited) => familyOf(cited) === 'US');
  if (!id || !lead || !story || sharedCount(wanted, termsOfStep(lead)) < ENOUGH_OF_SCENARIOS) return undefined;
  const told = new Map(
    snapshot.steps.filter(({ cites }) => cites.includes(story)).flatMap((step) => [...termsOfStep(step)]),
  );
  return shareOf(wanted, told) >= ENOUGH.long ? story : undefined;
}

/** The step that holds most of the terms, then those on the same subject that add most. Of equals, one in doubt comes last. */
function bestCover(wanted: Terms, steps: readonly TracedStep[], brief: Brief): TracedStep[] {
  const best: TracedStep[] = [];
  let left = [...wanted.keys()];
  let pool = steps
    .map((step) => ({ step, held: left.filter((term) => termsOfStep(step).has(term)) }))
    .filter(({ held }) => held.length)
    .sort((a, b) => Number(Boolean(fitOf(a.step, brief).doubt)) - Number(Boolean(fitOf(b.step, brief).doubt)));
  while (best.length < STEPS_TOGETHER) {
    const gains = pool.map(({ held }) => held.filter((term) => left.includes(term)).length);
    const most = Math.max(0, ...gains);
    const next = pool[gains.indexOf(most)];
    if (!most || !next) break;
    best.push(next.step);
    left = left.filter((term) => !next.held.includes(term));
    pool = pool.filter(({ held }) => held.length >= 2);
  }
  return best;
}

/** Where the plan puts it off in words that come nearer than those of any step. */
function exclusionOf(wanted: Terms, [lead]: readonly TracedStep[], { snapshot }: Brief): Passage | undefined {
  const least = lead ? shareOf(wanted, termsOfStep(lead)) : 0;
  const restates = (sentence: string): boolean => {
    const share = shareOf(wanted, termsOf(sentence));
    return share >= RESTATED && share > least;
  };
  return snapshot.passages.find(
    ({ role, text }) =>
      role !== 'prompts' &&
      sentencesOf(text).some((sentence) => (role === 'excluded' || rulesOut(sentence)) && restates(sentence)),
  );
}
