import { groupBy } from '../../base/collections';
import { listed } from '../../base/words';
import { WORK } from '../../plan/lexicon/work';
import type { Answer } from '../answers';
import type { TracedStep } from '../read/steps';
import { namesOf, shareOf, termsOf } from '../read/terms';
import { type Brief, cites, isTranslated, termsOfStep } from './brief';
import { DROP, fitOf, isLinked } from './fit';

/** Whether a step was asked for. */
export interface Scope {
  readonly line: number;
  /** `needed` has a link, or builds nothing. `unlinked` is needed once a requirement is traced to it, and open otherwise. */
  readonly state: 'needed' | 'unlinked' | 'open' | 'extra' | 'unwanted' | 'accepted';
  readonly note: string;
  readonly alternative?: string;
  readonly proposed?: Answer;
  readonly model?: string;
}

const MOST_WORDS = 8;

/** Every step that builds something needs a link or an answer. */
export function auditScope(brief: Brief): Scope[] {
  const { snapshot, requirements, sources } = brief;
  const asked = termsOf(sources.map(({ text }) => text).join('\n'));
  const isRelated = (step: TracedStep): boolean => shareOf(termsOfStep(step), asked) > 0;
  const users = groupBy(
    snapshot.steps.filter(isRelated).flatMap((step) => namesOf(step.text).map((name) => ({ name, step }))),
    ({ name }) => name,
  );

  function scopeOf(step: TracedStep): Omit<Scope, 'line'> {
    const { doubt, novelty, isChore, isClose, ownWords } = fitOf(step, brief);
    if (doubt) {
      const proposed = doubt.isMeans && !novelty && isRelated(step) ? 'skip' : undefined;
      return { state: 'open', note: doubt.note, alternative: doubt.alternative, proposed };
    }
    if (step.checks || isChore || requirements.some((requirement) => isLinked(step, requirement, brief)))
      return { state: 'needed', note: '' };
    if (novelty) return { state: 'open', note: novelty, alternative: DROP };
    const ids = requirements.flatMap((requirement) => (cites(step, requirement) ? (requirement.id ?? []) : []));
    const [cited] = ids;
    if (cited && isTranslated(brief)) {
      const note = `It cites ${ids.join(', ')} in another language than the request's. Check that it does that, and no more.`;
      return { state: 'open', proposed: 'skip', note, alternative: DROP };
    }
    const own = ownWords.length ? ` Not in the request: ${listed(ownWords, MOST_WORDS)}.` : '';
    const supports = { state: isClose ? 'unlinked' : 'open', proposed: 'skip', alternative: DROP } as const;
    if (cited && isRelated(step))
      return { ...supports, note: `It cites ${cited}, but its words do not show that it is about that.${own}` };
    if (isRelated(step))
      return { ...supports, note: `It cites no requirement, but shares words with the request.${own}` };
    const used = namesOf(step.text).find((name) => users.has(name));
    if (used) return { ...supports, note: `It cites no requirement, but another step names ${used} too.` };
    if (WORK.chore.test(step.task) || WORK.process.test(step.task))
      return { ...supports, note: `It reads as housekeeping.${own}` };
    return { state: 'open', note: 'It shares no words with the request.', alternative: DROP };
  }

  return snapshot.steps.map((step) => ({ line: step.line, ...scopeOf(step) }));
}
