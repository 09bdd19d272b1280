import { shorten } from '../../base/words';
import { CUES, MACHINERY } from '../read/cues';
import type { Step } from '../read/steps';
import { sentencesOf, termsOf } from '../read/terms';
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
const TASK_MARKS = /^(?:(?:task|step) \d+[:.]? |T\d+ |[\d.]+ |\[\w{1,6}\] |\(P\) |[-—–] ){0,5}/i;
const OBJECT_END = / (?:to|for|in|on|at|with|that|which|so|from|into|under|using|as) |[,:;(]|\. /;

/** Scope that nobody asked for. Words alone cannot prove that, so a step that builds something foreign stays open. */
export function auditScope({ snapshot, requirements, sources }: Brief): Scope[] {
  const request = sources.map((source) => source.text).join('\n');
  const asked = termsOf(request);
  const shared = (terms: ReadonlyMap<string, string>): number => [...terms.keys()].filter((term) => asked.has(term) && !/^\d/.test(term)).length;
  const unasked = MACHINERY.filter(([cue]) => !cue.test(request));

  function judge(step: Step): Omit<Scope, 'line'> {
    const title = step.title.replace(TASK_MARKS, '');
    const sentences = sentencesOf(step.text).filter((sentence) => !rulesOut(sentence));
    const speculative = sentences.find((sentence) => CUES.speculative.test(sentence));
    const [, verb = '', rest = ''] = CUES.build.exec(title) ?? [];
    const object = rest.split(OBJECT_END, 1)[0] ?? '';
    const isCited = requirements.some((requirement) => cites(step, requirement));
    const machinery = unasked.find(([cue]) => cue.test(`${verb} ${object}`));
    if (speculative && !CUES.speculative.test(request)) {
      const note = `It builds for a need that the request does not state: "${shorten(speculative, 140)}"`;
      return { state: 'extra', note, alternative: machinery?.[1] ?? 'Build only what today\'s request needs, and add the rest when it is asked for.' };
    }
    if (isCited || step.checks || !sentences.length || CUES.supporting.test(verb ? object : title.slice(0, 30))) return { state: 'supporting', note: '' };
    const isRelated = shared(termsOfStep(step)) >= Math.min(2, termsOfStep(step).size / 4);
    const isForeign = verb ? !shared(termsOf(object)) && !(isRelated && (step.cites.length || CUES.plumbing.test(object) || object.includes('`')))
      : CUES.buildUnspaced.test(title) && !CUES.supporting.test(title) && !isRelated;
    if (machinery || isForeign) {
      return { state: 'open', note: `The request says nothing of ${object ? `"${shorten(object.replace(/\.$/, ''), 80)}"` : 'what it adds'}.`, alternative: machinery?.[1] ?? DROP };
    }
    return shared(termsOfStep(step)) ? { state: 'supporting', note: '' } : { state: 'unrelated', note: 'It cites no requirement and shares no terms with the request.', alternative: DROP };
  }

  return snapshot.steps.map((step) => ({ line: step.line, ...judge(step) }));
}
