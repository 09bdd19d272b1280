import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { filesOf, text } from '../../support/check';
import { memoryCodebase } from '../../support/memory';

/** What a plan breaks in a project, as code, target and files. */
function project(fixture: string) {
  return async (plan: string) => {
    const report = await auditPlan({ text: text(plan), origin: 'inline' }, memoryCodebase(filesOf(fixture)));
    return alarmsOf(report)
      .filter(({ code }) => /in-use|lacking/.test(code))
      .map(({ code, target, message }) => `${code} ${target}: ${/mends: (.*?)\.(?: |$)/.exec(message)?.[1]}`);
  };
}

describe('what a sentence breaks in Go', () => {
  const broken = project(`
    //- go.mod
    module example.test/shop
    //- ports/store.go
    package ports
    type Store interface {
    	SaveCart(id int) error
    }
    //- disk/disk.go
    package disk
    type Disk struct{}
    func (d Disk) SaveCart(id int) error { return nil }
    //- till/till.go
    package till
    import "example.test/shop/ports"
    func Close(store ports.Store) error { return store.SaveCart(1) }
    func roundDown() {}
    //- till/open.go
    package till
    func Open() { roundDown() }
  `);

  it('takes a signature that a task produces, and not one that it consumes', async () => {
    assert.deepEqual(await broken('- Produces: ´Store.SaveCart(id int, force bool) error´'), [
      'signature-in-use SaveCart: disk/disk.go, till/till.go',
    ]);
    assert.deepEqual(await broken('- Consumes: ´Store.SaveCart(id int, force bool) error´'), []);
    assert.deepEqual(await broken('- Produces: ´Store.SaveCart(key int) error´'), []);
  });

  it('takes a method that is added to an interface, unless the interface has it', async () => {
    assert.deepEqual(await broken('Add ´VoidCart(id int) error´ to ´Store´.'), [
      'new-member-lacking Store.VoidCart: disk/disk.go',
    ]);
    assert.deepEqual(await broken('Add ´SaveCart(id int) error´ to ´Store´.'), []);
  });

  it('takes a move within a package for harmless', async () => {
    assert.deepEqual(await broken('Move ´roundDown()´ from ´till/till.go´ to ´till/money.go´.'), []);
    assert.deepEqual(await broken('Move ´roundDown()´ from ´till/till.go´ to ´disk/money.go´.'), [
      'removed-symbol-in-use roundDown(): till/open.go',
    ]);
  });

  it('does not wait for a later task where this one tests the broken package', async () => {
    const plan = (tested: string) => `
      ## Task 1
      - Modify: ´ports/store.go´
      - Modify: ´disk/disk.go´
      - Produces: ´Store.SaveCart(id int, force bool) error´

      Run ´go test ./${tested}´.
      ## Task 2
      - Modify: ´till/till.go´

      Pass false to ´SaveCart´.
    `;
    assert.deepEqual(await broken(plan('till')), ['signature-in-use SaveCart: till/till.go']);
    assert.deepEqual(await broken(plan('disk')), []);
  });
});

describe('what a sentence breaks in Rust', () => {
  const broken = project(`
    //- Cargo.toml
    [package]
    name = "shop"
    //- src/lib.rs
    mod cart;
    mod disk;
    pub use cart::*;
    pub use disk::*;
    //- src/cart.rs
    pub trait CartStore {
        fn save_cart(&self, id: u8) -> u8;
    }
    pub struct CartLine {
        pub count: u8,
    }
    //- src/disk.rs
    use crate::{CartLine, CartStore};
    pub struct Disk;
    impl CartStore for Disk {
        fn save_cart(&self, id: u8) -> u8 { CartLine { count: id }.count }
    }
    fn run(disk: &dyn CartStore) { disk.save_cart(1); }
  `);

  it('takes a field among braces, and not a literal', async () => {
    assert.deepEqual(await broken('- Produces: ´CartLine { …, pub note: Option<String> }´'), [
      'new-member-lacking CartLine.note: src/disk.rs',
    ]);
    assert.deepEqual(await broken('- Produces: ´CartLine { note: None }´'), []);
  });

  it('holds implementers to a new result', async () => {
    assert.deepEqual(await broken('Change ´CartStore::save_cart´ to return ´Option<u8>´.'), [
      'signature-in-use CartStore::save_cart: src/disk.rs',
    ]);
    assert.deepEqual(await broken('Change ´CartStore::save_cart´ to return ´u8´.'), []);
  });

  it('asks no implementer for a method that gets a default', async () => {
    const plan = 'Add ´fn void_cart(&self) -> u8´ to ´CartStore´';
    assert.deepEqual(await broken(`${plan}.`), ['new-member-lacking CartStore.void_cart: src/disk.rs']);
    assert.deepEqual(await broken(`${plan}, with a default that does nothing.`), []);
  });

  it('keeps the receiver that a signature leaves out', async () => {
    assert.deepEqual(await broken('- Produces: ´CartStore::save_cart(key: u8)´'), []);
    assert.equal((await broken('- Produces: ´CartStore::save_cart(key: u8, force: bool)´')).length, 1);
  });

  it('takes "all call sites" only for the change that it is said of', async () => {
    const plan = '- Produces: ´CartStore::save_cart(id: u8, force: bool)´, so update all call sites';
    assert.deepEqual(await broken(plan), []);
    assert.deepEqual(await broken(`${plan}; ´CartLine { …, pub note: String }´.`), [
      'new-member-lacking CartLine.note: src/disk.rs',
    ]);
  });
});

describe('what a sentence breaks in TypeScript', () => {
  const broken = project(`
    //- src/cart.ts
    export interface CartState {
      total: number;
      coupon: string;
    }
    export function openCart() {}
    export class CartView {
      show(state: CartState) { return state.total; }
    }
    //- src/till.ts
    import { type CartState, openCart } from './cart';
    export const empty: CartState = { total: 0, coupon: '' };
    openCart();
  `);

  it('follows a declaration that is moved, unless it is re-exported', async () => {
    const plan = '### Step 1: Move ´openCart´ from ´src/cart.ts´ to ´src/open.ts´';
    assert.deepEqual(await broken(plan), ['removed-symbol-in-use openCart: src/till.ts']);
    assert.deepEqual(await broken(`${plan}\n\nRe-export it from the old place.`), []);
  });

  it('follows a declaration that is no longer exported', async () => {
    assert.deepEqual(await broken('Stop exporting ´openCart´ from ´src/cart.ts´.'), [
      'removed-symbol-in-use openCart: src/till.ts',
    ]);
    assert.deepEqual(await broken('Stop exporting ´CartView´ from ´src/cart.ts´.'), []);
  });

  it('does not count an import whose uses the plan rewrites', async () => {
    const brokenInView = project(`
      //- src/cart.ts
      export function openCart() {}
      export function closeCart() {}
      //- src/view.ts
      import { openCart } from './cart';
      export function showCart() { openCart(); }
      export function hideCart() {}
    `);
    const plan = (name: string) =>
      `## Task 1\n\nRemove ´openCart()´ from ´src/cart.ts´.\n\n## Task 2\n\nReplace ´${name}´ in ´src/view.ts´:\n\n´´´ts\nexport function ${name}() { return 1; }\n´´´`;
    assert.deepEqual(await brokenInView(plan('showCart')), []);
    assert.deepEqual(await brokenInView(plan('hideCart')), ['removed-symbol-in-use openCart(): src/view.ts']);
  });

  it('trusts a task that sees to all users, lists them or searches for them', async () => {
    const plan = (words: string) => `## Task 1\n\nAdd ´owner: string´ to ´CartState´.\n\n${words}`;
    for (const words of ['Update all ´CartState´ literals.', '- Modify: ´src/till.ts´', 'Run ´rg CartState src´.'])
      assert.deepEqual(await broken(plan(words)), [], words);
    for (const words of ['Update all literals (´src/cart.ts´).', 'All literals are unaffected.', 'Run ´rg other src´.'])
      assert.equal((await broken(plan(words))).length, 1, words);
  });

  it('removes a field from the type that declares it, and not from one that uses it', async () => {
    assert.deepEqual(await broken('Remove ´total´ from ´CartState´.'), [
      'removed-symbol-in-use CartState.total: src/till.ts',
    ]);
    assert.deepEqual(await broken('Remove ´total´ from ´CartView´.'), []);
  });

  it('adds a field, which breaks nothing where it is optional', async () => {
    assert.deepEqual(await broken('Add ´owner: string´ to ´CartState´.'), [
      'new-member-lacking CartState.owner: src/till.ts',
    ]);
    assert.deepEqual(await broken('Add ´owner?: string´ to ´CartState´.'), []);
    assert.deepEqual(await broken('Add ´owner: string´ to ´CartState´, as an optional field.'), []);
  });
});

describe('what a plan breaks in PHP', () => {
  const broken = project(`
    //- composer.json
    { "autoload": { "psr-4": { "App\\\\": "app/" } } }
    //- app/Action.php
    <?php
    namespace App;
    interface Action { public function run(): void; }
    //- app/Registry.php
    <?php
    namespace App;
    class Registry {
      public function addAction($action) {}
      public function dropAction($action) {}
    }
    //- app/Actions.php
    <?php
    namespace App;
    use Illuminate\\Support\\Facades\\Facade;
    /** @method static void addAction($action) */
    class Actions extends Facade {
      protected static function getFacadeAccessor(): string { return Registry::class; }
    }
    //- app/boot.php
    <?php
    use App\\Action;
    use App\\Actions;
    Actions::addAction(new class implements Action {
      public function run(): void {}
      public function label(): string { return ''; }
    });
    //- database/migrations/2020_01_01_000000_create_carts.php
    <?php
    Schema::create('carts', function ($table) {
      $table->boolean('is_open');
      $table->boolean('is_paid');
    });
    //- app/Stats.php
    <?php
    $open = Cart::where('is_open', true)->count();
    $paid = Invoice::where('is_paid', true)->count();
  `);
  const block = (lead: string, code: string) => `${lead}:\n\n´´´php\n${code}\n´´´`;

  it('finds an anonymous class that lacks a new method', async () => {
    const plan = (name: string) => block('Add to ´Action´ in ´app/Action.php´', `public function ${name}(): string;`);
    assert.deepEqual(await broken(plan('icon')), ['new-member-lacking Action.icon: app/boot.php']);
    assert.deepEqual(await broken(plan('label')), []);
  });

  it('follows a call through a facade', async () => {
    assert.deepEqual(await broken('Remove ´addAction()´ from ´app/Registry.php´.'), [
      'removed-symbol-in-use addAction(): app/boot.php',
    ]);
    assert.deepEqual(await broken('Remove ´dropAction()´ from ´app/Registry.php´.'), []);
  });

  it('finds a query on a dropped column, but not on another table, after a rollback or where a step mends it', async () => {
    const drop = (column: string) => `Schema::table('carts', function ($table) { $table->dropColumn('${column}'); });`;
    const plan = block('Write a migration', drop('is_open'));
    assert.deepEqual(await broken(plan), ['dropped-column-in-use carts.is_open: app/Stats.php']);
    assert.deepEqual(await broken(block('Write a migration', drop('is_paid'))), []);
    assert.deepEqual(await broken(block('Write a migration', `function down() { ${drop('is_open')} }`)), []);
    assert.deepEqual(await broken(`${plan}\n\nModify ´app/Stats.php´ to do without ´is_open´.`), []);
  });
});

describe('a Go call with the right number of arguments', () => {
  const broken = project(`
    //- go.mod
    module example.test/shop
    //- cart/cart.go
    package cart
    type Key struct{ ID string }
    type Label string
    func Describe(id string) string { return id }
    //- cart/log.go
    package cart
    func log() { Describe("a") }
    //- till/till.go
    package till
    import "example.test/shop/cart"
    func Ring() { line := cart.Describe("a"); print(line) }
    //- shelf/shelf.go
    package shelf
    func Describe(id string) string { return id }
    var first = Describe("a")
  `);
  const after = (code) => broken(`In ´cart/cart.go´:\n\n´´´go\n${code}\n´´´`);

  it('breaks where it takes another number of results', async () => {
    assert.deepEqual(await after('func Describe(id string) (text string) { return id }'), []);
    assert.deepEqual(await after('func Describe(id string) (string, error) { return id, nil }'), [
      'signature-in-use Describe: till/till.go',
    ]);
  });

  it('breaks where it passes a string for a struct', async () => {
    assert.deepEqual(await after('func Describe(id Label) string { return string(id) }'), []);
    assert.deepEqual(await after('func Describe(key Key) string { return key.ID }'), [
      'signature-in-use Describe: cart/log.go, till/till.go',
    ]);
  });
});
