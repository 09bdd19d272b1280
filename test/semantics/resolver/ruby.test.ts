import { twins } from '../../support/resolver';

const script = (code: string) => `//- main.rb\n${code}
//- cart.rb
class Cart
  def initialize(options); end
  def add(item, count: 1); end
end
`;

describe('Ruby', () => {
  it('takes keywords as the hash that a method needs', () =>
    twins(script('Cart.new(«id: 1¦»)'), 'argument-count Cart'));
  it('checks keywords', () =>
    twins(script('cart = Cart.new(1)\ncart.add(1, «count¦size»: 2)'), 'unknown-argument size'));
  it('finds a required file that is not there', () =>
    twins(script("require_relative '«cart¦box»'"), 'unknown-module ./box'));
});
