import { posix } from 'node:path';
import { isProse } from '../../../base/languages';
import type { Span } from '../../../base/text-edit';
import { blank } from '../../../base/words';
import { endsWithPath } from '../../../codebase/file-tree';
import type { Item } from '../../../plan/item';
import type { Cue } from '../../../plan/lexicon/index';
import { namesFile, normalizePath } from '../../../plan/path-syntax';
import type { Plan } from '../../../plan/plan';
import { brings, type Folders, isEdit, type OperandReference } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import { comesAfter, taskOf } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { about, type Draft, inCode, inPlan } from '../check';

const OUTCOME_LABEL_LENGTH = 20;

export type Operand = Cited<'operand'>;

/** A path that is not there, and that the plan or one that it builds on names outside the commands that run it. */
export interface PlannedPath {
  readonly path: string;
  /** Absent for another plan's. */
  readonly cited?: Cited<'path'>;
}

/** The operands of the commands that the plan has its reader run, in this repository. */
export function operandsOf(context: Context, ...roles: readonly OperandReference['role'][]): Operand[] {
  return context
    .cited('operand')
    .filter(({ item, reference }) => roles.includes(reference.role) && !reference.mention && isRunHere(context, item));
}

/** A block may instead be the text of a script or a document, whose commands start in a folder that we do not know. */
function isRunHere({ plan, replay }: Context, item: Item): boolean {
  if (item.done || replay.filesAround(item)[0]?.form === 'other-repository') return false;
  const lead = item.shape === 'code' ? plan.items[item.index - 1] : item;
  const named = replay.targetsIn(lead ?? item);
  const writesText = named.some(
    ({ path, reference }) => isEdit(reference) && (isProse(path) || /\.(?:sh|ya?ml)$/.test(path)),
  );
  const runsOutside = named.some(
    ({ path, form, reference, matches }) =>
      (form === 'outside' || reference.path.startsWith('../')) && !matches.length && !namesFile(path),
  );
  return !item.text.startsWith('#!') && !writesText && !runsOutside;
}

/** The folder in which a command runs: `''` where it gives none, and undefined where that is not there today. */
export function workingFolder({ tree, locate }: Context, item: Item, folders: Folders): string | undefined {
  let current: string | undefined = '';
  for (const written of folders) {
    if (written === undefined) return undefined;
    const path = posix.normalize(normalizePath(written)).replace(/\/$/, '');
    const joined: string | undefined = current === undefined ? undefined : posix.join(current, path);
    // A second `cd` often starts from the root again, and a first from the folder that the plan is about.
    const location = path.startsWith('..') ? undefined : locate(`${path}/`, item);
    const [located, another] = location?.path === '.' ? ['.'] : (location?.matches ?? []);
    current = [joined, path, another ? undefined : located].find(
      (folder) => folder === '.' || (folder && tree.hasFolder(folder)),
    );
  }
  return current === '.' ? '' : current;
}

export function plannedPaths(context: Context): Promise<PlannedPath[]> {
  return context.remember('planned paths', async () => {
    const operands = new Set(context.cited('operand').map(({ reference }) => reference.start));
    const own = context.replay.targets
      .filter(({ reference, form, matches }) => !operands.has(reference.start) && form !== 'outside' && !matches.length)
      .map((cited) => ({ path: cited.path, cited }));
    const others = (await context.companions()).flatMap(({ plan }) =>
      plan().items.flatMap(({ references }) =>
        references.flatMap((reference) =>
          reference.kind === 'path' && !context.tree.hasFile(reference.path) ? { path: reference.path } : [],
        ),
      ),
    );
    return [...own, ...others];
  });
}

/** The planned paths that are this file, or lie in this folder. Either may be given by its end alone. */
export async function plannedAt(context: Context, path: string): Promise<PlannedPath[]> {
  const byBulk = context.replay.bringersOf(path).map((cited) => ({ path: cited.path, cited }));
  const byName = (await plannedPaths(context)).filter(
    (planned) => `/${planned.path}/`.includes(`/${path}/`) || endsWithPath(path, planned.path),
  );
  return [...byName, ...byBulk];
}

/** Whether the plan, or one that it builds on, has this text outside the paths and operands that it cites. */
export async function isSaidElsewhere(context: Context, text: string): Promise<boolean> {
  const wanted = text.toLowerCase();
  const has = (key: string, plan: () => Plan): boolean =>
    context.remember(`beside operands ${key}`, () => withoutOperands(plan())).includes(wanted);
  return (
    has('', () => context.plan) ||
    (await context.companions()).some((one) => one.text.toLowerCase().includes(wanted) && has(one.path, one.plan))
  );
}

function withoutOperands({ text, items }: Plan): string {
  const spans: Span[] = items
    .flatMap(({ references }) => references.filter(({ kind }) => kind === 'operand' || kind === 'path'))
    .sort((a, b) => a.start - b.start);
  let [rest, at] = ['', 0];
  for (const { start, end } of spans.filter((span) => span.end > span.start)) {
    if (end <= at) continue;
    rest += text.slice(at, Math.max(at, start)) + blank(text.slice(Math.max(at, start), end));
    at = end;
  }
  return (rest + text.slice(at)).toLowerCase();
}

/** A test-first step runs a command to see it fail, or allows that what it runs is not there. */
export function expectsFailure(plan: Plan, item: Item): boolean {
  return outcomeSays(plan, item, 'failure', 'denialAfter');
}

/** Whether the words around a command, or the outcome that follows it, hold one of these cues. */
export function outcomeSays({ items }: Plan, item: Item, ...cues: readonly Cue[]): boolean {
  const next = items[item.index + 1];
  const outcome = next && says(next.text.slice(0, OUTCOME_LABEL_LENGTH), 'expectation') ? next : undefined;
  return [item.shape === 'code' ? items[item.index - 1] : item, outcome].some(
    (piece) => piece && piece.shape !== 'code' && says(piece.text, ...cues),
  );
}

export function operandFound(operand: Operand, file: string, line?: number): Draft {
  return {
    ...about(operand),
    code: 'operand-found',
    classification: 'correct',
    summary: 'exists',
    message: `${file} has what ${operand.reference.text} names.`,
    evidence: [inCode(file, line)],
  };
}

/** What is said of a command's operand that only these steps bring: in time, or too late. */
export function broughtBy(
  { plan }: Context,
  cited: Operand | Cited<'script'>,
  steps: readonly Item[],
): Draft | undefined {
  const [first] = steps;
  if (!first) return undefined;
  const { item, reference } = cited;
  const evidence = [inPlan(first)];
  if (steps.every((step) => comesAfter(plan, step, item)) && !item.done && !expectsFailure(plan, item)) {
    const message = `${reference.text} is run here, but is not created until line ${first.line}.`;
    const summary = 'not created yet';
    return { ...about(cited), code: 'used-before-created', classification: 'risky', summary, message, evidence };
  }
  return {
    ...about(cited),
    code: reference.kind === 'script' ? 'script-planned' : 'operand-planned',
    classification: 'correct',
    summary: 'planned',
    message: `Line ${first.line} adds ${reference.text}.`,
    evidence,
  };
}

/** The steps that may create one of these paths. A list of files outside the tasks has no place in their order. */
export function creatorsOf({ plan }: Context, planned: readonly PlannedPath[], user: Item): Item[] {
  if (planned.some(({ cited }) => !cited)) return [];
  const items = planned.flatMap(({ cited }) => (cited && brings(cited.reference) ? cited.item : []));
  const ordered = items.filter((item) => comesAfter(plan, item, user) || taskOf(plan, item));
  return ordered.length ? ordered : items;
}
