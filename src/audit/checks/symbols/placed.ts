import { isEdit } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import type { Cited } from '../../context/cited';

/**
 * Whether all that a plan says of a name, in order, tells where it is today. Among the steps and their lists of files,
 * "`applyCoupon` in `cart.ts`" is more often what to write there.
 */
export function isPlacedToday(citations: readonly Cited<'symbol'>[]): boolean {
  const [first, second] = citations;
  if (!first || isListedAsChange(first)) return false;
  // A plan goes on to say more of a name that it brings.
  if (!second && first.reference.file !== undefined && first.item.kind === 'file-target') return true;
  return citations.some(tellsWhereItIs);
}

/** "Modify `cart.ts` — `applyCoupon` and its types" lists what the change brings as often as what it touches. */
function isListedAsChange({ item, reference }: Cited<'symbol'>): boolean {
  return (
    !reference.file && item.references.some((one) => one.kind === 'path' && isEdit(one) && one.end < reference.start)
  );
}

function tellsWhereItIs({ item, reference }: Cited<'symbol'>): boolean {
  if (reference.file === undefined || reference.mention) return false;
  const isEditing = item.references.some((other) => other.kind === 'path' && isEdit(other));
  const isWork = item.role === 'work' || item.ordinal !== undefined || isEditing;
  return (
    !isWork ||
    reference.isLandmark === true ||
    says(item.text, 'exists', 'existing') ||
    item.references.some((other) => other.kind === 'lines' && other.file === reference.file)
  );
}
