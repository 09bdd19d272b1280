import { candidatesOf } from './candidates';
import type { Edit, FileEdit, SymbolEdit } from './edit';
import { shapeOf } from './inline-shapes';
import type { Item } from './item';
import { type Claim, type PathReference, type Reference, type SymbolReference } from './reference';
import type { Stepped } from './steps';

const KINDS: Readonly<Record<Claim['intent'], Edit['kind'] | undefined>> = {
  use: undefined,
  create: 'create',
  modify: 'patch',
  touch: 'patch',
  delete: 'delete',
  rename: 'rename',
};
/** Other names of a list may stand between. */
const LIST = String.raw`^(?:\(\))?\x60(?:(?:,|,? and) \x60[\w()]+\x60)*(?: \w+)?`;
const HOLDER = new RegExp(
  String.raw`${LIST} from (?:the )?\x60([A-Z]\w+)\x60(?:[.,;:]|$| (?:interface|type|struct|class|trait|and|in)\b| [(—-])`,
);
const LEAD_LENGTH = 200;
const MOVES = /\b(?:move|relocate)\** (?:the )?(?:function |class |type )?(?:`[\w()]+`(?:,|,? and) )*`$/i;
const MOVES_TO = new RegExp(
  String.raw`${LIST}(?: (?:from|out of) \S+)? (?:to|into|→) (?:a |the )?(?:new )?(?:file |module )?\x60?$`,
);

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
  const destination = destinationOf(item, reference, later);
  const kind = shape
    ? 'patch'
    : destination
      ? 'rename'
      : reference.intent === 'create'
        ? 'insert'
        : KINDS[reference.intent];
  if (!kind) return undefined;
  const rest = item.text.slice(reference.end - item.start);
  const to = later.find((other): other is SymbolReference => other.kind === 'symbol' && other.intent !== 'rename');
  // A task's title gives no more than a verb and a name.
  const isTitle = Boolean(item.level) && (kind === 'delete' || destination !== undefined);
  return {
    subject: 'symbol',
    kind,
    item,
    at: reference,
    reference,
    files: candidatesOf(plan, item),
    isSure: reference.force !== 'named' || shape !== undefined || isTitle,
    to: kind === 'rename' && !destination ? to : undefined,
    destination,
    holder: kind === 'delete' ? HOLDER.exec(rest)?.[1] : undefined,
    ...shape,
  };
}

/** "Move `total()` from `a.ts` to `b.ts`". */
function destinationOf(
  { text, start }: Item,
  reference: SymbolReference,
  later: readonly Reference[],
): PathReference | undefined {
  if (!MOVES.test(text.slice(Math.max(0, reference.start - start - LEAD_LENGTH), reference.start - start)))
    return undefined;
  return later.find(
    (other): other is PathReference =>
      other.kind === 'path' && MOVES_TO.test(text.slice(reference.end - start, other.start - start)),
  );
}
