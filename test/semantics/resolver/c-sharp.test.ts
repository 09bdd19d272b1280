import { twins } from '../../support/resolver';

const SHOP = `
//- Shop/Cart.cs
namespace Shop {
  public class Cart {
    public required string Id { get; init; }
    public int Count { get; set; }
    public Task<List<Item>> Load(int depth, bool all = false) => null;
  }
  public record Item(string Name);
  public interface IStore { void Save(); }
  public static class Carts { public static void Clear(this Cart cart) {} }
}
//- Shop/Tax/TaxRates.cs
namespace Shop.Tax;
public enum TaxRates { Flat }
`;
const file = (code: string, usings = '') =>
  `//- Shop/Main.cs\nusing System;\n${usings}\nnamespace Shop;\n${code}${SHOP}`;
const body = (code: string, usings = '') => file(`class Main { async Task Run(Cart cart) { ${code} } }`, usings);

describe('C#', () => {
  it('finds a name that nothing declares', () => twins(body('«Run¦Walk»(cart);'), 'unknown-name Walk'));
  it("finds a record's member through a task and a list", () =>
    twins(body('foreach (var item in await cart.Load(1)) Console.Write(item.«Name¦Title»);'), 'unknown-member Title'));
  it('allows an extension method', () => twins(body('cart.«Clear¦Empty»();'), 'unknown-member Empty'));
  it('tells a generic type from a plain one of its name', () =>
    twins(body('new Item«<int>¦»();'), 'argument-count Item'));
  it('counts arguments', () => twins(body('new Item(«""¦»);'), 'argument-count Item'));
  it('checks named arguments', () => twins(body('cart.Load(1, «all¦every»: true);'), 'unknown-argument every'));
  it("checks an initializer's fields", () =>
    twins(body('new Cart { Id = "", «Count¦Size» = 1 };'), 'unknown-field Size'));
  it('finds a required member left out', () =>
    twins(body('new Cart { «Id = "", ¦»Count = 1 };'), 'missing-field Cart'));
  it('goes on as if a namespace were imported', () =>
    twins(
      body('var rate = TaxRates.«Flat¦Low»;', '«using Shop.Tax;¦»'),
      'missing-import TaxRates',
      'unknown-member Low',
    ));
  it('finds a namespace that is not there', () =>
    twins(body('', 'using Shop.Tax«¦.Old»;'), 'unknown-module Shop.Tax.Old'));
  it('finds what a class lacks', () =>
    twins(file('class Main : IStore { «public void Save() {}¦» }'), 'unimplemented IStore'));
});
