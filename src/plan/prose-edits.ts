import { candidatesOf, type Stepped } from './candidates';
import type { Edit, FileEdit, SymbolEdit } from './edit';
import { shapeOf } from './inline-shapes';
import type { Item } from './plan';
import { type Claim, type PathReference, type Reference, type SymbolReference } from './reference';

const KINDS: Readonly<Record<Claim['intent'], Edit['kind'] | undefined>> = {
  use: undefined,
  create: 'create',
  modify: 'patch',
  touch: 'patch',
  delete: 'delete',
  rename: 'rename',
};

/** What the words of an item do to files and symbols. */
export function proseEdits(plan: Stepped, item: Item): (FileEdit | SymbolEdit)[] {
  return item.references.flatMap((reference, index): FileEdit | SymbolEdit | [] => {
    if (reference.mention) return [];
    const later = item.references.slice(index + 1);
    if (reference.kind === 'path') return fileEdit(item, reference, later) ?? [];
    return reference.kind === 'symbol' ? (symbolEdit(plan, item, reference, later) ?? []) : [];
  });
}

function fileEdit(item: Item, reference: PathReference, later: readonly Reference[]): FileEdit | undefined {
  const kind = KINDS[reference.intent];
  const to = later.find((other): other is PathReference => other.kind === 'path' && other.intent === 'touch');
  const isSure = reference.force !== 'named';
  return (
    kind && { subject: 'file', kind, item, at: reference, reference, isSure, to: kind === 'rename' ? to : undefined }
  );
}

function symbolEdit(
  plan: Stepped,
  item: Item,
  reference: SymbolReference,
  later: readonly Reference[],
): SymbolEdit | undefined {
  const shape = shapeOf(item, reference);
  const kind = shape ? 'patch' : reference.intent === 'create' ? 'insert' : KINDS[reference.intent];
  if (!kind) return undefined;
  const to = later.find((other): other is SymbolReference => other.kind === 'symbol' && other.intent !== 'rename');
  return {
    subject: 'symbol',
    kind,
    item,
    at: reference,
    reference,
    files: candidatesOf(plan, item),
    // A task's title gives no more than a verb and a name.
    isSure: reference.force !== 'named' || shape !== undefined || (kind === 'delete' && Boolean(item.level)),
    to: kind === 'rename' ? to : undefined,
    ...shape,
  };
}
