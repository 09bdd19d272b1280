// Signs that a step on the request's subject is a feature of its own. Such a step gets no link from a citation, and no proposal.
import { groupBy } from '../../base/collections';
import { listed } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import { CAPABILITIES, NEW_ENTRY_POINT, WORK } from '../../plan/lexicon/work';
import { quoted } from '../labels';
import type { TracedStep } from '../read/steps';
import { proseOf, subjectTerms } from '../read/subject';
import { isUnspaced, shareOf, termsOf } from '../read/terms';
import { termsOfStep } from './brief';

export interface NoveltyTest {
  /** The word by which a text names a capability that the request lacks. */
  readonly capabilityIn: (text: string) => string | undefined;
  /** The share of a step's terms that the request or another step has too. */
  readonly familiarShare: (step: TracedStep) => number;
  /** A sentence that says what is new, if anything is. */
  readonly noveltyOf: (step: TracedStep) => string | undefined;
}

/** A step of this many terms has many of its own. */
export const WORDY = 12;
/** A step that cites an id, and of whose many terms a smaller share is familiar, belongs to another plan. */
const STRANGER = 0.45;
/** In another language than the request's, only other steps make a word familiar. */
const STRANGER_ABROAD = 0.3;
/** This many unfamiliar words, where they are most of a title, make a subject of their own. */
const OWN_SUBJECT = 3;
/** A name of this many unfamiliar words, and no other, names something new. */
const NEW_NAME = 2;
const MOST_WORDS = 8;
/** Adverbs and participles say how, and name no subject. */
const MANNER = /(?:ly|ed|able)$/;

export function noveltyTest(request: string, steps: readonly TracedStep[], isTranslated: boolean): NoveltyTest {
  const asked = termsOf(request);
  const unasked = CAPABILITIES.filter((cue) => !cue.test(request));
  const uses = groupBy(
    steps.flatMap((step) => [...termsOfStep(step).keys()]),
    (term) => term,
  );
  const isFamiliar = (term: string): boolean => asked.has(term) || (uses.get(term)?.length ?? 0) > 1;

  function capabilityIn(text: string): string | undefined {
    const prose = proseOf(text);
    return unasked.map((cue) => cue.exec(prose)?.[0]).find(Boolean);
  }

  function familiarShare(step: TracedStep): number {
    const terms = [...termsOfStep(step).keys()];
    return terms.filter(isFamiliar).length / (terms.length || 1);
  }

  /** The heading of a part of the plan says what its steps are for. */
  function headingOf({ section }: TracedStep): string {
    return steps.every((step) => step.section === section) ? '' : section;
  }

  function entryPointIn(task: string): string | undefined {
    const name = NEW_ENTRY_POINT.exec(task)?.slice(1).find(Boolean) ?? '';
    const isAsked = name.startsWith('--') ? request.includes(name) : shareOf(termsOf(name), asked) === 1;
    return isAsked || !termsOf(name).size ? undefined : name;
  }

  function ownSubjectOf(task: string): string[] {
    if (isUnspaced(task) || [WORK.upkeep, WORK.chore, WORK.process, WORK.asksRemoval].some((cue) => cue.test(task)))
      return [];
    const [object = ''] = task.replace(/^\S+|\([^()]*\)/g, '').split(WORK.purpose, 1);
    const terms = [...subjectTerms(object)].filter(([, word]) => !MANNER.test(word) && !WORK.technique.test(word));
    const own = terms.flatMap(([term, word]) => (isFamiliar(term) ? [] : word));
    return own.length >= OWN_SUBJECT && 2 * own.length > terms.length ? own : [];
  }

  /** The words of the name in code that a title adds, where they are all new. */
  function newThingOf(task: string): string[] {
    if (!WORK.adding.test(task) || WORK.chore.test(task) || WORK.process.test(task)) return [];
    const [object = ''] = task.replace(WORK.adding, '').split(WORK.objectEnd, 1);
    const [thing = ''] = object.split(CUES.secondAsk, 1);
    const names = Array.from(thing.matchAll(/`([A-Za-z]\w*)(?: ?=[^`]*)?`/g), ([, name = '']) => name);
    const terms = [...termsOf(names[0] ?? '')].filter(([, word]) => !WORK.plumbing.test(word));
    return terms.length >= NEW_NAME && !terms.some(([term]) => isFamiliar(term)) ? terms.map(([, word]) => word) : [];
  }

  function noveltyOf(step: TracedStep): string | undefined {
    const named = entryPointIn(step.task) ?? capabilityIn(step.task) ?? capabilityIn(headingOf(step));
    if (named) return `The request says nothing of ${quoted(named)}.`;
    const own =
      [isTranslated ? [] : ownSubjectOf(step.task), newThingOf(step.task)].find((words) => words.length) ?? [];
    if (own.length) return `Neither the request nor another step speaks of: ${listed(own, MOST_WORDS)}.`;
    const isStranger =
      step.cites.length > 0 &&
      termsOfStep(step).size >= WORDY &&
      familiarShare(step) < (isTranslated ? STRANGER_ABROAD : STRANGER);
    return isStranger ? 'Most of its words are in neither the request nor another step.' : undefined;
  }

  return { capabilityIn, familiarShare, noveltyOf };
}
