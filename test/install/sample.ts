/** Each plan names a method that is declared in the right file, but on another class. Only a parser can tell. */
export const SAMPLE = {
  'src/cart.ts': 'export class Cart {\n  netTotal() {}\n}\n\nexport class Invoice {\n  grossTotal() {}\n}\n',
  'shop/cart.py':
    'class Basket:\n    def net_total(self):\n        pass\n\n\nclass Receipt:\n    def gross_total(self):\n        pass\n',
  'plans/typescript.md':
    '# TypeScript\n\n1. Update `Cart.netTotal()` in `src/cart.ts`.\n2. Update `Cart.grossTotal()` in `src/cart.ts`.\n',
  'plans/python.md':
    '# Python\n\n1. Update `Basket.net_total()` in `shop/cart.py`.\n2. Update `Basket.gross_total()` in `shop/cart.py`.\n',
};

export const WRONG_MEMBERS = { 'plans/typescript.md': 'Cart.grossTotal()', 'plans/python.md': 'Basket.gross_total()' };
