import type { Context } from '../audit/context/context';
import { groupBy } from '../base/collections';
import { isScratch } from '../overlay/apply-code';
import type { Overlay } from '../overlay/overlay';
import { editsEitherWay, isUnderHedge } from '../plan/asks';
import type { FileEdit } from '../plan/edit';
import type { Item } from '../plan/item';
import { isWork } from '../verify/context';
import type { MapFile } from './map';

export interface PlannedFile {
  readonly path: string;
  readonly change: Exclude<MapFile['change'], 'none'>;
  /** Those that ask for it, in the plan's order. */
  readonly items: readonly Item[];
}

interface Touch extends Omit<PlannedFile, 'items'> {
  readonly item: Item;
}

/** The files that a plan's words or code edit. `isOld` tells whether a file was there before the work began. */
export function plannedFiles(context: Context, overlay: Overlay, isOld: (path: string) => boolean): PlannedFile[] {
  const { plan, planPath } = context;
  const inWords = [...plan.edits, ...plan.items.flatMap(editsEitherWay)].flatMap((edit) =>
    edit.subject === 'file' && isWork(plan, edit.item) && !isUnderHedge(plan, edit.item)
      ? touchesOf(context, edit)
      : [],
  );
  const applied = [...overlay.versions].flatMap(([path, versions]) =>
    versions.map(({ edit, content }): Touch => ({ path, item: edit.item, change: content ? 'change' : 'delete' })),
  );
  const touches = [...inWords, ...applied]
    .filter(({ path }) => path !== planPath && !isScratch(path))
    .sort((a, b) => a.item.index - b.item.index);
  return [...groupBy(touches, ({ path }) => path)].map(([path, own]) => {
    const isGone = overlay.files.has(path) ? !overlay.files.get(path) : own.at(-1)?.change === 'delete';
    // A ticked step may have created it already.
    const isCreated = own.some(({ change, item }) => change === 'create' && item.done) || !isOld(path);
    return { path, change: isGone ? 'delete' : isCreated ? 'create' : 'change', items: own.map(({ item }) => item) };
  });
}

function touchesOf({ locate, resolve, tree }: Context, { kind, item, reference, to, isSure }: FileEdit): Touch[] {
  const fileAt = (written: string): string | undefined => {
    const [path, another] = locate(written, item).form === 'file' ? resolve(written, item) : [];
    return another ? undefined : path;
  };
  const path = fileAt(reference.path);
  if (!path) return [];
  const isRemoval = isSure && (kind === 'delete' || kind === 'rename');
  if (isRemoval) {
    const target = to && fileAt(to.path);
    const arrival: Touch[] = target ? [{ path: target, item, change: 'create' }] : [];
    return [{ path, item, change: 'delete' }, ...arrival];
  }
  // A file to modify that is not there is a finding, and a bare name in a sentence may be an output or a local setting.
  const isPromised =
    reference.intent !== 'modify' &&
    (reference.force === 'label' || path.includes('/') || (isSure && kind === 'create'));
  return tree.hasFile(path) || isPromised ? [{ path, item, change: kind === 'create' ? 'create' : 'change' }] : [];
}
