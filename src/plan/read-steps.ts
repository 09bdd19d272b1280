import { shorten } from '../base/words';
import { ancestorsOf, type Item, plainText } from './item';
import { CANCELLED, STEP_KEYS } from './lexicon/steps';
import type { PlanForm } from './plan';
import { NO_WORK, ownRole, roleOfNumbered, SET_ASIDE } from './sections';
import { linkSteps, type OpenStep } from './step-links';
import { isNumberOnly, kindOfWord, type StepName, type StepOpening, stepOpening } from './step-names';
import { type Step, withParents } from './steps';

const LONGEST_TITLE = 200;
const LETTERED = /^[A-Z]{1,2}\d{1,2}[:.] /;
/** "Tasks 1-4: the domain" only orders steps that stand elsewhere. */
const RECAP = /^\W*(?:tasks|steps|phases) \d+ ?[-–] ?\d/i;

/** The steps of a plan, in order. */
export function readSteps(items: readonly Item[], form: PlanForm): Step[] {
  const openings = items.map((item) => (item.shape === 'code' || item.cells ? undefined : stepOpening(item.text)));
  const heads = headsOf(items, openings, form);
  const steps: OpenStep[] = [];
  const owners: (OpenStep | undefined)[] = [];
  for (const item of items) {
    const above = owners[item.parent ?? -1];
    const recent = withParents(owners[item.index - 1]) as OpenStep[];
    let owner = above;
    if (heads.has(item)) {
      const name = nameOf(item, openings[item.index]);
      // "2.1" is part of the "2" before it, indented or not.
      const inner = recent.filter((step) => step.index > (above?.index ?? -1));
      const parent = inner.find((step) => isPartOf(item, name, step)) ?? above;
      owner = openStep(steps.length, item, name, openings[item.index], parent);
      parent?.subSteps.push(owner);
      steps.push(owner);
    } else if (!item.level) owner = recent.find((step) => runsOn(step, item)) ?? above;
    owners.push(owner);
    for (const step of withParents(owner) as OpenStep[]) step.items.push(item);
  }
  for (const step of steps.toReversed())
    step.done ||= step.item.ticked === undefined && step.subSteps.length > 0 && step.subSteps.every(({ done }) => done);
  linkSteps(items, steps, owners);
  return steps;
}

function isPartOf(item: Item, name: StepName | undefined, step: Step): boolean {
  if (name?.id.startsWith(`${step.id}.`)) return true;
  const ranks = ['phase', 'task', 'step', undefined];
  return (
    runsOn(step, item) && !item.level && ranks.indexOf(kindOfWord(name?.word)) > ranks.indexOf(kindOfWord(step.word))
  );
}

/** "Step 2: …" on a line of its own keeps what follows it, and any step keeps a block that was not indented under it. */
function runsOn(step: Step, item: Item): boolean {
  if (step.item.parent !== item.parent || step.item.level) return false;
  return step.item.shape === 'statement' && step.word ? true : item.shape === 'code' && item.role === step.item.role;
}

/** The items that open a step: those that are marked as one, and plain ones where there are none. */
function headsOf(items: readonly Item[], openings: readonly (StepOpening | undefined)[], form: PlanForm): Set<Item> {
  const named = new Set(items.filter((item) => isNamed(items, item, openings[item.index])));
  const hasTasks = [...named].some((item) => !isNumberOnly(openings[item.index] ?? {}) || isLettered(items, item));
  // Beside named tasks, a list in an unexplained section is notes; in a plan without them it is the work.
  const isListed = ({ ticked, ordinal, role, text }: Item): boolean =>
    !(hasTasks && RECAP.test(text)) &&
    (ticked !== undefined || ordinal !== undefined) &&
    (role === 'work' || role === 'checks' || (role === 'other' && (!hasTasks || ticked !== undefined)));
  const heads = new Set(items.filter((item) => named.has(item) || isListed(item)));
  const work = [...heads].filter(({ role }) => role !== 'checks');
  const filled = new Set(work.flatMap((item) => ancestorsOf(items, item)));
  const hasSteps =
    work.some(({ shape }) => shape !== 'row' && shape !== 'field') || (work.length > 0 && form !== 'markdown');
  for (const item of items) {
    if (heads.has(item) || !isPlainStep(items, item, form)) continue;
    const owner = ancestorsOf(items, item).find((above) => heads.has(above));
    const isInBarePhase = owner && !filled.has(owner) && kindOfWord(openings[owner.index]?.word) === 'phase';
    if (owner ? isInBarePhase : !hasSteps) heads.add(item);
  }
  // With nothing else to go by, boxes are the work wherever they stand, as under "Progress".
  return heads.size
    ? heads
    : new Set(items.filter(({ ticked, role }) => ticked !== undefined && !NO_WORK.includes(role)));
}

function isNamed(items: readonly Item[], item: Item, opening: StepOpening | undefined): boolean {
  if (SET_ASIDE.includes(item.role)) return false;
  if (item.shape === 'field' || item.shape === 'row')
    return item.label !== undefined && STEP_KEYS.list.test(item.label);
  if (item.level && item.label === 'name') return true;
  if (!opening) return isLettered(items, item);
  if (item.level) {
    if (!isNumberOnly(opening)) return item.level > 1 || !isOnlyTitle(items, item);
    const titled = roleOfNumbered(plainText(item).slice(opening.length));
    return (titled === 'other' || titled === 'checks') && !NO_WORK.includes(item.role);
  }
  if (item.ticked !== undefined) return opening.setOff || !/^\d+$/.test(opening.id) || opening.word !== undefined;
  const above = items[item.parent ?? -1]?.role ?? 'other';
  const isWork = above === 'work' || above === 'other';
  return isWork && opening.setOff && (opening.word !== undefined || item.text.startsWith('**'));
}

/** "### C1: Pin the contract" under "Implementation". Elsewhere such a name is that of a decision or a risk. */
function isLettered(items: readonly Item[], { level, text, parent }: Item): boolean {
  const above = items[parent ?? -1];
  return (
    level !== undefined && LETTERED.test(text) && above !== undefined && above.level !== 1 && ownRole(above) === 'work'
  );
}

/** "# Phase 2: Billing" over a whole document names the plan. */
function isOnlyTitle(items: readonly Item[], title: Item): boolean {
  return !items.some((item) => item.level === 1 && item !== title);
}

/** A bullet, a row, a line of plain text, or a heading right under "Changes". */
function isPlainStep(items: readonly Item[], item: Item, form: PlanForm): boolean {
  if (item.role !== 'work' && item.role !== 'other') return false;
  const parent = items[item.parent ?? -1];
  const isUnderWork = parent !== undefined && parent.level !== 1 && ownRole(parent) === 'work';
  if (item.level) return isUnderWork && ownRole(item) === 'other';
  if (item.shape === 'statement') return form === 'text' && items[item.index + 1]?.parent !== item.index;
  if (item.shape !== 'list-item' && item.shape !== 'row') return false;
  if (item.kind === 'assumption' || item.kind === 'constraint' || item.kind === 'decision') return false;
  const isEdit = item.kind === 'change' || item.kind === 'file-target';
  return isEdit || (item.label === undefined && (isUnderWork || !parent || parent.level === 1));
}

function cellOf({ cells }: Item, key: RegExp): string | undefined {
  return cells?.find(({ label }) => key.test(label))?.text;
}

function nameOf(item: Item, opening: StepOpening | undefined): StepName | undefined {
  const id = cellOf(item, STEP_KEYS.id);
  if (id && /^[\w.-]+$/.test(id)) return { id: id.toUpperCase() };
  if (opening && isOwnName(item, opening)) return { word: opening.word, id: opening.id };
  return item.ordinal ? { id: String(item.ordinal) } : undefined;
}

/** In "3 retries are enough", the number is no name. */
function isOwnName({ level }: Item, { word, id, setOff }: StepOpening): boolean {
  return setOff || level !== undefined || word !== undefined || !/^\d+$/.test(id);
}

function openStep(
  index: number,
  item: Item,
  name: StepName | undefined,
  opening: StepOpening | undefined,
  parent: Step | undefined,
): OpenStep {
  const nameLength = opening && isOwnName(item, opening) ? opening.length : 0;
  const titled = item.cells?.find(({ label, text }) => STEP_KEYS.title.test(label) && text.toUpperCase() !== name?.id);
  const words = titled ?? (item.cells ? item : { text: item.text.slice(nameLength, nameLength + 2 * LONGEST_TITLE) });
  const isStruck = /^\W*~~/.test(item.text) || item.text.slice(0, nameLength).includes('~~');
  return {
    ...name,
    index,
    item,
    items: [],
    title: shorten(plainText(words).replaceAll('~~', ''), LONGEST_TITLE),
    parent,
    subSteps: [],
    done: item.ticked ?? parent?.done ?? item.done,
    struck: isStruck || CANCELLED.test(cellOf(item, STEP_KEYS.status) ?? '') || Boolean(parent?.struck),
    parallel: /\[P\]|\(P\)/.test(item.text) || /^(?:true|yes)$/i.test(cellOf(item, STEP_KEYS.parallel) ?? ''),
    dependencies: [],
    unknownDependencies: [],
    supersedes: [],
  };
}
