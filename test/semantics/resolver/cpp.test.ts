import { twins } from '../../support/resolver';

const body = (code: string) => `//- main.cpp\n#include "cart.h"\nvoid run(shop::Cart *cart) { ${code} }
//- cart.h
namespace shop {
enum class Size { Small };
struct Cart { int count; void add(int item, int times = 1); };
}
`;

describe('C and C++', () => {
  it('finds a member through an include', () => twins(body('cart->«count¦size» = other();'), 'unknown-member size'));
  it("knows an enum's cases", () => twins(body('auto s = shop::Size::«Small¦Tiny»;'), 'unknown-member Tiny'));
  it('counts arguments', () => twins(body('cart->add(«1¦»);'), 'argument-count add'));
  it('checks designated fields', () => twins(body('shop::Cart c = { .«count¦size» = 1 };'), 'unknown-field size'));
});
