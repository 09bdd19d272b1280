import { scratchRepository } from '../support/scratch';

export const GOOD_PLAN = '# Round totals\n\n1. Modify `src/cart.ts` to round in `total()`.\n';
export const BAD_PLAN =
  '# Round totals\n\n1. Modify `src/cart.ts` to round in `total()`.\n2. Modify `src/checkout.ts` to show the rounded total.\n';
export const WAIVED_PLAN = `${BAD_PLAN.trimEnd()} <!-- planproof: waive file-not-found "src/checkout.ts": trust me -->\n`;
/** Names a file that a later commit renamed. */
export const STALE_PLAN = '# Round tax\n\n1. Modify `src/vat.ts` to round to whole cents.\n';

export const SHOP = {
  'src/cart.ts':
    'export function total(prices: number[]): number {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n',
  'src/vat.ts':
    'export const RATE = 0.2;\n\nexport function taxFor(amount: number): number {\n  return amount * RATE;\n}\n',
};

/** A repository with an approved, a rejected and a stale plan. */
export function shopRepository() {
  const shop = scratchRepository({
    ...SHOP,
    'plans/good.md': GOOD_PLAN,
    'plans/bad.md': BAD_PLAN,
    'plans/stale.md': STALE_PLAN,
  });
  shop.git('mv', 'src/vat.ts', 'src/tax.ts');
  shop.commit('Rename vat to tax');
  return shop;
}

export const COUPON_PLAN =
  '# Coupons\n\n- [ ] Create `src/coupon.ts`.\n- [ ] Modify `src/cart.ts` to round in `total()`.\n';
/** Claims the first step. */
export const TICKED_PLAN = COUPON_PLAN.replace('[ ]', '[x]');
export const COUPON = { 'src/coupon.ts': 'export const COUPONS = { SPRING: 0.1 };\n' };
