// How well a step's words fit the request. A fit backs a citation or proposes a link; alone it proves nothing.
import { cached } from '../../base/collections';
import { CUES, MACHINERY } from '../../plan/lexicon/statements';
import { WORK } from '../../plan/lexicon/work';
import { quoted } from '../labels';
import { askedText, type Demand } from '../read/requirements';
import { isCheck, type TracedStep } from '../read/steps';
import { keyTermsOf, namesOf, sentencesOf, sharedCount, shareOf, termsOf } from '../read/terms';
import { type Brief, cites, rulesOut, termsOfStep } from './brief';

/** Why a step looks unasked for. */
export interface Doubt {
  readonly note: string;
  readonly alternative: string;
}

export interface Fit {
  readonly doubt?: Doubt;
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
/** A step of this many terms has many of its own. It is about a requirement of one sentence with which it shares `SAME_MATTER`. */
const WORDY = 12;
const SAME_MATTER = 4;
/** Among fewer requirements, a term that most of them hold still tells which step is meant. */
const FEW_REQUIREMENTS = 4;

const fits = new WeakMap<Brief, (step: TracedStep) => Fit>();
const telling = new WeakMap<Brief, Map<Demand, Terms>>();

export function fitOf(step: TracedStep, brief: Brief): Fit {
  return cached(fits, brief, () => fitTest(brief))(step);
}

/** The step cites the requirement, speaks of it, and brings nothing foreign along. */
export function isLinked(step: TracedStep, requirement: Demand, brief: Brief): boolean {
  if (!cites(step, requirement) || undoes(step, requirement)) return false;
  const { doubt, isClose } = fitOf(step, brief);
  const shared = sharedCount(tellingTerms(requirement, brief), termsOfStep(step));
  const isWordy = termsOfStep(step).size >= WORDY && !requirement.detail?.includes('\n');
  return !doubt && (isClose ? shared > 0 : isWordy && shared >= SAME_MATTER);
}

/** A test builds nothing, so it meets only a requirement that asks for tests or forbids something. */
export function canMeet(step: TracedStep, { tag, text }: Pick<Demand, 'tag' | 'text'>): boolean {
  return !step.checks || tag === 'CONSTRAINT' || WORK.asksForChecks.test(text);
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

/** Without code, paths and ids, which a plan has to make up. */
function proseOf(text: string): string {
  return text
    .replace(/`[^`]*`|\[[^[\]]{0,40}\]|\b[A-Z]{1,5}-?\d+\b|_?Requirements?: .*/g, ' ')
    .split(' ')
    .filter((word) => !/[a-z]\/\w|^--|\w\.\w|\w_\w|[a-z][A-Z]|\(\)/.test(word))
    .join(' ');
}

function subjectTerms(text: string): Terms {
  return new Map([...termsOf(proseOf(text))].filter(([term, word]) => !/^\d/.test(term) && !CUES.plumbing.test(word)));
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

function fitTest({ sources, requirements }: Brief): (step: TracedStep) => Fit {
  const request = sources.map(askedText).join('\n');
  const asked = termsOf(request);
  const removable = termsOf(
    [...sentencesOf(request), ...requirements.map(({ text }) => text)].filter(asksRemoval).join('\n'),
  );
  const unaskedMachinery = MACHINERY.filter(([cue]) => !cue.test(request));
  const known = new Map<TracedStep, Fit>();

  const isMostlyAsked = (terms: Terms): boolean => !terms.size || shareOf(terms, asked) >= MOSTLY;
  const namesAskedCode = (text: string): boolean => namesOf(text).some((name) => request.includes(name));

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
      return { note: `The request asks for no such removal: ${quoted(clause)}.`, alternative: DROP };
    }
    if (!isTitle && !CUES.imperative.test(clause)) return undefined;
    const machinery = unaskedMachinery.find(([cue]) => cue.test(proseOf(clause.split(WORK.objectEnd, 1)[0] ?? '')));
    const isForeign =
      subject.size > 1 &&
      shareOf(subject, asked) === 0 &&
      !namesAskedCode(clause) &&
      !(isRooted && (isMostlyAsked(subjectTerms(clause)) || isTitle));
    if (!machinery && !isForeign) return undefined;
    return { note: `The request says nothing of ${quoted(object, 80)}.`, alternative: machinery?.[1] ?? DROP };
  }

  function fit(step: TracedStep): Fit {
    const whole = subjectTerms(step.text);
    const isRooted = isMostlyAsked(whole) && sharedCount(whole, asked) >= WELL_ROOTED;
    const doubt = clausesOf(step)
      .map((clause, index) => doubtOf(clause, index === 0 && !(step.checks && step.isAmongChecks), isRooted))
      .find(Boolean);
    const title = subjectTerms(step.task.replace(WORK.plainVerb, ''));
    const ownWords = [...title].flatMap(([term, word]) => (asked.has(term) ? [] : word));
    return { doubt, ownWords, isClose: isRooted || titleFits(step.task) };
  }

  /** "Encrypt the export" and "Export invoices as PDF" are other work than "Export invoices as CSV", however much they share. */
  function titleFits(task: string): boolean {
    const terms = [
      ...subjectTerms(
        task.replace(WORK.plainVerb, '').trim().replace(WORK.everydayVerb, '').replace(WORK.removal, ''),
      ).keys(),
    ];
    const unasked = terms.filter((term) => !asked.has(term));
    const keys = keyTermsOf(proseOf(task));
    // In English the first word says what is done.
    const [action] = /\p{sc=Han}|\p{sc=Hiragana}/u.test(task) ? [] : terms;
    if (unasked.some((term) => term === action || keys.has(term))) return false;
    return unasked.length <= Math.max(1, terms.length * OWN_WORDS);
  }

  return (step) => cached(known, step, () => fit(step));
}
