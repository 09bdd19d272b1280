import { groupBy, uniqueBy } from '../base/collections';
import { ancestorsOf, type Item, type Plan } from '../plan/plan';
import { type Step, taskOf } from '../plan/steps';
import { blocksOf } from './blocks';
import { checkDeclarations } from './checks/declarations';
import { checkFiles, checkRuledOut } from './checks/files';
import { checkStatements } from './checks/statements';
import { checkSymbols } from './checks/symbols';
import type { Context } from './context';
import { isGap, type Observation } from './observation';
import type { StepStatus } from './report';

/** A task with what was seen of it, or a section that asks for something outside all tasks. */
export interface Judged {
  readonly item: Item;
  readonly step?: Step;
  readonly status: StepStatus;
  readonly observations: readonly Observation[];
}

export async function observeWork(context: Context): Promise<Observation[]> {
  const blocks = blocksOf(context);
  const declarations = await checkDeclarations(context, blocks);
  const ofCode = [...declarations, ...checkStatements(context, blocks)];
  const files = checkFiles(context, blocks, ofCode);
  const symbols = await checkSymbols(context, new Set(declarations.map(({ target }) => target)));
  // A file's own gap says it for all that was meant to go there.
  const untouched = new Set(files.filter(isGap).map(({ file }) => file));
  const rest = [...ofCode, ...symbols].filter(
    (one) => !isGap(one) || !untouched.has(one.file) || symbols.includes(one),
  );
  return [...files, ...rest, ...checkRuledOut(context)].sort((a, b) => a.at.start - b.at.start);
}

/** A plan's tasks in order. Its sub-steps count toward their task. */
export function judgeSteps(plan: Plan, observations: readonly Observation[]): Judged[] {
  const byOwner = groupBy(
    observations,
    ({ item }) => taskOf(plan, item)?.item ?? ancestorsOf(plan.items, item).find(({ level }) => level) ?? item,
  );
  const tasks = new Map(
    plan.steps.filter((step) => taskOf(plan, step.item) === step && !step.struck).map((step) => [step.item, step]),
  );
  return plan.items.flatMap((item): Judged | [] => {
    const step = tasks.get(item);
    const own = uniqueBy(byOwner.get(item) ?? [], ({ result, target, file }) => `${result} ${target} ${file?.path}`);
    const isListed = step ? item.role !== 'checks' || own.length > 0 : tasks.size ? own.some(isGap) : own.length > 0;
    return isListed ? { item, step, status: statusOf(own), observations: own } : [];
  });
}

function statusOf(observations: readonly Observation[]): StepStatus {
  if (!observations.length) return 'unchecked';
  const gaps = observations.filter(isGap);
  if (!gaps.length) return observations.some(({ result }) => result === 'differs') ? 'differs' : 'done';
  const isBegun =
    gaps.length < observations.length ||
    gaps.some(({ result }) => /^(?:function-|test-skipped|ruled-out)/.test(result));
  return isBegun ? 'partial' : 'not-started';
}
