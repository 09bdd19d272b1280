import { groupBy } from '../../../base/collections';
import { isEdit } from '../../../plan/reference';
import { nameOfStep } from '../../../plan/step-names';
import { type Step, stepOf, withParents } from '../../../plan/steps';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { about, type Check, type Draft, inPlan } from '../check';

/** Steps that are marked to run side by side do not write one file. */
export const parallelTasks: Check = {
  run(context) {
    const batches = batchesOf(context.plan.steps);
    const writes = (batches.size ? context.replay.targets : []).filter(isWrite).flatMap((target) => {
      const step = withParents(stepOf(context.plan, target.item)).find((own) => batches.has(own));
      return step ? [{ target, step }] : [];
    });
    const byFile = groupBy(writes, ({ target, step }) => `${batches.get(step)} ${target.path}`);
    return [...byFile.values()].flatMap(([first, ...rest]) => {
      const second = first && rest.find(({ step }) => step !== first.step && !step.dependencies.length);
      return first && second ? clash(second.target, first.target, first.step) : [];
    });
  },
};

/** Each open parallel step with the number of its batch: the parallel steps that follow each other under one parent. */
function batchesOf(steps: Context['plan']['steps']): Map<Step, number> {
  const batches = new Map<Step, number>();
  for (const siblings of groupBy(steps, ({ item }) => item.parent).values()) {
    let batch: number | undefined;
    for (const step of siblings) {
      batch = step.parallel ? (batch ?? step.index) : undefined;
      if (batch !== undefined && !step.done && !step.struck) batches.set(step, batch);
    }
  }
  return batches;
}

function isWrite({ reference, form, matches }: Target): boolean {
  return (
    form === 'file' && matches.length <= 1 && isEdit(reference) && reference.force !== 'named' && !reference.mention
  );
}

function clash(target: Target, earlier: Target, step: Step): Draft {
  const name = nameOfStep(step) || `line ${step.item.line}`;
  return {
    ...about(target),
    code: 'parallel-conflict',
    classification: 'risky',
    summary: `also written by ${name}`,
    message: `This step is marked to run in parallel with the one on line ${step.item.line}, and both write ${target.path}.`,
    evidence: [inPlan(earlier.item)],
  };
}
