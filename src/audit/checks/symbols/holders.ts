import { uniqueBy } from '../../../base/collections';
import { languageOf } from '../../../base/languages';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { resolveName } from './resolve';

/** The file of which a sentence says that it has, lacks or will import a name. Undefined where the plan leaves a doubt. */
export async function fileOfHolder(
  context: Context,
  { item, reference }: Cited<'symbol'>,
): Promise<string | undefined> {
  const holder = reference.holding?.holder;
  if (holder?.kind === 'path') return fileOf(context.locate(holder.path, item));
  if (holder?.kind === 'symbol') return (await resolveName(context, holder.name, item, { isCode: true }))?.file;
  if (holder?.kind !== 'file-at-hand') return undefined;
  const isInLaterSentence = (start: number): boolean =>
    start > reference.end && /。|\. /.test(context.plan.text.slice(reference.end, start));
  const sources = context.replay
    .filesAround(item)
    .filter((target) => languageOf(target.path) && !isInLaterSentence(target.reference.start));
  const own = sources.filter((target) => target.item === item);
  const [only, another] = uniqueBy(own.length ? own : sources, ({ path }) => path);
  // A path after the name is where it comes from.
  return only && !another && only.reference.start < reference.start ? fileOf(only) : undefined;
}
