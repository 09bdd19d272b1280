import { uniqueBy } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { isTestCode } from '../../codebase/project/tests';
import { asksToCall } from '../../plan/asks';
import type { SymbolEdit } from '../../plan/edit';
import type { Item } from '../../plan/item';
import type { SymbolReference } from '../../plan/reference';
import { taskOf } from '../../plan/steps';
import { type Context, isWork } from '../context';
import { likenessOf, stemsOf } from '../likeness';
import { type Built, freshIn, namedIn, textOf } from '../located';
import { inNewLines } from '../new-lines';
import type { Observation } from '../observation';
import { type FileState, isChanged } from '../work';
import { faultOf } from './bodies';

interface Asked {
  readonly item: Item;
  readonly reference: SymbolReference;
  readonly edit?: SymbolEdit;
}

type Seen = Pick<Observation, 'file' | 'built'>;

/** A new name with this much of the planned one's words stands for it. */
const SAME_NAME = 0.6;

/** What the plan's sentences add, change, call, rename or remove by name. `judged` has the names that its code declares. */
export async function checkSymbols(context: Context, judged: ReadonlySet<string>): Promise<Observation[]> {
  const { plan } = context;
  const edits = new Map(plan.edits.flatMap((edit) => (edit.subject === 'symbol' ? [[edit.reference, edit]] : [])));
  const all = plan.items
    .filter((item) => item.shape !== 'code' && taskOf(plan, item) && isWork(plan, item))
    .flatMap((item) =>
      item.references.flatMap((reference): Asked | [] =>
        reference.kind === 'symbol' && !reference.mention ? { item, reference, edit: edits.get(reference) } : [],
      ),
    );
  const firmness = ({ edit, item, reference }: Asked): number =>
    edit?.isSure ? 2 : Number(asksToCall(item, reference));
  const asks = uniqueBy(
    all.toSorted((a, b) => firmness(b) - firmness(a)),
    ({ item, reference }) => `${taskOf(plan, item)?.index} ${reference.name}`,
  );
  const added = new Set([
    ...judged,
    ...all.flatMap(({ edit }) => (edit?.kind === 'insert' ? edit.reference.name : [])),
  ]);

  function observe(asked: Asked): Observation | undefined | Promise<Observation | undefined> {
    const { edit, item, reference } = asked;
    if (edit?.kind === 'delete' || edit?.kind === 'rename')
      return added.has(reference.name) ? undefined : observeRemoval(context, asked);
    if (asksToCall(item, reference)) return observeCall(context, asked);
    if (judged.has(reference.name)) return undefined;
    return edit?.kind === 'insert'
      ? observeAddition(context, asked)
      : observeChange(context, asked, added.has(reference.name));
  }

  return (await Promise.all(asks.map(async (asked) => observe(asked)))).flatMap((one) => one ?? []);
}

function said({ item, reference }: Asked, result: Observation['result'], rest: string, seen: Seen = {}): Observation {
  return { item, at: reference, target: reference.name, result, message: `${reference.name} ${rest}.`, ...seen };
}

function at({ file, declared }: Built): Seen {
  return { file, built: declared };
}

/** The file that its phrase puts it in, or else those of its task. */
function filesFor({ replay, fileOf, filesOfTask }: Context, { item, reference }: Asked): readonly FileState[] {
  const target = replay.targetsIn(item).find((one) => one.reference.path === reference.file);
  const file = target && fileOf(target);
  return file ? [file] : filesOfTask(item);
}

async function observeAddition(context: Context, asked: Asked): Promise<Observation | undefined> {
  const { name, isCode } = asked.reference;
  const own = filesFor(context, asked);
  const files = [...own, ...context.worked];
  const built = files
    .flatMap((file) => namedIn(file, 'after', name))
    .find(({ file }) => !namedIn(file, 'before', name).length);
  if (built) {
    const fault = faultOf(built, undefined, undefined);
    return said(
      asked,
      fault?.result ?? 'as-planned',
      fault ? `in ${built.file.path} ${fault.reason}` : `is in ${built.file.path}`,
      at(built),
    );
  }
  const used = inNewLines(files, name);
  if (used) return said(asked, 'as-planned', `is in ${used.file.path}`, used);
  if (!asked.edit?.isSure || !(isCode || isDistinctive(name)) || (await context.holdersOf(name)).length)
    return undefined;
  const [stems, isTest] = [stemsOf(name), /^test[_A-Z]/i.test(name)];
  const [other] = context.worked
    .flatMap(freshIn)
    .filter(({ declared }) => (declared.kind === 'test') === isTest || declared.kind === 'type')
    .map((one) => ({ ...one, likeness: likenessOf(stems, stemsOf(one.declared.name)) }))
    .filter(({ likeness, declared }) => likeness >= (context.names(declared.name) ? 1 : SAME_NAME))
    .sort((a, b) => b.likeness - a.likeness);
  if (other) return said(asked, 'differs', `is built as ${other.declared.name} in ${other.file.path}`, at(other));
  const file = own.length === 1 ? own[0] : undefined;
  return said(
    asked,
    isTest ? 'test-absent' : 'declaration-absent',
    'is nowhere in the code, and nothing like it was added',
    { file },
  );
}

function observeRemoval(context: Context, asked: Asked): Observation | undefined {
  const { name } = asked.reference;
  const own = filesFor(context, asked);
  const count = (file: FileState, side: 'before' | 'after'): number => file[side]?.offsetsOf(name).length ?? 0;
  const left = asked.edit?.isSure
    ? own.flatMap((file) => namedIn(file, 'after', name)).find(({ declared }) => declared.kind !== 'field')
    : undefined;
  const file = [...own, ...context.work.changed].find(
    (one) => one.before?.language && count(one, 'after') < count(one, 'before'),
  );
  const isPutThere = asked.edit?.kind === 'delete' && asked.reference.file !== undefined;
  if (left && (isPutThere || !file))
    return said(asked, 'declaration-not-removed', `is still declared in ${left.file.path}`, at(left));
  return file && said(asked, 'as-planned', `was taken out of ${file.path}`, { file });
}

function observeCall(context: Context, asked: Asked): Observation | undefined {
  const { name } = asked.reference;
  if (!context.work.hasStart) return undefined;
  const named = context.replay
    .targetsIn(asked.item)
    .flatMap((one) => (one.reference.mention ? [] : (context.fileOf(one) ?? [])));
  const edited = filesFor(context, asked);
  const own = (edited.length ? edited : named).filter(({ path }) => !isTestCode(path));
  // The file that its sentence names may be the one that declares it.
  const isOnlyHome = own.every(
    (file) => namedIn(file, 'before', name).length > 0 && !context.filesOfTask(asked.item).includes(file),
  );
  const isCaller = (file: FileState): boolean =>
    (file.after?.offsetsOf(name).length ?? 0) > namedIn(file, 'after', name).length;
  const call = inNewLines([...own, ...context.worked.filter(({ path }) => !isTestCode(path))].filter(isCaller), name);
  if (call) return said(asked, 'as-planned', `is called in ${call.file.path}`, call);
  const file = own.length === 1 ? own[0] : undefined;
  return !isOnlyHome && !own.some(isCaller)
    ? said(asked, 'call-absent', `is not called by ${file?.path ?? "this step's files"} or any new code`, { file })
    : undefined;
}

/** A name that a step changes or only uses shows work where its declaration changed, or new lines hold it. */
function observeChange(context: Context, asked: Asked, isAddedByPlan: boolean): Observation | undefined {
  const { name, intent } = asked.reference;
  if (!context.work.hasStart) return undefined;
  const own = filesFor(context, asked);
  const files = own.length ? own : isDistinctive(name) || asked.edit ? context.worked : [];
  const versions = (asked.edit ? files : [])
    .map((file) => ({ file, before: namedIn(file, 'before', name), after: namedIn(file, 'after', name) }))
    .filter(({ before }) => before.length);
  const changed = versions.find(
    ({ file, before, after }) => isChanged(file) && before.map(textOf).join() !== after.map(textOf).join(),
  );
  if (changed) {
    const [built] = changed.after;
    if (!built) return said(asked, 'differs', `is no longer in ${changed.file.path}`, { file: changed.file });
    const fault = faultOf(built, undefined, changed.before[0]);
    return said(
      asked,
      fault?.result ?? 'as-planned',
      fault ? `in ${changed.file.path} ${fault.reason}` : `was changed in ${changed.file.path}`,
      at(built),
    );
  }
  const used = inNewLines(files, name);
  const isOwnWork = used && !isAddedByPlan && !used.file.before?.text.includes(name);
  if (used) return said(asked, isOwnWork ? 'as-planned' : 'changed', `is in new lines of ${used.file.path}`, used);
  const same = versions.find(({ file }) => !isTestCode(file.path))?.after[0];
  return same?.declared.kind === 'function' && asked.edit?.isSure && intent === 'modify'
    ? said(asked, 'declaration-not-changed', `in ${same.file.path} has not changed`, at(same))
    : undefined;
}
