import type { Line } from '../cart/cart';
import { taxFor } from './tax';

export function refundFor(line: Line): number {
  const net = line.price * line.quantity;
  return net + taxFor(net);
}
