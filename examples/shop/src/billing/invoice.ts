import type { Cart } from '../cart/cart';
import { legacyDiscount } from '../cart/legacy-discount';

export function printInvoice(cart: Cart): string {
  return `Discount: ${legacyDiscount(cart.netTotal())}\nTotal: ${cart.grossTotal()}`;
}
