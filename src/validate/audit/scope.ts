import { groupBy } from '../../base/collections';
import { CUES, MACHINERY } from '../../plan/lexicon/statements';
import { quoted } from '../labels';
import type { TracedStep } from '../read/steps';
import { namesOf, sentencesOf, termsOf } from '../read/terms';
import { type Brief, cites, rulesOut, termsOfStep } from './brief';

/** What the YAGNI auditor says of a step. `supporting` is tests, docs and plumbing for what was asked. */
export interface Scope {
  readonly line: number;
  readonly state: 'supporting' | 'unrelated' | 'open' | 'extra' | 'unwanted' | 'accepted';
  readonly note: string;
  readonly alternative?: string;
  readonly model?: string;
}

const DROP = 'Drop the step, or get it added to the request.';
/** A step that shares this many terms with the request is about it, whatever its title says. */
const WELL_ROOTED = 5;
const OBJECT_END = / (?:to|for|in|on|at|with|that|which|so|from|into|under|using|as) |[,:;(]|\. /;

/** Scope that nobody asked for. Words alone cannot prove that, so a step that builds something foreign stays open. */
export function auditScope({ snapshot, requirements, sources }: Brief): Scope[] {
  const request = sources.map((source) => source.text).join('\n');
  const asked = termsOf(request);
  const shared = (terms: ReadonlyMap<string, string>): number =>
    [...terms.keys()].filter((term) => asked.has(term) && !/^\d/.test(term)).length;
  const unasked = MACHINERY.filter(([cue]) => !cue.test(request));

  const isRelated = (step: TracedStep): boolean => shared(termsOfStep(step)) >= Math.min(2, termsOfStep(step).size / 4);
  const users = groupBy(
    snapshot.steps.filter(isRelated).flatMap((step) => namesOf(step.text).map((name) => ({ name, step }))),
    ({ name }) => name,
  );
  /** It names a file or symbol that another step, one on the request's subject, names too. */
  const isUsed = (text: string, step: TracedStep): boolean =>
    namesOf(text).some((name) => users.get(name)?.some((user) => user.step !== step));
  const isQuoted = (text: string): boolean =>
    Array.from(text.matchAll(/`([^`]+)`/g)).some(([, span = '']) => request.includes(span));

  function judge(step: TracedStep): Omit<Scope, 'line'> {
    const title = step.task;
    const sentences = sentencesOf(step.text).filter((sentence) => !rulesOut(sentence));
    const speculative = sentences.find((sentence) => CUES.speculative.test(sentence));
    const [, verb = '', rest = ''] = CUES.build.exec(title) ?? [];
    const object = rest.split(OBJECT_END, 1)[0] ?? '';
    const isCited = requirements.some((requirement) => cites(step, requirement));
    const machinery = namesOf(object).length ? undefined : unasked.find(([cue]) => cue.test(`${verb} ${object}`));
    if (speculative && !CUES.speculative.test(request)) {
      const note = `It builds for a need that the request does not state: ${quoted(speculative)}.`;
      return {
        state: 'extra',
        note,
        alternative: machinery?.[1] ?? "Build only what today's request needs, and add the rest when it is asked for.",
      };
    }
    if (isCited || step.checks || !sentences.length || CUES.supporting.test(verb ? object : title.slice(0, 30)))
      return { state: 'supporting', note: '' };
    const isPlumbing =
      step.cites.length > 0 ||
      CUES.plumbing.test(object) ||
      namesOf(object).length > 0 ||
      shared(termsOfStep(step)) >= WELL_ROOTED;
    const isForeign = verb
      ? !shared(termsOf(object)) && !isUsed(object, step) && !isQuoted(object) && !(isRelated(step) && isPlumbing)
      : CUES.buildUnspaced.test(title) && !CUES.supporting.test(title) && !isRelated(step);
    if (machinery || isForeign) {
      return {
        state: 'open',
        note: `The request says nothing of ${object ? quoted(object, 80) : 'what it adds'}.`,
        alternative: machinery?.[1] ?? DROP,
      };
    }
    return shared(termsOfStep(step)) || isUsed(step.text, step)
      ? { state: 'supporting', note: '' }
      : {
          state: 'unrelated',
          note: 'This step cites no requirement and shares no terms with the request.',
          alternative: DROP,
        };
  }

  return snapshot.steps.map((step) => ({ line: step.line, ...judge(step) }));
}
