import { shorten } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import { idsIn } from '../read/ids';
import type { TracedStep } from '../read/steps';
import { keyTermsOf, namesOf, sentencesOf, shareOf, termsOf } from '../read/terms';
import type { Requirement, Trace } from '../result';
import { type Brief, cites, rulesOut, termsOfStep } from './brief';

export type Verdict = Pick<Trace, 'coverage' | 'basis' | 'steps' | 'note'>;

/** A requirement of up to this many terms is one demand, and its key terms all have to be there. */
const SHORT = 14;
/** Shares of a requirement's terms. A long one is always paraphrased, so less of it is enough. */
const ENOUGH = { short: 0.6, long: 0.45, near: 0.15, restated: 0.6 };
const STEPS_TOGETHER = 3;

/** A requirement that no id leads to, by the names and terms that it shares with the steps. */
export function traceProse(requirement: Requirement, brief: Brief): Verdict {
  if (isProhibition(requirement)) return traceProhibition(requirement, brief);
  const byWords = traceByWords(requirement, brief);
  return (byWords.coverage === 'open' && traceAddition(requirement, brief)) || byWords;
}

/** "Add `shop status`" and "Implement `status`": a name that only this requirement asks for, and a step that builds it. */
function traceAddition(requirement: Requirement, { snapshot, requirements }: Brief): Verdict | undefined {
  const asked = CUES.addition.test(requirement.text) ? /^[^`]{0,12}`([^`]+)`/.exec(requirement.text)?.[1] : undefined;
  if (!asked || keyTermsOf(requirement.text.replace(/^\S+|`[^`]*`/g, '')).size) return undefined;
  const isOwn = (name: string): boolean =>
    ` ${asked} `.includes(` ${name} `) &&
    requirements.every((other) => other === requirement || !other.text.includes(name));
  const steps = snapshot.steps.filter((step) =>
    isOwn(/^[^`]{0,12}`([^`]+)`/.exec(CUES.build.exec(step.task)?.[2] ?? '')?.[1] ?? '`'),
  );
  return steps.length
    ? { coverage: 'covered', basis: 'name', steps: linesOf(steps), note: `A step builds ${shorten(asked, 100)}.` }
    : undefined;
}

function isProhibition({ tag, text }: Requirement): boolean {
  return (
    tag === 'CONSTRAINT' &&
    termsOf(text).size <= SHORT &&
    (CUES.negation.test(text) || /^(?:keep|leave|preserve|out of scope)/i.test(text))
  );
}

function traceByWords(requirement: Requirement, { snapshot }: Brief): Verdict {
  const text = requirement.text.replace(/\((?:e\.g\.|for example|such as|like )[^()]{0,200}\)/gi, '');
  const wanted = termsOf(text);
  const builds = snapshot.steps.filter((step) => !step.checks || CUES.supporting.test(requirement.text));
  const best = bestCover(wanted, builds);
  const keys = keyTermsOf(text);
  // A heading says what its steps are about, but it does none of the work.
  const topics = termsOf(best.map((step) => (step.section === snapshot.title ? '' : step.section)).join('\n'));
  const absent = [...wanted.keys()].filter(
    (term) => !best.some((step) => termsOfStep(step).has(term)) && (keys.has(term) || !topics.has(term)),
  );
  const absentKeys = absent.filter((term) => keys.has(term));
  const share = 1 - absent.length / (wanted.size || 1);
  const isShort = wanted.size <= SHORT;
  const lead = best[0] ? shareOf(wanted, termsOfStep(best[0])) : 0;
  const excluded = snapshot.passages.find(
    ({ role, text: own }) =>
      role !== 'prompts' &&
      sentencesOf(own).some(
        (sentence) =>
          (role === 'excluded' || rulesOut(sentence)) && shareOf(wanted, termsOf(sentence)) > Math.max(lead, 0.49),
      ),
  );
  const isCovered =
    lead >= ENOUGH.near &&
    (isShort
      ? share >= ENOUGH.short && !absentKeys.length
      : share >= ENOUGH.long && 2 * absentKeys.length <= keys.size);
  const wordsOf = (terms: readonly string[]): string => shorten(terms.map((term) => wanted.get(term)).join(', '), 100);

  if (isCovered && (!excluded || requirement.tag === 'CONSTRAINT')) {
    const names = namesOf(requirement.text).filter((name) =>
      best.some((step) => `${step.text}${step.code}`.includes(name)),
    );
    const alone = (terms: Map<string, string>): boolean =>
      shareOf(wanted, terms) >= ENOUGH.short && [...keys].every((term) => terms.has(term));
    const alike = builds.filter((step) => best.includes(step) || alone(termsOfStep(step)));
    const note = names.length
      ? `Both name ${shorten(names.join(', '), 100)}.`
      : `Shared terms: ${wordsOf([...wanted.keys()].filter((term) => !absent.includes(term)))}.`;
    return { coverage: 'covered', basis: names.length ? 'name' : 'terms', steps: linesOf(alike), note };
  }
  const { id } = requirement;
  const mention = id && snapshot.passages.find((passage) => cites({ cites: idsIn(passage.text) }, requirement));
  const near = lead >= 2 * ENOUGH.near || lead * wanted.size >= 2 ? best : [];
  const note = [
    excluded && `Line ${excluded.line} ("${shorten(excluded.text, 120)}") seems to rule it out.`,
    mention && `Line ${mention.line} mentions ${id}, but no step cites it.`,
    !near.length
      ? 'No step comes near it.'
      : absent.length && `The nearest steps do not mention: ${wordsOf(absentKeys.length ? absentKeys : absent)}.`,
  ];
  return { coverage: 'open', basis: 'terms', steps: linesOf(near), note: note.filter(Boolean).join(' ') };
}

/** The step that holds most of the terms, then those on the same subject that add most. */
function bestCover(wanted: ReadonlyMap<string, string>, steps: readonly TracedStep[]): TracedStep[] {
  const best: TracedStep[] = [];
  let left = [...wanted.keys()];
  let pool = steps
    .map((step) => ({ step, held: left.filter((term) => termsOfStep(step).has(term)) }))
    .filter(({ held }) => held.length);
  while (best.length < STEPS_TOGETHER) {
    const gains = pool.map(({ held }) => held.filter((term) => left.includes(term)).length);
    const most = gains.reduce((a, b) => Math.max(a, b), 0);
    const next = pool[gains.indexOf(most)];
    if (!most || !next) break;
    best.push(next.step);
    left = left.filter((term) => !next.held.includes(term));
    pool = pool.filter(({ held }) => held.length >= 2);
  }
  return best;
}

/** A plan keeps a prohibition by what it leaves undone, so a step on the same subject is a suspect and no proof. */
function traceProhibition(requirement: Requirement, { snapshot }: Brief): Verdict {
  const wanted = termsOf(requirement.text.replace(/^out of scope:/i, ''));
  const names = namesOf(requirement.text);
  const isNamed = (target: string): boolean =>
    names.some((name) => `/${target}`.endsWith(`/${name}`) || (name.endsWith('/') && target.startsWith(name)));
  // "Do not change `a.ts`" forbids any edit; "Do not log in `a.ts`" only one kind.
  const forbidsEdits =
    names.length > 0 &&
    [...wanted.keys()].every((term) =>
      termsOf(`${names.join(' ')} edit file folder anything under alone unchanged untouched`).has(term),
    );
  const breaking = forbidsEdits ? snapshot.steps.filter((step) => step.changes.some(isNamed)) : [];
  if (breaking.length)
    return {
      coverage: 'gap',
      basis: 'name',
      steps: linesOf(breaking),
      note: 'The plan changes what the request says to leave alone.',
    };

  const isAboutDependencies = wanted.has('dependency');
  const touches = (sentence: string): boolean =>
    (isAboutDependencies && CUES.dependency.test(sentence)) ||
    names.some((name) => sentence.includes(name)) ||
    shareOf(wanted, termsOf(sentence)) >= ENOUGH.restated;
  const keeps = (sentence: string): boolean =>
    CUES.negation.test(sentence) || CUES.constraintOpening.test(sentence) || /\b(?:keep|preserv)/i.test(sentence);
  const suspects = snapshot.steps.filter(
    (step) =>
      !step.checks &&
      sentencesOf(`${step.text}\n${step.code}`).some((sentence) => !keeps(sentence) && touches(sentence)),
  );
  if (suspects.length)
    return {
      coverage: 'open',
      basis: 'terms',
      steps: linesOf(suspects).slice(0, STEPS_TOGETHER),
      note: 'A step touches what it rules out.',
    };

  const promise = snapshot.passages.find(
    ({ role, text }) =>
      role !== 'prompts' &&
      sentencesOf(text).some((sentence) => (role === 'excluded' || keeps(sentence)) && touches(sentence)),
  );
  const steps = linesOf(
    snapshot.steps.filter((step) => promise && step.line <= promise.line && promise.line <= step.endLine),
  );
  if (promise)
    return {
      coverage: 'covered',
      basis: 'terms',
      steps,
      note: `Line ${promise.line} keeps to it, and no step touches it.`,
    };
  if (forbidsEdits)
    return { coverage: 'covered', basis: 'name', steps, note: `No step names ${shorten(names.join(', '), 100)}.` };
  return { coverage: 'open', basis: 'terms', steps, note: 'The plan does not say whether it keeps to this.' };
}

export function linesOf(steps: readonly TracedStep[]): number[] {
  return steps.map((step) => step.line).sort((a, b) => a - b);
}
