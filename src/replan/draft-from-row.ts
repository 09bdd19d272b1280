import type { Asker, Question } from '../base/ask';
import { groupBy } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { redact } from '../base/redact';
import { nameOf } from '../codebase/file-tree';
import { JOINER } from './boxes';
import { type Check, checkFor } from './checks';
import type { RoutedFinding } from './cited-files';
import { isCommand } from './commands';
import { type Draft, objectionsTo } from './draft';
import { type Layer, type LayerMap, LAYERS } from './layers';
import { PLAN_OWNED } from './ledger';
import { REPLAN_QUESTIONS } from './questions';
import { flatten, isPlaceholder, leavesWorkspace, namesNoWork, pathsIn } from './wording';

/** What a person said beforehand, by finding id. It takes the place of what would be derived or asked. */
export interface Answers {
  readonly tasks?: ReadonlyMap<string, string>;
  readonly layers?: ReadonlyMap<string, Layer>;
  readonly check?: string;
}

export interface Drafting {
  readonly asker: Asker;
  readonly layers: LayerMap;
  /** A command that the person names joins these, so that it is asked for once. */
  readonly checks: Check[];
  readonly answers: Answers;
  readonly signal?: AbortSignal;
}

const FILES_PER_PHASE = 7;
const LONGEST_TITLE = 72;
const LONGEST_TASK = 600;
const TESTED: readonly Layer[] = ['schema/db', 'domain', 'api', 'ui'];

/** One phase for each layer that the finding's files belong to. What the row does not say is asked. */
export async function draftFromRow(finding: RoutedFinding, drafting: Drafting): Promise<Draft[]> {
  const given = drafting.answers.tasks?.get(finding.id);
  let work = given ?? (finding.instruction ? '' : workIn(finding));
  let why = finding.instruction
    ? 'The row holds an instruction, so its words are not used.'
    : 'The row does not say what must change.';
  let groups: [Layer, string[]][] | undefined;
  for (;;) {
    if (!namesNoWork(work) && /\S \S|\P{ASCII}/u.test(work)) {
      groups ??= await filesByLayer(finding, work, drafting);
      const drafts = await draftsOf(finding, work, groups, drafting);
      const objections =
        work.length > LONGEST_TASK
          ? [`it is longer than ${LONGEST_TASK} characters`]
          : drafts.flatMap((draft) => objectionsTo(draft, drafting.layers));
      if (!objections.length) return drafts;
      why = `"${flatten(redact(work), 200)}" cannot be a task: ${objections[0]}.`;
    } else if (work) why = `"${flatten(work, 60)}" does not say what must change.`;
    if (given !== undefined) throw new PlanproofError('bad-answer', `No phase for ${finding.id}. ${why}`);
    const prompt = `What must change to close ${finding.id}?`;
    work = await ask(drafting, {
      kind: REPLAN_QUESTIONS.task,
      prompt,
      detail: `${rowOf(finding)}\n${why}`,
      flag: `--task "${finding.id}=<one change>"`,
    });
  }
}

/** The route cell without the words that only route it. */
function workIn({ routeCell }: RoutedFinding): string {
  const phrase = `[^\\p{L}\\p{N}]{0,4}(?:the )?(?:${PLAN_OWNED.source}|replan\\b|fix.now\\b)[*_\`)\\]]{0,4}`;
  const routing = new RegExp(`^${phrase}(?: (?:must|to|should)\\b)?(?:[\\s:;,—–→·]|->|[./-](?!\\S)){0,6}`, 'iu');
  const trailing = new RegExp(`[\\s:;,—–·(-]{1,4}${PLAN_OWNED.source}[).]{0,2}$`, 'i');
  return routeCell
    .replace(routing, '')
    .replace(routing, '')
    .replace(trailing, '')
    .replace(/^\((.*)\)$/, '$1')
    .trim();
}

function rowOf({ id, location, axis, routeCell }: RoutedFinding): string {
  return flatten([id, location, axis, routeCell].filter(Boolean).join(' · '), 400);
}

async function filesByLayer(finding: RoutedFinding, work: string, drafting: Drafting): Promise<[Layer, string[]][]> {
  const layerOf = (path: string): Layer => drafting.layers(path).layer;
  const given = drafting.answers.layers?.get(finding.id);
  if (given) return [[given, finding.files.filter((path) => drafting.layers(path).fits.includes(given))]];
  // Tests and the unit's own documents fit any layer: they decide it only where the row cites nothing else.
  const product = finding.files.filter((path) => drafting.layers(path).fits.length < LAYERS.length);
  const files = product.length ? product : finding.files;
  if (files.length) return [...groupBy(files, layerOf)].sort(([a], [b]) => LAYERS.indexOf(a) - LAYERS.indexOf(b));
  const named = pathsIn(work).find((path) => !leavesWorkspace(path));
  if (named) return [[layerOf(named), []]];
  const layer = await ask(drafting, {
    kind: REPLAN_QUESTIONS.layer,
    prompt: `Which layer does ${finding.id} change?`,
    detail: `${rowOf(finding)}\nThe row cites no file that the workspace holds.`,
    choices: LAYERS.filter((value) => value !== 'close-out').map((value) => ({ value, label: value })),
    flag: `--layer ${finding.id}=<layer>`,
  });
  return [[layer as Layer, []]];
}

async function draftsOf(
  finding: RoutedFinding,
  work: string,
  groups: [Layer, string[]][],
  drafting: Drafting,
): Promise<Draft[]> {
  const parts = groups.flatMap(([layer, files]) =>
    Array.from({ length: Math.ceil(files.length / FILES_PER_PHASE) || 1 }, (_, part) => ({
      layer,
      files: files.slice(part * FILES_PER_PHASE, (part + 1) * FILES_PER_PHASE),
    })),
  );
  const drafts: Draft[] = [];
  for (const [index, { layer, files }] of parts.entries()) {
    const title = titleOf(finding, work, files[0]);
    drafts.push({
      finding: finding.id,
      title: parts.length > 1 ? `${title} (part ${index + 1} of ${parts.length})` : title,
      layer,
      tasks: [
        ...(files.length ? files.map((file) => `Change \`${file}\`: ${work}`) : [capitalised(work)]),
        ...(TESTED.includes(layer) ? ['Cover the change with a test that fails without it'] : []),
      ],
      command: await commandFor(layer, files, drafting),
      outcome: 'exit 0',
    });
  }
  return drafts;
}

/** The work's first clause, where that is a title; a clause is never cut short to make one. */
function titleOf({ id }: RoutedFinding, work: string, file: string | undefined): string {
  const clause = work.split(/[,;:.](?: |$)| [(—–]/, 1)[0] ?? '';
  const fits = clause.length <= LONGEST_TITLE && clause.includes(' ') && !JOINER.test(clause) && !/[`<[*]/.test(clause);
  return fits ? capitalised(clause) : `Resolve \`${id}\`${file ? ` in \`${nameOf(file)}\`` : ''}`;
}

function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?=\p{Ll}*[ -])/u, (letter) => letter.toUpperCase());
}

export async function commandFor(layer: Layer, files: readonly string[], drafting: Drafting): Promise<string> {
  let command = drafting.answers.check ?? checkFor(drafting.checks, layer, files);
  let detail = 'The SPEC uses no check command that could be taken over.';
  while (command === undefined || !isCommand(command) || isPlaceholder(command) || redact(command) !== command) {
    if (command !== undefined) detail = `"${flatten(redact(command), 60)}" is not a command that a phase can hold.`;
    if (drafting.answers.check !== undefined) throw new PlanproofError('bad-answer', detail);
    const prompt = 'Which command must exit 0 when a new phase is done?';
    command = (
      await ask(drafting, { kind: REPLAN_QUESTIONS.check, prompt, detail, flag: '--check "<command>"' })
    ).replace(/^`(.*)`$/, '$1');
  }
  if (!drafting.checks.length) drafting.checks.push({ command });
  return command;
}

async function ask(
  { asker, signal }: Drafting,
  question: Pick<Question, 'kind' | 'prompt' | 'detail' | 'flag'> & Partial<Question>,
): Promise<string> {
  const answer = await asker.ask({ choices: [], freeText: !question.choices, door: 'two-way', ...question }, signal);
  if (answer === undefined) throw new PlanproofError('cancelled', 'Cancelled. Nothing was changed.');
  return flatten(answer);
}
