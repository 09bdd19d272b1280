import { groupBy, unique, uniqueBy } from '../base/collections';
import { declaredIn } from '../codebase/declared';
import { onlyChecks } from '../plan/asks';
import type { CodeEdit } from '../plan/edit';
import { ancestorsOf, type Item } from '../plan/item';
import { isGroup, type Step, taskOf } from '../plan/steps';
import { type Block, blocksOf } from './blocks';
import { checkDeclarations } from './checks/declarations';
import { checkFiles } from './checks/files';
import { checkStubs, signsOfWork } from './checks/prose';
import { checkRuledOut } from './checks/ruled-out';
import { checkStatements } from './checks/statements';
import { checkSymbols } from './checks/symbols';
import type { Context } from './context';
import { shareIn, stemsOf } from './likeness';
import { newStemsOf } from './new-lines';
import { isGap, type Observation } from './observation';
import type { StepStatus } from './report';

/** A task with what was seen of it, or a section that asks for something outside all tasks. */
export interface Judged {
  readonly item: Item;
  readonly step?: Step;
  readonly status: StepStatus;
  readonly observations: readonly Observation[];
}

export interface Judgement {
  readonly steps: readonly Judged[];
  /** The tasks that build nothing, such as "Run the tests". */
  readonly checks: readonly Step[];
  /** All that was seen, in no step too. */
  readonly observations: readonly Observation[];
  /** The plan's code that a limit kept from being compared, each with the reason as a clause. */
  readonly unread: ReadonlyMap<CodeEdit, string>;
}

/** A mere change to a file is a task's own where the new lines hold this much of its words. */
const OWN_CHANGE = 0.2;
/** A task with fewer words says too little for that, and has any file to itself that no other task edits. */
const ENOUGH_WORDS = 5;
/** One word that the files lack may be no more than the plan's way to say it. */
const FEWEST_NOVEL_WORDS = 2;

/** A plan's tasks in order. Sub-steps count toward their task. */
export async function judgeSteps(context: Context): Promise<Judgement> {
  const { plan } = context;
  const { blocks, unread } = blocksOf(context);
  const observations = await observeWork(context, blocks);
  const ownerOf = ({ item }: { readonly item: Item }): Item =>
    taskOf(plan, item)?.item ?? [item, ...ancestorsOf(plan.items, item)].find(({ level }) => level) ?? item;
  const byOwner = groupBy(observations, ownerOf);
  const partlyRead = new Set([...unread.keys()].map(ownerOf));
  const byFile = groupBy(
    observations.filter(({ item }) => taskOf(plan, item)),
    ({ file }) => file,
  );
  const tasks = plan.steps.filter((step) => taskOf(plan, step.item) === step && !isGroup(step) && !step.struck);
  const checks = tasks.filter(
    (step) =>
      onlyChecks(plan, step) &&
      !asksForEdits(context, step) &&
      !byOwner.get(step.item)?.some(({ result }) => result !== 'changed'),
  );
  const byItem = new Map(tasks.map((step) => [step.item, step]));

  function judge(item: Item, step: Step | undefined): Judged {
    const direct = byOwner.get(item) ?? [];
    const seen = step && !direct.length ? signsOfWork(context, step) : direct;
    const isShared = (one: Observation): boolean =>
      byFile.get(one.file)?.some((other) => ownerOf(other) !== item) ?? false;
    const words = stemsOf((step?.items ?? []).map(({ text }) => text.replace(/\S*\/\S*/g, '')).join('\n'));
    const isFirm = (one: Observation): boolean =>
      !isGap(one) && (one.result !== 'changed' || (!isShared(one) && (words.size < ENOUGH_WORDS || isNewName(one))));
    // Other work on the same file shows nothing of this one.
    const counts = !step || seen.some(isFirm) || (!seen.some(isGap) && sharesWords(words, seen));
    const own = uniqueBy(
      counts ? seen : seen.filter(isGap),
      ({ result, target, file }) => `${result} ${target} ${file?.path}`,
    );
    const status = partlyRead.has(item) && !own.some(isGap) ? 'unchecked' : statusOf(own);
    return { item, step, status, observations: own };
  }

  const steps = plan.items.flatMap((item): Judged | [] => {
    const step = byItem.get(item);
    if (step) return checks.includes(step) ? [] : judge(item, step);
    const own = byOwner.get(item) ?? [];
    return (tasks.length ? own.some(isGap) : own.length) ? judge(item, undefined) : [];
  });
  return { steps, checks, observations, unread };
}

async function observeWork(context: Context, blocks: readonly Block[]): Promise<Observation[]> {
  const declarations = await checkDeclarations(context, blocks);
  const ofCode = [...declarations, ...checkStatements(context, blocks)];
  const files = checkFiles(context, blocks, ofCode);
  const symbols = await checkSymbols(
    context,
    new Set([
      ...declarations.map(({ target }) => target),
      ...blocks.filter(({ hasTests }) => hasTests).flatMap(({ code }) => declaredIn(code).map(({ name }) => name)),
    ]),
  );
  // A file's own gap stands for all the code that its task gives for it.
  const untouched = files.filter(isGap);
  const isTold = (one: Observation): boolean =>
    isGap(one) &&
    untouched.some(
      ({ file, item }) => file === one.file && taskOf(context.plan, item) === taskOf(context.plan, one.item),
    );
  const stubs = checkStubs(files, [...declarations, ...symbols]);
  return [...files, ...ofCode.filter((one) => !isTold(one)), ...symbols, ...stubs, ...checkRuledOut(context)].sort(
    (a, b) => a.at.start - b.at.start,
  );
}

function asksForEdits({ plan }: Context, { item }: Step): boolean {
  return plan.edits.some((edit) => edit.isSure && edit.kind !== 'patch' && taskOf(plan, edit.item)?.item === item);
}

function isNewName({ file, built, target }: Observation): boolean {
  return built !== undefined && !file?.before?.text.includes(target);
}

function sharesWords(words: ReadonlySet<string>, seen: readonly Observation[]): boolean {
  const files = unique(seen.flatMap(({ file }) => file ?? []));
  const came = new Set(files.flatMap((file) => [...newStemsOf(file)]));
  const before = files.map((file) => file.before?.text.toLowerCase() ?? '');
  // The words that the files lacked tell what the task is about.
  const novel = [...words].filter((word) => !before.some((text) => text.includes(word)));
  return (
    shareIn(words, came) >= OWN_CHANGE && (novel.length < FEWEST_NOVEL_WORDS || novel.some((word) => came.has(word)))
  );
}

function statusOf(observations: readonly Observation[]): StepStatus {
  if (!observations.length) return 'unchecked';
  if (!observations.some(isGap)) return observations.some(({ result }) => result === 'differs') ? 'differs' : 'done';
  const showsWork = (one: Observation): boolean =>
    !isGap(one) ||
    /^(?:function-|test-skipped|ruled-out)/.test(one.result) ||
    (one.result === 'call-absent' && one.built !== undefined);
  return observations.some(showsWork) ? 'partial' : 'not-started';
}
