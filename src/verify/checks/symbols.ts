import { uniqueBy } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { isTestCode } from '../../codebase/project/tests';
import { wordOffsets } from '../../codebase/lexical';
import type { SymbolEdit } from '../../plan/edit';
import type { Item } from '../../plan/plan';
import type { SymbolReference } from '../../plan/reference';
import { taskOf } from '../../plan/steps';
import { type Context, isWork } from '../context';
import { likenessOf, stemsOf } from '../likeness';
import type { Observation } from '../observation';
import { type FileState, isChanged } from '../work';
import { faultOf, textOf } from './bodies';
import { freshIn, isNamed, namedIn } from './declarations';
import { added } from './statements';

interface Asked {
  readonly item: Item;
  readonly reference: SymbolReference;
  readonly edit?: SymbolEdit;
}

const SAME_NAME = 0.6;

/** What the plan's sentences add, change, rename or remove by name. `judged` has the names that its code declares. */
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
  const firmFirst = all.toSorted((a, b) => Number(Boolean(b.edit?.isSure)) - Number(Boolean(a.edit?.isSure)));
  const asks = uniqueBy(firmFirst, ({ item, reference }) => `${taskOf(plan, item)?.index} ${reference.name}`);
  const isAdded = (name: string): boolean =>
    judged.has(name) || all.some(({ edit }) => edit?.kind === 'insert' && edit.reference.name === name);
  const observed = await Promise.all(
    asks.map(async (asked) => {
      const { edit, reference } = asked;
      if (edit?.kind === 'delete' || edit?.kind === 'rename')
        return isAdded(reference.name) ? undefined : observeRemoval(context, asked);
      if (judged.has(reference.name)) return undefined;
      return edit?.kind === 'insert' ? observeAddition(context, asked) : observeChange(context, asked);
    }),
  );
  return observed.flatMap((one) => one ?? []);
}

function about({ item, reference }: Asked): Pick<Observation, 'item' | 'at' | 'target'> {
  return { item, at: reference, target: reference.name };
}

/** The file that its phrase puts it in, or else those of its task. */
function filesFor({ replay, fileOf, filesOfTask }: Context, { item, reference }: Asked): readonly FileState[] {
  const target = replay.targetsIn(item).find((one) => one.reference.path === reference.file);
  const file = target && fileOf(target);
  return file ? [file] : filesOfTask(item);
}

function inNewLines(files: readonly FileState[], name: string): Pick<Observation, 'file' | 'built'> | undefined {
  const file = files.find((one) => one.after?.text.includes(name) && added(one).terms.has(name));
  const line = file?.addedLines().find(({ text }) => wordOffsets(text, name).length);
  return line && { file, built: { start: line.at, end: line.at + line.text.length } };
}

async function observeAddition(context: Context, asked: Asked): Promise<Observation | undefined> {
  const { name, isCode } = asked.reference;
  const own = filesFor(context, asked);
  const files = [...own, ...context.worked];
  const built = files.flatMap((file) =>
    file.change === 'unchanged' || namedIn(file, 'before', name).length ? [] : namedIn(file, 'after', name),
  )[0];
  if (built) {
    const { file, declared } = built;
    const fault = faultOf(
      built,
      { code: built.code, declared: { ...declared, start: 0, end: 0, nameAt: 0, body: undefined } },
      undefined,
    );
    return {
      ...about(asked),
      file,
      built: declared,
      result: fault?.result ?? 'as-planned',
      message: `${name} ${fault ? `in ${file.path} ${fault.reason}` : `is in ${file.path}`}.`,
    };
  }
  const used = inNewLines(files, name);
  if (used) return { ...about(asked), ...used, result: 'as-planned', message: `${name} is in ${used.file?.path}.` };
  if (!asked.edit?.isSure || !(isCode || isDistinctive(name)) || (await context.holdersOf(name)).length)
    return undefined;
  const stems = stemsOf(name);
  const [other] = context.worked
    .flatMap(freshIn)
    .filter(({ declared }) => !isNamed(context, declared) && (declared.kind === 'test') === /^test/i.test(name))
    .map((one) => ({ ...one, likeness: likenessOf(stems, stemsOf(one.declared.name)) }))
    .filter(({ likeness }) => likeness >= SAME_NAME)
    .sort((a, b) => b.likeness - a.likeness);
  if (other)
    return {
      ...about(asked),
      file: other.file,
      built: other.declared,
      result: 'differs',
      message: `${name} is built as ${other.declared.name} in ${other.file.path}.`,
    };
  return {
    ...about(asked),
    file: own.length === 1 ? own[0] : undefined,
    result: /^test[_A-Z]/i.test(name) ? 'test-absent' : 'declaration-absent',
    message: `${name} is nowhere in the code, and nothing like it was added.`,
  };
}

function observeRemoval(context: Context, asked: Asked): Observation | undefined {
  const { name } = asked.reference;
  const own = filesFor(context, asked);
  const count = (file: FileState, side: 'before' | 'after'): number => file[side]?.offsetsOf(name).length ?? 0;
  const lessened = [...own, ...context.work.changed].find(
    (file) => file.before?.language && count(file, 'after') < count(file, 'before'),
  );
  if (lessened)
    return {
      ...about(asked),
      file: lessened,
      result: 'as-planned',
      message: `${name} was taken out of ${lessened.path}.`,
    };
  const left = asked.edit?.isSure ? own.flatMap((file) => namedIn(file, 'after', name))[0] : undefined;
  return (
    left && {
      ...about(asked),
      file: left.file,
      built: left.declared,
      result: 'declaration-not-removed',
      message: `${name} is still declared in ${left.file.path}.`,
    }
  );
}

/** A name that a step only uses shows work where its declaration changed, or new lines hold it. */
function observeChange(context: Context, asked: Asked): Observation | undefined {
  const { name } = asked.reference;
  if (!context.work.hasStart) return undefined;
  const own = filesFor(context, asked);
  const files = own.length ? own : isDistinctive(name) ? context.worked : [];
  const versions = (asked.edit ? files : [])
    .map((file) => ({ file, before: namedIn(file, 'before', name), after: namedIn(file, 'after', name) }))
    .filter(({ before }) => before.length);
  const changed = versions.find(
    ({ file, before, after }) => isChanged(file) && before.map(textOf).join() !== after.map(textOf).join(),
  );
  if (changed)
    return {
      ...about(asked),
      file: changed.file,
      built: changed.after[0]?.declared,
      result: 'as-planned',
      message: `${name} was changed in ${changed.file.path}.`,
    };
  const used = inNewLines(files, name);
  if (used)
    return { ...about(asked), ...used, result: 'as-planned', message: `New code in ${used.file?.path} has ${name}.` };
  const same = versions.find(({ file }) => !isTestCode(file.path))?.after[0];
  return same && asked.edit?.isSure && asked.reference.intent === 'modify' && same.declared.kind === 'function'
    ? {
        ...about(asked),
        file: same.file,
        built: same.declared,
        result: 'declaration-not-changed',
        message: `${name} in ${same.file.path} has not changed.`,
      }
    : undefined;
}
