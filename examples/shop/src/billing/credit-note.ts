import type { Line } from '../cart/cart';

export function printCreditNote(line: Line): string {
  throw new Error('Not implemented');
}
