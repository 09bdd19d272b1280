import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { memoryCodebase } from '../../support/memory';

interface Project {
  readonly tag: string;
  /** The file that declares `Store`, `Cart.coupon` and `openCart(id)`, and the one that uses or implements each. */
  readonly home: string;
  readonly user: string;
  readonly files: Record<string, string>;
  readonly longer: string;
  readonly grown: string;
}

const PROJECTS: Project[] = [
  {
    tag: 'ts',
    home: 'src/cart.ts',
    user: 'src/disk.ts',
    files: {
      'src/cart.ts':
        'export interface Store {\n  save(): void;\n}\nexport class Cart {\n  coupon = 1;\n}\nexport function openCart(id: number) { return new Cart(); }\n',
      'src/disk.ts':
        "import { openCart, Store } from './cart';\nexport class Disk implements Store {\n  save() { openCart(1).coupon; }\n}\n",
    },
    longer: 'export function openCart(id: number, user: number) { return new Cart(); }',
    grown: 'export interface Store {\n  wipe(): void;\n}',
  },
  {
    tag: 'python',
    home: 'shop/cart.py',
    user: 'shop/disk.py',
    files: {
      'shop/__init__.py': '',
      'shop/cart.py':
        'from abc import ABC, abstractmethod\nclass Store(ABC):\n    @abstractmethod\n    def save(self): ...\nclass Cart:\n    coupon = 1\n    total = 0\ndef openCart(id) -> Cart:\n    return Cart()\n',
      'shop/disk.py':
        'from shop.cart import openCart, Store\nclass Disk(Store):\n    def save(self):\n        return openCart(1).coupon\n',
    },
    longer: 'def openCart(id, user) -> Cart:\n    return Cart()',
    grown: 'class Store(ABC):\n    @abstractmethod\n    def wipe(self): ...',
  },
  {
    tag: 'go',
    home: 'cart/cart.go',
    user: 'disk/disk.go',
    files: {
      'go.mod': 'module example.test/shop\n',
      'cart/cart.go':
        'package cart\ntype Store interface {\n\tSaveCart() int\n}\ntype Cart struct {\n\tcoupon int\n}\nfunc openCart(id int) Cart { return Cart{} }\n'.replace(
          /coupon|openCart/g,
          (name) => name[0]!.toUpperCase() + name.slice(1),
        ),
      'disk/disk.go':
        'package disk\nimport "example.test/shop/cart"\ntype Disk struct{}\nvar _ cart.Store = Disk{}\nfunc (d Disk) SaveCart() int { return cart.OpenCart(1).Coupon }\n',
    },
    longer: 'func OpenCart(id int, user int) Cart { return Cart{} }',
    grown: 'type Store interface {\n\tWipe()\n}',
  },
  {
    tag: 'rust',
    home: 'src/cart.rs',
    user: 'src/disk.rs',
    files: {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': 'mod cart;\nmod disk;\n',
      'src/cart.rs':
        'pub trait Store {\n    fn save(&self) -> u8;\n}\npub struct Cart {\n    pub coupon: u8,\n}\npub fn openCart(id: u8) -> Cart { todo!() }\n',
      'src/disk.rs':
        'use crate::cart::{openCart, Store};\nstruct Disk;\nimpl Store for Disk {\n    fn save(&self) -> u8 { openCart(1).coupon }\n}\n',
    },
    longer: 'pub fn openCart(id: u8, user: u8) -> Cart { todo!() }',
    grown: 'pub trait Store {\n    fn wipe(&self);\n}',
  },
  {
    tag: 'java',
    home: 'src/shop/Cart.java',
    user: 'src/shop/Disk.java',
    files: {
      'src/shop/Cart.java':
        'package shop;\npublic class Cart {\n  public interface Store {\n    int save();\n  }\n  public int coupon;\n  public static Cart openCart(int id) { return null; }\n}\n',
      'src/shop/Disk.java':
        'package shop;\npublic class Disk implements Cart.Store {\n  public int save() { return Cart.openCart(1).coupon; }\n}\n',
    },
    longer: 'public static Cart openCart(int id, int user) { return null; }',
    grown: 'public interface Store {\n  void wipe();\n}',
  },
  {
    tag: 'csharp',
    home: 'src/Cart.cs',
    user: 'src/Disk.cs',
    files: {
      'src/Cart.cs':
        'namespace Shop;\npublic interface Store {\n  int Save();\n}\npublic class Cart {\n  public int coupon;\n  public static Cart openCart(int id) { return null; }\n}\n',
      'src/Disk.cs':
        'namespace Shop;\npublic class Disk : Store {\n  public int Save() { return Cart.openCart(1).coupon; }\n}\n',
    },
    longer: 'public static Cart openCart(int id, int user) { return null; }',
    grown: 'public interface Store {\n  void Wipe();\n}',
  },
  {
    tag: 'php',
    home: 'src/Cart.php',
    user: 'src/Disk.php',
    files: {
      'composer.json': '{ "autoload": { "psr-4": { "Shop\\\\": "src/" } } }',
      'src/Cart.php':
        '<?php\nnamespace Shop;\ninterface Store {\n  public function save();\n}\nclass Cart {\n  public int $coupon;\n  public static function openCart($id): Cart { return new Cart(); }\n}\n',
      'src/Disk.php':
        '<?php\nnamespace Shop;\nclass Disk implements Store {\n  public function save() { return Cart::openCart(1)->coupon; }\n}\n',
    },
    longer: 'public static function openCart($id, $user): Cart { return new Cart(); }',
    grown: 'interface Store {\n  public function wipe();\n}',
  },
];

for (const { tag, home, user, files, longer, grown } of PROJECTS) {
  const spelled = (name: string) => (tag === 'go' ? name[0]!.toUpperCase() + name.slice(1) : name);
  const block = (verb: string, code: string) => `${verb}:\n\n\`\`\`${tag}\n${code}\n\`\`\``;
  const CHANGES = [
    ['signature-in-use', spelled('openCart'), block(`Replace \`${spelled('openCart')}\` in \`${home}\``, longer)],
    ['removed-symbol-in-use', spelled('coupon'), `Remove \`Cart.${spelled('coupon')}\` from \`${home}\`.`],
    ['new-member-lacking', /Wipe/.test(grown) ? 'Wipe' : 'wipe', block(`Modify \`${home}\``, grown)],
    ['removed-file-in-use', 'cart', `Delete \`${home}\`.`],
  ] as const;

  async function alarms(...tasks: string[]) {
    const text = tasks.map((task, index) => `## Task ${index + 1}\n\n${task}\n`).join('\n');
    const found = alarmsOf(await auditPlan({ text, origin: 'inline' }, memoryCodebase(files)));
    return found.map(({ code, message }) => [code, message.includes(user)]);
  }

  describe(`what an edit breaks in ${tag}`, () => {
    for (const [code, name, change] of CHANGES) {
      it(`is ${code} where another file is edited for another reason, and nothing where a step mends it`, async () => {
        assert.deepEqual(await alarms(change, `Modify \`${user}\` to log less.`), [[code, true]]);
        const word = code === 'removed-file-in-use' ? home.replace(/.*\/|\..*/g, '') : name;
        assert.deepEqual(await alarms(change, `Modify \`${user}\` to follow the change to ${word}.`), []);
      });
    }
  });
}
