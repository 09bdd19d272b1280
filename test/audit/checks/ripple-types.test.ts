import assert from 'node:assert/strict';
import { auditPlan } from '../../../src/audit/audit';
import { alarmsOf } from '../../../src/audit/decision';
import { memoryCodebase } from '../../support/memory';

function replacing(name: string, file: string, tag: string, code: string) {
  return `## Task 1\n\nReplace \`${name}\` in \`${file}\`:\n\n\`\`\`${tag}\n${code}\n\`\`\`\n`;
}

async function alarms(text: string, files: Record<string, string>) {
  return alarmsOf(await auditPlan({ text, origin: 'inline' }, memoryCodebase(files))).map(
    ({ code, evidence }) => `${code} ${JSON.stringify(evidence).match(/\w+\.(?:go|rs|ts)/)?.[0]}`,
  );
}

describe('what another type breaks', () => {
  const GO = {
    'go.mod': 'module example.test/shop\n',
    'cart/cart.go':
      'package cart\n\ntype Code string\ntype Coupon struct{}\n\ntype Cart struct {\n\tOffer string\n}\n\nfunc (c *Cart) Apply(offer string) error {\n\treturn nil\n}\n',
    'cart/use.go': 'package cart\n\nfunc use() {\n\tc := Cart{Offer: "ten"}\n\t_ = c.Apply("ten")\n}\n',
  };

  it('finds the calls of a Go method that no longer fit', async () => {
    const method = (head: string, result = 'nil') =>
      alarms(replacing('Apply', 'cart/cart.go', 'go', `func (c *Cart) Apply${head} {\n\treturn ${result}\n}`), GO);
    assert.deepEqual(await method('(offer Code) error'), []);
    assert.deepEqual(await method('(offer Coupon) error'), ['signature-in-use use.go']);
    assert.deepEqual(await method('(offer string) (int, error)', '0, nil'), ['signature-in-use use.go']);
  });

  it('finds the literals that give a Go field its old type', async () => {
    const field = (type: string) =>
      alarms(replacing('Cart', 'cart/cart.go', 'go', `type Cart struct {\n\tOffer ${type}\n}`), GO);
    assert.deepEqual(await field('Code'), []);
    assert.deepEqual(await field('Coupon'), ['signature-in-use use.go']);
  });

  it('finds the literals that give a TypeScript field its old type', async () => {
    const files = {
      'src/cart.ts': 'export interface Cart {\n  offer: string;\n}\n',
      'src/use.ts': "import type { Cart } from './cart';\nexport const cart: Cart = { offer: 'ten' };\n",
    };
    const field = (type: string) =>
      alarms(replacing('Cart', 'src/cart.ts', 'ts', `export interface Cart {\n  offer: ${type};\n}`), files);
    assert.deepEqual(await field('string | number'), []);
    assert.deepEqual(await field('number'), ['signature-in-use use.ts']);
  });

  it('finds a Rust match that has no arm for a new variant', async () => {
    const plan = replacing('State', 'src/cart.rs', 'rust', 'pub enum State {\n    Open,\n    Paid(u8),\n    Void,\n}');
    const matching = (last: string) =>
      alarms(plan, {
        'Cargo.toml': '[package]\nname = "shop"\n',
        'src/cart.rs': 'pub enum State {\n    Open,\n    Paid(u8),\n}\n',
        'src/lib.rs': `mod cart;\nuse cart::State;\nfn rank(state: State) -> u8 {\n    match state {\n        State::Open => 0,\n        ${last} => 1,\n    }\n}\n`,
      });
    assert.deepEqual(await matching('_'), []);
    assert.deepEqual(await matching('State::Paid(_)'), ['new-member-lacking lib.rs']);
  });
});
