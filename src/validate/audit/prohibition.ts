import picomatch from 'picomatch';
import { plural, shorten } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import { CHANGE_KINDS, LEAVE_IT } from '../../plan/lexicon/work';
import type { Demand } from '../read/requirements';
import type { Change } from '../read/snapshot';
import type { TracedStep } from '../read/steps';
import { namesOf, sentencesOf, shareOf, termsOf } from '../read/terms';
import { type Brief, cites, linesOf } from './brief';
import type { Verdict } from './verdicts';

/** A longer constraint also asks for behaviour, which steps have to build. */
const MOST_TERMS = 14;
/** The share of a prohibition's terms at which a step speaks of the same thing. */
const SAME_SUBJECT = 0.6;
const MOST_SUSPECTS = 3;

/**
 * Holds a prohibition against the plan's edits. The plan's own promise to keep it counts for nothing.
 * Undefined for a requirement that is no prohibition.
 */
export function traceProhibition(requirement: Demand, { snapshot }: Brief): Verdict | undefined {
  if (!isProhibition(requirement)) return undefined;
  const text = requirement.text.replace(/^out of scope:/i, '');
  const names = namesOf(text);
  // "Do not change `a.ts`" forbids any edit of it; "Do not log in `a.ts`" only one kind.
  const thing = names
    .reduce((rest, name) => rest.replaceAll(name, ''), text)
    .replace(/`|\(\)/g, '')
    .replace(LEAVE_IT, '')
    .replace(/\s+/g, ' ')
    .trim();
  const isOfNames = names.length > 0 && /^(?:and|or| )*$/.test(thing);
  const kind = names.length ? undefined : CHANGE_KINDS.find(({ named }) => named.test(thing));

  const isForbidden = ({ target }: Change): boolean =>
    isOfNames ? names.some((name) => isWithin(target, name)) : Boolean(kind?.files?.test(target));
  const edit = snapshot.changes.find((change) => change.isSure && isForbidden(change));
  if (edit) {
    const note = `Line ${edit.line} changes ${shorten(edit.target, 100)}.`;
    return { coverage: 'gap', basis: 'edits', steps: [edit.step], note };
  }
  for (const step of snapshot.steps.filter(({ checks }) => !checks)) {
    const spans = doneIn(step).flatMap((sentence) => sentence.match(/`[^`]+`/g) ?? []);
    const code = kind?.code?.exec([step.code, ...spans].join('\n'))?.[0];
    if (code) return { coverage: 'gap', basis: 'edits', steps: [step.line], note: 'Its code makes such a change.' };
  }

  const wanted = termsOf(text);
  const touches = (sentence: string): boolean =>
    Boolean(kind?.hints.test(sentence)) ||
    names.some((name) => sentence.includes(name)) ||
    shareOf(wanted, termsOf(sentence)) >= SAME_SUBJECT;
  const isLookedUp = isOfNames || kind !== undefined;
  const suspects = snapshot.steps.filter(
    (step) =>
      snapshot.changes.some((change) => change.step === step.line && isForbidden(change)) ||
      // A step that cites "must not log tokens" speaks of tokens in order to keep it.
      (!step.checks && (isLookedUp || !cites(step, requirement)) && doneIn(step).some(touches)),
  );
  if (suspects.length && (isLookedUp || !snapshot.steps.some((step) => cites(step, requirement)))) {
    const steps = linesOf(suspects).slice(0, MOST_SUSPECTS);
    return { coverage: 'open', basis: 'terms', steps, note: 'A step touches what it rules out.' };
  }
  const editing = new Set(snapshot.changes.map(({ step }) => step));
  const statesEdits = editing.size > 0 && 2 * editing.size >= snapshot.steps.filter(({ checks }) => !checks).length;
  if (isLookedUp && statesEdits) {
    const note = `The plan states ${plural(snapshot.changes.length, 'edit')}, and none is of that kind.`;
    return { coverage: 'covered', basis: 'edits', steps: [], note };
  }
  // "Rotation must not lose a line" takes work, so it is traced as any other requirement.
  if (!isLookedUp && !CUES.constraintOpening.test(requirement.text)) return undefined;
  const why = isLookedUp
    ? 'most steps state no edit to check it against'
    : "the plan's edits cannot show that it is kept";
  return {
    coverage: 'open',
    basis: 'terms',
    steps: [],
    proposed: 'yes',
    note: `No step speaks against it, but ${why}.`,
  };
}

function isProhibition({ tag, text }: Demand): boolean {
  return (
    tag === 'CONSTRAINT' &&
    termsOf(text).size <= MOST_TERMS &&
    (CUES.negation.test(text) || /^(?:keep|leave|preserve|out of scope)/i.test(text))
  );
}

/** The sentences of a step, without those that say what it leaves undone. */
function doneIn({ task, text }: TracedStep): string[] {
  return [task, ...sentencesOf(text).slice(1)].filter((sentence) => !CUES.constraintOpening.test(sentence));
}

/** `name` is a file, a folder, a glob or a symbol. */
function isWithin(target: string, name: string): boolean {
  const pattern = name.replace(/^\.?\/|\/$/g, '');
  return pattern !== '' && picomatch.isMatch(target, [`**/${pattern}`, `**/${pattern}/**`], { dot: true });
}
