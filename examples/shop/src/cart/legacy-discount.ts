export function legacyDiscount(net: number): number {
  return net > 100 ? 5 : 0;
}
