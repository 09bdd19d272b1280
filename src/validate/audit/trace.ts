import { groupBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { CUES } from '../read/cues';
import type { DroppedStep } from '../read/dropped';
import { familyOf, idsIn } from '../read/ids';
import type { Step } from '../read/steps';
import { keyTermsOf, namesOf, sentencesOf, shareOf, termsOf } from '../read/terms';
import type { Requirement, Trace } from '../result';
import { type Brief, cites, rulesOut, termsOfStep } from './brief';

type Verdict = Pick<Trace, 'coverage' | 'basis' | 'steps' | 'note'>;

/** A requirement of up to this many terms is one demand, and its key terms all have to be there. */
const SHORT = 14;
const ENOUGH = { short: 0.6, long: 0.45, near: 0.15, restated: 0.6, verbatim: 0.85 };
const STEPS_TOGETHER = 3;

/** Each requirement to its steps. Only ids and named files can prove a gap; what words cannot settle stays open. */
export function traceRequirements(brief: Brief): Trace[] {
  const { requirements, snapshot } = brief;
  const byConvention = conventionalFamilies(requirements, snapshot.steps);
  return requirements.map((requirement) => {
    const citing = snapshot.steps.filter((step) => cites(step, requirement));
    const verdict = ((): Verdict => {
      if (citing.length) return { coverage: 'covered', basis: 'id', steps: linesOf(citing), note: `Cited as ${requirement.id}.` };
      const dropped = brief.dropped.find((step) => cites(step, requirement));
      if (dropped || (requirement.id && byConvention.has(familyOf(requirement.id)))) return traceUncited(requirement, brief, dropped);
      return isProhibition(requirement) ? traceProhibition(requirement, brief) : traceByWords(requirement, brief);
    })();
    return { ...requirement, ...verdict };
  });
}

/**
 * The kinds of id that a plan cites as a rule, so that one left out is missing. Kiro's trailers and Spec Kit's story labels
 * are such rules; `FR-003` is one only where most steps cite their requirements, since many plans name just a few in passing.
 */
function conventionalFamilies(requirements: readonly Requirement[], steps: readonly Step[]): Set<string> {
  const families = groupBy(requirements.filter(({ id }) => id), ({ id = '' }) => familyOf(id));
  return new Set([...families].filter(([family, members]) => {
    const citing = steps.filter((step) => members.some((member) => cites({ cites: step.ownCites }, member)));
    const cited = members.filter((member) => citing.some((step) => cites(step, member)));
    if (family === 'US') return citing.some((step) => step.labelled);
    return family ? 2 * citing.length > steps.length && 2 * cited.length >= members.length : 3 * citing.length >= steps.length && citing.length > 0;
  }).map(([family]) => family));
}

/** A gap, unless its citation seems forgotten: a step says nearly the same. */
function traceUncited(requirement: Requirement, { snapshot }: Brief, dropped: DroppedStep | undefined): Verdict {
  const [wanted, code] = [termsOf(requirement.text), requirement.text.match(/`[^`]+`/g) ?? []];
  const readsLike = (step: Step): boolean => (wanted.size > 3 && shareOf(wanted, termsOfStep(step)) >= ENOUGH.verbatim)
    || (code.length > 1 && code.every((span) => step.title.includes(span)));
  const alike = dropped || familyOf(requirement.id ?? '') === 'US' ? [] : snapshot.steps.filter(readsLike);
  if (alike.length) return { coverage: 'open', basis: 'terms', steps: linesOf(alike), note: `No step cites ${requirement.id}, but one reads like it.` };
  const note = dropped ? `No step cites ${requirement.id} now that "${shorten(dropped.title, 60)}" is gone; it was there in commit ${dropped.commit}.`
    : `The plan's steps cite requirements by id, and none cites ${requirement.id}. Add a step, or cite it where one does the work.`;
  return { coverage: 'gap', basis: 'id', steps: [], note };
}

function isProhibition({ tag, text }: Requirement): boolean {
  return tag === 'CONSTRAINT' && termsOf(text).size <= SHORT && (CUES.negation.test(text) || /^(?:keep|leave|preserve|out of scope)/i.test(text));
}

function traceByWords(requirement: Requirement, { snapshot }: Brief): Verdict {
  const wanted = termsOf(requirement.text);
  const builds = snapshot.steps.filter((step) => !step.checks || CUES.supporting.test(requirement.text));
  const best = bestCover(wanted, builds);
  const keys = keyTermsOf(requirement.text);
  // A heading says what its steps are about, but it does none of the work.
  const topics = termsOf(best.map((step) => (step.section === snapshot.title ? '' : step.section)).join('\n'));
  const absent = [...wanted.keys()].filter((term) => !best.some((step) => termsOfStep(step).has(term)) && (keys.has(term) || !topics.has(term)));
  const absentKeys = absent.filter((term) => keys.has(term));
  const share = 1 - absent.length / (wanted.size || 1);
  const isShort = wanted.size <= SHORT;
  const lead = best[0] ? shareOf(wanted, termsOfStep(best[0])) : 0;
  const excluded = snapshot.passages.find(({ role, text }) => role !== 'prompts'
    && sentencesOf(text).some((sentence) => (role === 'excluded' || rulesOut(sentence)) && shareOf(wanted, termsOf(sentence)) > Math.max(lead, 0.49)));
  const isCovered = lead >= ENOUGH.near && (isShort ? share >= ENOUGH.short && !absentKeys.length : share >= ENOUGH.long && 2 * absentKeys.length <= keys.size);
  const wordsOf = (terms: readonly string[]): string => shorten(terms.map((term) => wanted.get(term)).join(', '), 100);

  if (isCovered && (!excluded || requirement.tag === 'CONSTRAINT')) {
    const names = namesOf(requirement.text).filter((name) => best.some((step) => `${step.text}${step.code}`.includes(name)));
    const alike = builds.filter((step) => best.includes(step) || shareOf(wanted, termsOfStep(step)) >= ENOUGH.short);
    const note = names.length ? `Both name ${shorten(names.join(', '), 100)}.` : `Shared terms: ${wordsOf([...wanted.keys()].filter((term) => !absent.includes(term)))}.`;
    return { coverage: 'covered', basis: names.length ? 'name' : 'terms', steps: linesOf(alike), note };
  }
  const { id } = requirement;
  const mention = id && snapshot.passages.find(({ text }) => cites({ cites: idsIn(text) }, requirement));
  const near = lead >= (isShort ? 2 : 1) * ENOUGH.near ? best : [];
  const note = [
    excluded && `Line ${excluded.line} ("${shorten(excluded.text, 120)}") seems to rule it out.`,
    mention && `Line ${mention.line} mentions ${id}, but no step cites it.`,
    !near.length ? 'No step comes near it.' : absent.length && `The nearest steps do not mention: ${wordsOf(absentKeys.length ? absentKeys : absent)}.`,
  ];
  return { coverage: 'open', basis: 'terms', steps: linesOf(near), note: note.filter(Boolean).join(' ') };
}

/** The step that holds most of the terms, then those on the same subject that add most. */
function bestCover(wanted: ReadonlyMap<string, string>, steps: readonly Step[]): Step[] {
  const best: Step[] = [];
  let left = [...wanted.keys()];
  let pool = steps.map((step) => ({ step, held: left.filter((term) => termsOfStep(step).has(term)) })).filter(({ held }) => held.length);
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
  const isNamed = (target: string): boolean => names.some((name) => `/${target}`.endsWith(`/${name}`) || (name.endsWith('/') && target.startsWith(name)));
  // "Do not change `a.ts`" forbids any edit; "Do not log in `a.ts`" only one kind.
  const forbidsEdits = names.length > 0 && [...wanted.keys()].every((term) => termsOf(`${names.join(' ')} edit file folder anything under alone unchanged untouched`).has(term));
  const breaking = forbidsEdits ? snapshot.steps.filter((step) => step.changes.some(isNamed)) : [];
  if (breaking.length) return { coverage: 'gap', basis: 'name', steps: linesOf(breaking), note: 'The plan changes what the request says to leave alone.' };

  const isAboutDependencies = wanted.has('dependency');
  const touches = (sentence: string): boolean => (isAboutDependencies && CUES.dependency.test(sentence)) || names.some((name) => sentence.includes(name))
    || shareOf(wanted, termsOf(sentence)) >= ENOUGH.restated;
  const keeps = (sentence: string): boolean => CUES.negation.test(sentence) || CUES.constraintOpening.test(sentence) || /\b(?:keep|preserv)/i.test(sentence);
  const suspects = snapshot.steps.filter((step) => !step.checks && sentencesOf(`${step.text}\n${step.code}`).some((sentence) => !keeps(sentence) && touches(sentence)));
  if (suspects.length) return { coverage: 'open', basis: 'terms', steps: linesOf(suspects).slice(0, STEPS_TOGETHER), note: 'A step touches what it rules out.' };

  const promise = snapshot.passages.find(({ role, text }) => role !== 'prompts' && sentencesOf(text).some((sentence) => (role === 'excluded' || keeps(sentence)) && touches(sentence)));
  const steps = linesOf(snapshot.steps.filter((step) => promise && step.line <= promise.line && promise.line <= step.endLine));
  if (promise) return { coverage: 'covered', basis: 'terms', steps, note: `Line ${promise.line} keeps to it, and no step touches it.` };
  if (forbidsEdits) return { coverage: 'covered', basis: 'name', steps, note: `No step names ${shorten(names.join(', '), 100)}.` };
  return { coverage: 'open', basis: 'terms', steps, note: 'The plan does not say whether it keeps to this.' };
}

function linesOf(steps: readonly Step[]): number[] {
  return steps.map((step) => step.line).sort((a, b) => a - b);
}
