import { cached } from '../../../base/collections';
import { nameOfStep } from '../../../plan/step-names';
import type { Step, StepLink, StepMention } from '../../../plan/steps';
import { type Check, type Draft, inPlan, searched } from '../check';
import { superseded, whole } from './contradictions';

/** A longer chain of dependencies is not followed, which keeps the call stack small. */
const LONGEST_CHAIN = 500;

/** Steps wait only for steps that the plan has, and not in a circle. None is left standing once another supersedes it. */
export const stepLinks: Check = {
  run({ plan }) {
    const steps = plan.steps.filter(({ struck }) => !struck);
    const replaced = steps.flatMap(({ index, supersedes }) =>
      supersedes.filter(({ step }) => step.index < index && !step.struck && !/superseded|obsolete/i.test(step.title)),
    );
    return [
      ...replaced.map(({ item, step }) => superseded(step.item, item)),
      ...steps.flatMap(({ unknownDependencies, done }) => (done ? [] : unknownDependencies.map(notFound))),
      ...cycles(steps),
    ];
  },
};

function notFound(mention: StepMention): Draft {
  const { item, start, end } = mention;
  const name = mention.word ? nameOfStep(mention) : `step ${item.text.slice(start - item.start, end - item.start)}`;
  return {
    item,
    at: mention,
    target: item.text.slice(start - item.start, end - item.start),
    code: 'step-not-found',
    classification: 'risky',
    summary: `no ${name}`,
    message: `This depends on ${name}, which the plan does not have.`,
    evidence: [searched(`No ${name} among the plan's steps`)],
  };
}

function cycles(steps: readonly Step[]): Draft[] {
  const finished = new Map<Step, true>();
  const drafts: Draft[] = [];
  const path: { readonly from: Step; readonly link: StepLink }[] = [];

  function visit(step: Step): true {
    for (const link of step.dependencies) {
      path.push({ from: step, link });
      const start = path.findIndex(({ from }) => from === link.step);
      const circle = path.slice(start).map((own) => own.link);
      if (start >= 0) drafts.push(cycle(link, circle));
      else if (path.length < LONGEST_CHAIN) cached(finished, link.step, () => visit(link.step));
      path.pop();
    }
    return true;
  }

  for (const step of steps) cached(finished, step, () => visit(step));
  return drafts;
}

function cycle(last: StepLink, circle: readonly StepLink[]): Draft {
  return {
    ...whole(last.item),
    code: 'step-cycle',
    classification: 'risky',
    summary: 'steps wait on each other',
    message: `Steps depend on each other in a circle: ${[last, ...circle].map(({ step }) => step.id).join(' → ')}.`,
    evidence: circle.map(({ item }) => inPlan(item)),
  };
}
