import { unique } from '../../../base/collections';
import { isDistinctive, wordsOfName } from '../../../base/identifiers';
import { isProse } from '../../../base/languages';
import { codeOf, textOf } from '../../../codebase/codebase';
import { nameOf, stemOf } from '../../../codebase/file-tree';
import { type Code, lineBefore, wordOffsets } from '../../../codebase/lexical';
import { fenceLanguage } from '../../../plan/block-references';
import { ancestorsOf, withDescendants } from '../../../plan/item';
import { isEdit, takesAway } from '../../../plan/reference';
import { taskOf } from '../../../plan/steps';
import type { Context } from '../../context/context';
import { identifiersOf } from '../../context/names';
import type { Target } from '../../context/replay';
import { moduleWord } from '../../dry-run/breakage';
import { ALREADY_DONE, STEP_DONE } from '../../findings/already-done';
import { byCommit } from '../../history/past';
import type { Evidence } from '../../report';
import { about, type Check, type Draft, inCode, judgeEach } from '../check';

/** What stands before a module's name on the line that imports it. */
const IMPORTS = /^\s*(?:import|from|(?:pub )?(?:use|mod)|#include)\b|\bfrom ['"]|\brequire/;

/** How much of what the plan shows an older file must have, to be its work. A rewritten document keeps many of its lines. */
const LEAST_SHARE = { code: 0.5, document: 0.9 };
const LONGEST_COMMON_LINE = 20;
const DONE_OR_OVERWRITES = 'Either this step is done, or it would overwrite the file.';

/** A step creates a file that exists: harmless where that is the plan's own work, risky where it is something else. */
export const createdPaths: Check = {
  async run(context) {
    const { targets } = context.replay;
    const existing = targets.filter((target) => createsWhatExists(context, target));
    const all = (await Promise.all(existing.map((target) => readCreated(context, target)))).flat();
    const known = all.filter(({ holdsWork }) => holdsWork);
    const isBuilt = isMostlyThere(context, all);
    return [
      ...(await judgeEach(all, async (one) => {
        const isDone = one.holdsWork || (await cameWithWork(context, one, known));
        return !isDone && isBuilt && !one.isShown && !one.isNew ? perhapsDone(one) : draftOf(one, isDone);
      })),
      ...targets.flatMap((target) => clashInCase(context, target) ?? []),
    ];
  },
};

/**
 * One file may clash with another's by chance. Where most of a plan's new files are there, the plan has most likely been built.
 * A file that came after the plan is judged by its commit instead.
 */
function isMostlyThere({ replay }: Context, existing: readonly Created[]): boolean {
  const absent = replay.targets.filter(
    ({ reference, form, matches }) =>
      reference.intent === 'create' && !reference.mention && form === 'file' && !matches.length,
  );
  const there = unique(existing.map(({ target }) => target.path)).length;
  return there > 1 && there > unique(absent.map(({ path }) => path)).length;
}

function clashInCase({ tree, replay }: Context, target: Target): Draft | undefined {
  const { reference, matches, path } = target;
  if (reference.intent !== 'create' || reference.mention || matches.length) return undefined;
  const twin = tree.filesNamedLike(nameOf(path)).find((file) => file.toLowerCase() === path.toLowerCase());
  if (!twin || twin === path || replay.removersOf(twin).length) return undefined;
  const message = `${twin} exists, and on macOS and Windows creating ${path} would overwrite it.`;
  return {
    ...about(target),
    code: 'file-exists',
    classification: 'risky',
    summary: 'exists in another case',
    message,
    evidence: [inCode(twin)],
  };
}

function createsWhatExists({ replay, plan, planPath, tree }: Context, target: Target): boolean {
  const { reference, matches, form, path, item } = target;
  if (path === planPath) return false;
  if (reference.intent !== 'create' || reference.mention || item.done || form !== 'file' || matches.length !== 1)
    return false;
  // A short path that happens to end a longer one says nothing of where the new file goes.
  const isAtRoot =
    tree.filesEndingWith(path).length === 1 &&
    target.isFromBase &&
    ![item, ...ancestorsOf(plan.items, item)].some((above) =>
      replay.targetsIn(above).some((other) => other.form === 'folder'),
    );
  const isExact = reference.path.endsWith(path)
    ? path.includes('/') || reference.force === 'label' || isAtRoot
    : reference.path.split('/').length > 1 && target.isFromBase;
  const task = taskOf(plan, item);
  const isListedToModify = (other: Target): boolean =>
    other.reference.intent === 'modify' &&
    other.reference.force === 'label' &&
    other.item.index < item.index &&
    taskOf(plan, other.item) === task;
  return (
    Boolean(isExact) &&
    !(task && reference.force !== 'label' && replay.sameAs(target).some(isListedToModify)) &&
    // "Create: `a.ts` (extend the existing `a.ts`)" knows that it is there.
    !replay.targetsIn(item).some((other) => other.path === path && other.reference.intent === 'modify') &&
    !replay.sameAs(target).some((other) => other.item.index < item.index && takesAway(other.reference))
  );
}

/** A file that a step creates, and that is there. */
interface Created {
  readonly target: Target;
  /** The last one to touch it since the plan. Empty where it is older, or not committed. */
  readonly commit: readonly Evidence[];
  readonly isOlderThanPlan: boolean;
  /** It has come since the plan, in that commit or in this working tree. */
  readonly isNew: boolean;
  /** By its own text. */
  readonly holdsWork: boolean;
  /** The plan shows its text, so the two can be compared. */
  readonly isShown: boolean;
}

async function readCreated(context: Context, target: Target): Promise<Created | []> {
  const { path } = target;
  const code = await codeOf(context.codebase, path);
  if (code && !code.text.trim()) return [];
  const baseline = await context.past.baselineOf(target.reference.text);
  const isOlderThanPlan =
    baseline !== undefined && (await baseline.read(path)) !== undefined && !(await baseline.isNewIn(path));
  const commit = baseline && !isOlderThanPlan ? await baseline.blame([path]) : [];
  const isWrittenHere =
    baseline !== undefined &&
    !commit.length &&
    (await baseline.read(path)) === undefined &&
    (await context.past.isNewer(path));
  const holdsWork = code ? isPlansWork(context, target, code, { isOlderThanPlan, isWrittenHere }) : !isOlderThanPlan;
  const isShown = context.snippets.some(({ file }) => file?.path === path) || textShownFor(context, target) !== '';
  return { target, commit, isOlderThanPlan, isNew: isWrittenHere || commit.length > 0, holdsWork, isShown };
}

/**
 * A builder may choose other names than the plan's. A new file is still the plan's work where it came together with
 * `known` work, or where that work or another file of its task has begun to import it.
 */
async function cameWithWork(context: Context, created: Created, known: readonly Created[]): Promise<boolean> {
  const { plan, replay, codebase, past } = context;
  const { target, isNew } = created;
  if (!isNew) return false;
  const others = known.filter((other) => other.isNew && other.target.path !== target.path);
  if (others.some((other) => byCommit(other.commit) === byCommit(created.commit))) return true;
  const ofTask = (taskOf(plan, target.item)?.items ?? [target.item])
    .flatMap((item) => replay.targetsIn(item))
    .filter(({ reference, path }) => isEdit(reference) && !reference.mention && path !== target.path);
  const word = moduleWord(target.path);
  const imports = (text = ''): boolean => wordOffsets(text, word).some((at) => IMPORTS.test(lineBefore(text, at)));
  const baseline = await past.baselineOf(target.reference.text);
  for (const { path } of word ? [...others.map((other) => other.target), ...ofTask] : [])
    if (imports(await textOf(codebase, path)) && !imports(await baseline?.read(path))) return true;
  return false;
}

/** It has no rationale, since a wrong guess would cost the file. */
function perhapsDone({ target }: Created): Draft {
  return {
    ...about(target),
    code: STEP_DONE,
    classification: 'stale',
    summary: 'already exists',
    message: `${target.path} exists, like most of the files that the plan creates. ${DONE_OR_OVERWRITES}`,
    evidence: [inCode(target.path)],
  };
}

function draftOf({ target, commit, isOlderThanPlan, isShown }: Created, isDone: boolean): Draft {
  const { path } = target;
  const common = { ...about(target), evidence: [inCode(path), ...commit] };
  if (isDone) {
    const message = `${path} exists and holds this step's work.`;
    return {
      ...common,
      code: STEP_DONE,
      classification: 'stale',
      summary: 'already done',
      message,
      rationale: ALREADY_DONE,
    };
  }
  const isThere = `${path} ${commit.length ? `was added${byCommit(commit)}` : 'already exists'}`;
  const message = isShown
    ? `${isThere} and differs from what the plan shows; creating it would overwrite that.`
    : `${isThere}, though the plan takes it to be new. ${DONE_OR_OVERWRITES}`;
  return {
    ...common,
    code: 'file-exists',
    classification: 'risky',
    summary: 'already exists',
    message,
    explainedByWork: isOlderThanPlan,
  };
}

interface Origin {
  readonly isOlderThanPlan: boolean;
  /** It was written in this working tree after the plan, so no commit of another's brought it. */
  readonly isWrittenHere: boolean;
}

/** By the names that the plan gives the file, or where it gives none, by its origin or the words that the two share. */
function isPlansWork(
  context: Context,
  target: Target,
  code: Code,
  { isOlderThanPlan, isWrittenHere }: Origin,
): boolean {
  const { plan, replay, snippets, names } = context;
  const held = identifiersOf(code);
  const proposed = snippets.filter(({ file }) => file?.path === target.path);
  const document = isOlderThanPlan && isProse(target.path) ? textShownFor(context, target) : '';
  // Both ways, since a fence inside the document cuts its block short.
  if (document)
    return Math.min(shareOfLines(document, code.text), shareOfLines(code.text, plan.text)) >= LEAST_SHARE.document;
  const shareHeld = shareOfLines(proposed.map((snippet) => snippet.code.text).join('\n'), code.text);
  if (isOlderThanPlan && !Number.isNaN(shareHeld)) return shareHeld >= LEAST_SHARE.code;
  const shown = proposed.flatMap((snippet) =>
    [...identifiersOf(snippet.code)].filter(
      (name) => isDistinctive(name) && snippet.code.declarationOf(name) !== undefined,
    ),
  );
  const items = replay
    .sameAs(target)
    .filter(({ reference }) => reference.intent === 'create')
    .flatMap(({ item }) => withDescendants(plan, item));
  const said = items.flatMap(({ references }) =>
    references.flatMap((reference) => (reference.kind === 'symbol' ? [reference.name] : [])),
  );
  const expected = unique([...shown, ...said]);
  const share = expected.filter((name) => held.has(name)).length / expected.length;
  if (share >= (isOlderThanPlan ? 0.6 : 0.3)) return true;
  if (isOlderThanPlan) return isRetold(context, code);
  if (isWrittenHere && !expected.length) return true;
  const task = taskOf(plan, target.item)?.items ?? withDescendants(plan, target.item);
  const taskWords = new Set(
    wordsOfName(`${stemOf(target.path)} ${plan.title} ${task.map(({ text }) => text).join(' ')}`),
  );
  const ownWords = unique(wordsOfName(code.language ? code.bare() : code.text)).filter((word) => word.length > 3);
  const sharesNames = [...held].some(
    (name) => isDistinctive(name) && names.isIntroduced(name) && code.offsetsOf(name).length > 0,
  );
  return (
    sharesNames ||
    (!expected.length &&
      ownWords.filter((word) => taskWords.has(word)).length >= Math.min(3, ownWords.length / 2 + 0.1))
  );
}

/** The markdown blocks that follow a document's name. */
function textShownFor({ plan, replay }: Context, { path }: Target): string {
  return plan.items
    .filter((item) => item.shape === 'code' && /^(?:markdown|md)$/i.test(fenceLanguage(item.label)))
    .filter((item) => replay.filesAround(item)[0]?.path === path)
    .map(({ text }) => text)
    .join('\n');
}

/** How many of a text's telling lines the other has. NaN where it has no such lines. */
function shareOfLines(text: string, other: string): number {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length > LONGEST_COMMON_LINE);
  return lines.filter((line) => other.includes(line)).length / lines.length;
}

/** A plan that was committed after its work, as a rebase leaves it, shares far more of a file's words than chance would. */
function isRetold({ plan }: Context, code: Code): boolean {
  const planWords = new Set(wordsOfName(plan.text));
  const own = unique(wordsOfName(code.text)).filter((word) => word.length > 4);
  const shared = own.filter((word) => planWords.has(word)).length;
  return shared >= 20 && shared >= 0.4 * Math.min(own.length, planWords.size / 2);
}
