import assert from 'node:assert/strict';
import { problemsIn, semanticsOf, twins } from '../../support/resolver';

const SHOP = `
//- src/shop/Cart.java
package shop;
import java.util.List;
public class Cart {
  public Cart(String id) {}
  public List<Item> items() { return null; }
  public void add(Item item) {}
  public void add(Item item, int count, String note) {}
}
//- src/shop/Item.java
package shop;
public record Item(String name, Size size) { public enum Size { SMALL, LARGE } }
//- src/shop/Store.java
package shop;
public interface Store { void save(Cart cart); default void close() {} }
//- src/shop/tax/Rates.java
package shop.tax;
public class Rates { public static int flat(int cents) { return cents; } }
//- src/shop/Lazy.java
package shop;
import lombok.Data;
@Data public class Lazy { private int age; }
`;
const file = (code: string) => `//- src/shop/Main.java\npackage shop;\n${code}${SHOP}`;
const body = (code: string, imports = '') => file(`${imports}\nclass Main { void run(Cart cart) { ${code} } }`);

describe('Java', () => {
  it('finds a name that nothing declares', () => twins(body('«run¦walk»(cart);'), 'unknown-name walk'));
  it('finds a member through a list and a lambda', () =>
    twins(body('cart.items().stream().filter(item -> item.«name¦title»() != null);'), 'unknown-member title'));
  it("knows an enum's constants and its own methods", () =>
    twins(body('Item.Size.valueOf("").name(); var s = Item.Size.«SMALL¦TINY»;'), 'unknown-member TINY'));
  it('takes a call that fits any overload', () => twins(body('cart.add(null, 1«, ""¦»);'), 'argument-count add'));
  it("checks a constructor's arguments", () => twins(body('new Cart(«""¦»);'), 'argument-count Cart'));
  it('goes on as if a class were imported', () =>
    twins(body('Rates.flat(«1¦»);', '«import shop.tax.Rates;¦»'), 'missing-import Rates', 'argument-count flat'));
  it('finds an import of a class that is not there', () =>
    twins(body('', 'import shop.tax.«Rates¦Rules»; import org.other.Thing;'), 'unknown-module shop.tax.Rules'));
  it('takes no outside package for a folder that ends like it', () =>
    twins(body('', 'import «¦shop.»tax.Rules;'), 'unknown-module shop.tax.Rules'));
  it('checks a static import', () =>
    twins(body('', 'import static shop.tax.Rates.«flat¦round»;'), 'unknown-member round'));
  it('finds what an anonymous class lacks', () =>
    twins(body('new Store() { «public void save(Cart c) {}¦» };'), 'unimplemented Store'));
  it("takes Lombok's types as open", async () => {
    const problems = await problemsIn(body('new Lazy(1).getAge();'));
    assert.deepEqual(
      problems.map(({ kind, owner }) => [kind, owner]),
      [['unresolved-member', 'Lazy']],
    );
  });
  it('lists the implementers of an interface', async () => {
    const { semantics, definition } = semanticsOf(file('class Main implements Store {}'));
    const found = await semantics.implementersOf(definition('src/shop/Store.java', 'Store'));
    assert.deepEqual(
      found.map(({ name }) => name),
      ['Main'],
    );
  });

  it("counts the arguments of JUnit's comparisons, imported or inherited", async () => {
    const call = 'assertEquals(«1, ¦»cart.items().size());';
    await twins(body(call, 'import static org.junit.Assert.assertEquals;'), 'argument-count assertEquals');
    await twins(
      file(`import junit.framework.TestCase;\nclass Main extends TestCase { void run(Cart cart) { ${call} } }`),
      'argument-count assertEquals',
    );
  });
});
