// How well a step's words fit the request. A fit backs a citation or proposes a link; alone it proves nothing.
import { cached } from '../../base/collections';
import { CUES, MACHINERY } from '../../plan/lexicon/statements';
import { WORK } from '../../plan/lexicon/work';
import { quoted } from '../labels';
import { askedText, type Demand } from '../read/requirements';
import { isCheck, type TracedStep } from '../read/steps';
import { proseOf, sharesSymbol, subjectTerms } from '../read/subject';
import { isUnspaced, keyTermsOf, namesOf, sentencesOf, sharedCount, shareOf, termsOf } from '../read/terms';
import { type Brief, cites, isTranslated, rulesOut, termsOfStep } from './brief';
import { noveltyTest, WORDY } from './novelty';

/** Why a step looks unasked for. */
export interface Doubt {
  readonly note: string;
  readonly alternative: string;
  /** It seems to be a way of doing what was asked, so an answer may be proposed. */
  readonly isMeans?: boolean;
  /** It is about one detail, and says nothing against the rest of the step. */
  readonly isDetail?: boolean;
}

export interface Fit {
  readonly doubt?: Doubt;
  /** Why it may be a feature of its own, although it is on the request's subject. */
  readonly novelty?: string;
  /** A title is soon borrowed. So its details, if it has many, keep to what it cites or to the rest of the plan. */
  readonly isAnchored: boolean;
  /** It is housekeeping, and no more. */
  readonly isChore: boolean;
  /** Its title, in Chinese or Japanese, has few words of its own. Compounds split so unevenly there that a symbol says more. */
  readonly isNear: boolean;
  /** Most of what it says, the request says too. */
  readonly isClose: boolean;
  /** The words of its title that the request lacks. */
  readonly ownWords: readonly string[];
}

type Terms = ReadonlyMap<string, string>;

export const DROP = 'Drop the step, or get it added to the request.';

/** The share of a phrase's terms that the request must hold for the phrase to be on its subject. */
const MOSTLY = 0.5;
/** The share of a title's terms that may be the plan's own. */
const OWN_WORDS = 0.34;
/** A step with this many of the request's terms is judged as a whole, and not by its title. */
const WELL_ROOTED = 6;
/** A wordy step is about a requirement of one sentence with which it shares this many terms. */
const SAME_MATTER = 4;
/** Among fewer requirements, a term that most of them hold still tells which step is meant. */
const FEW_REQUIREMENTS = 4;

/** A title with more words of its own is not near the request, whatever symbol it names. */
const NEAR = 2;
/** The share of a requirement that a wordy step must hold to be linked by citing it. Less does where its words are `FAMILIAR`. */
const ANCHOR = { firm: 1 / 3, slight: 0.15 };
const FAMILIAR = 2 / 3;
/** A title in Chinese or Japanese that shares this many terms with the request is on its subject. */
const ON_SUBJECT = 2;

const fits = new WeakMap<Brief, (step: TracedStep) => Fit>();
const telling = new WeakMap<Brief, Map<Demand, Terms>>();

export function fitOf(step: TracedStep, brief: Brief): Fit {
  return cached(fits, brief, () => fitTest(brief))(step);
}

/** The step cites the requirement, speaks of it, and brings nothing foreign along. */
export function isLinked(step: TracedStep, requirement: Demand, brief: Brief): boolean {
  if (isTranslated(brief) || !cites(step, requirement) || undoes(step, requirement)) return false;
  const { doubt, novelty, isAnchored, isClose, isNear } = fitOf(step, brief);
  if (doubt || novelty || !isAnchored) return false;
  if (isNear && sharesSymbol(step.text, requirement.text)) return true;
  const shared = sharedCount(tellingTerms(requirement, brief), termsOfStep(step));
  const isWordy = termsOfStep(step).size >= WORDY && !requirement.detail?.includes('\n');
  return isClose ? shared > 0 : isWordy && shared >= SAME_MATTER;
}

/** A test builds nothing, so it meets only a requirement that asks for tests, keeps what is there or forbids something. */
export function canMeet(
  step: TracedStep,
  { tag, text, heading = '' }: Pick<Demand, 'tag' | 'text' | 'heading'>,
): boolean {
  return !step.checks || tag === 'CONSTRAINT' || WORK.asksForChecks.test(text) || WORK.headsChecks.test(heading);
}

/** It removes something, and the requirement asks for no removal. */
export function undoes(step: TracedStep, requirement: Demand): boolean {
  return WORK.removal.test(step.task) && !asksRemoval(`${requirement.text}\n${requirement.detail ?? ''}`);
}

function asksRemoval(text: string): boolean {
  return WORK.asksRemoval.test(text) || CUES.constraint.test(text);
}

/** A requirement's terms, without those that most requirements hold, unless it has no others. */
export function tellingTerms(requirement: Demand, brief: Brief): Terms {
  const all = cached(telling, brief, () => {
    const terms = brief.requirements.map((one) => [one, termsOf(`${one.text}\n${one.detail ?? ''}`)] as const);
    const holders = new Map<string, number>();
    for (const [, own] of terms) for (const term of own.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    const isCommon = (term: string): boolean =>
      terms.length >= FEW_REQUIREMENTS && 2 * (holders.get(term) ?? 0) > terms.length + 1;
    return new Map(
      terms.map(([one, own]) => {
        const rare = new Map([...own].filter(([term]) => !isCommon(term)));
        return [one, rare.size ? rare : own];
      }),
    );
  });
  return all.get(requirement) ?? new Map();
}

/** "SMS reminders", of "Add SMS reminders for late invoices". */
function objectOf(clause: string): string {
  return (clause.replace(WORK.plainVerb, '').split(WORK.objectEnd, 1)[0] ?? '').trim();
}

function clausesOf(step: TracedStep): string[] {
  return [step.task, ...sentencesOf(step.text).slice(1)]
    .filter((sentence) => !rulesOut(sentence))
    .flatMap((sentence) => sentence.split(CUES.secondAsk));
}

function fitTest(brief: Brief): (step: TracedStep) => Fit {
  const { sources, requirements, snapshot } = brief;
  const translated = isTranslated(brief);
  const request = sources.map(askedText).join('\n');
  const asked = termsOf(request);
  const removable = termsOf(
    [...sentencesOf(request), ...requirements.map(({ text }) => text)].filter(asksRemoval).join('\n'),
  );
  const unaskedMachinery = MACHINERY.filter(([cue]) => !cue.test(request));
  const { capabilityIn, familiarShare, noveltyOf } = noveltyTest(request, snapshot.steps, translated);
  const narrowed = sentencesOf(request)
    .filter((sentence) => WORK.narrowing.test(sentence))
    .map(termsOf);
  const known = new Map<TracedStep, Fit>();

  const isMostlyAsked = (terms: Terms): boolean => !terms.size || shareOf(terms, asked) >= MOSTLY;
  const namesAskedCode = (text: string): boolean => namesOf(text).some((name) => request.includes(name));

  /** It removes a member that the request does not name from a set that the request narrows. */
  function isLeftOut(clause: string): boolean {
    const [, member, set = ''] = /^\S+ `([^`]+)` from (.+)/.exec(clause) ?? [];
    if (!member || shareOf(termsOf(member), asked) > 0) return false;
    return narrowed.some((terms) => sharedCount(termsOf(set), terms) >= ON_SUBJECT);
  }

  function doubtOf(clause: string, isTitle: boolean, isRooted: boolean): Doubt | undefined {
    const object = objectOf(clause);
    // A detail says how the step is done, so its verb is the plan's own choice.
    const subject = subjectTerms(isTitle ? object : object.replace(WORK.everydayVerb, ''));
    if (CUES.speculative.test(clause) && !CUES.speculative.test(request)) {
      return {
        note: `It builds for a need that the request does not state: ${quoted(clause)}.`,
        alternative: "Build only what today's request needs, and add the rest when it is asked for.",
      };
    }
    const mayBeFeature = WORK.checkOrFeature.test(clause) && !shareOf(subjectTerms(clause), asked);
    if (isCheck(clause) && !(isTitle && mayBeFeature)) return undefined;
    if (WORK.removal.test(clause) && (isTitle || !isRooted)) {
      if (shareOf(termsOf(clause.replace(WORK.removal, '')), removable) > 0) return undefined;
      const isMeans = isLeftOut(clause);
      return { note: `The request asks for no such removal: ${quoted(clause)}.`, alternative: DROP, isMeans };
    }
    if (!isTitle && !CUES.imperative.test(clause) && !(translated && capabilityIn(clause))) return undefined;
    if (WORK.chore.test(clause)) return undefined;
    const built = WORK.upkeep.test(clause) ? '' : proseOf(clause.split(WORK.objectEnd, 1)[0] ?? '');
    // To rewrite one file is an edit like any other.
    const isOneFile = /^\S+ `[^`\s]+\.\w+`$/.test(object);
    const machinery = isOneFile ? undefined : unaskedMachinery.find(([cue]) => cue.test(built));
    const capability = translated ? capabilityIn(clause) : undefined;
    if (capability)
      return { note: `The request says nothing of ${quoted(capability)}.`, alternative: DROP, isDetail: !isTitle };
    const isForeign =
      !translated &&
      !WORK.process.test(clause) &&
      [...subject.values()].filter((word) => !WORK.technique.test(word)).length > 1 &&
      shareOf(subject, asked) === 0 &&
      !namesAskedCode(clause) &&
      !(isUnspaced(clause) && sharedCount(subjectTerms(clause), asked) >= ON_SUBJECT) &&
      !(isRooted && (isMostlyAsked(subjectTerms(clause)) || isTitle));
    if (!machinery && !isForeign) return undefined;
    return {
      note: `The request says nothing of ${quoted(object, 80)}.`,
      alternative: machinery?.[1] ?? DROP,
      isDetail: !isTitle,
      isMeans: !isTitle && !machinery && WORK.means.test(clause) && !capabilityIn(clause),
    };
  }

  function fit(step: TracedStep): Fit {
    const whole = subjectTerms(step.text);
    const isRooted = isMostlyAsked(whole) && sharedCount(whole, asked) >= WELL_ROOTED;
    const doubts = clausesOf(step)
      // The details of a test or a document say what it holds, unless they build or remove something.
      .filter(
        (clause, index) =>
          !index || !step.checks || CUES.build.test(clause) || WORK.removal.test(clause) || capabilityIn(clause),
      )
      .flatMap((clause, index) => doubtOf(clause, index === 0 && !(step.checks && step.isAmongChecks), isRooted) ?? []);
    const doubt = doubts.find(({ isMeans }) => !isMeans) ?? doubts[0];
    const title = subjectTerms(step.task.replace(WORK.plainVerb, ''));
    const ownWords = [...title].flatMap(([term, word]) => (asked.has(term) ? [] : word));
    const { fits: isSame, isNear } = titleFit(step.checks ? step.task.replace(WORK.checking, '') : step.task);
    const novelty = step.checks ? undefined : noveltyOf(step);
    const rest = subjectTerms(step.task.replace(WORK.chore, ''));
    const isProcess =
      WORK.process.test(step.task) && clausesOf(step).every((clause) => WORK.process.test(clause) || isCheck(clause));
    const isChore = !novelty && (isProcess || (WORK.chore.test(step.task) && rest.size === sharedCount(rest, asked)));
    const least = familiarShare(step) >= FAMILIAR ? ANCHOR.slight : ANCHOR.firm;
    const isAnchored =
      step.checks ||
      termsOfStep(step).size < WORDY ||
      requirements.some((one) => cites(step, one) && shareOf(termsOf(one.text), termsOfStep(step)) >= least);
    return { doubt, novelty, ownWords, isAnchored, isChore, isNear, isClose: isRooted || isSame };
  }

  /** "Encrypt the export" and "Export invoices as PDF" are other work than "Export invoices as CSV", however much they share. */
  function titleFit(task: string): { fits: boolean; isNear: boolean } {
    const terms = [
      ...subjectTerms(
        task.replace(WORK.plainVerb, '').trim().replace(WORK.everydayVerb, '').replace(WORK.removal, ''),
      ).keys(),
    ];
    const unasked = terms.filter((term) => !asked.has(term));
    const keys = keyTermsOf(proseOf(task));
    // In English the first word says what is done.
    const [action] = isUnspaced(task) ? [] : terms;
    if (unasked.some((term) => term === action || keys.has(term))) return { fits: false, isNear: false };
    return {
      fits: unasked.length <= Math.max(1, terms.length * OWN_WORDS),
      isNear: isUnspaced(task) && unasked.length <= NEAR,
    };
  }

  return (step) => cached(known, step, () => fit(step));
}
