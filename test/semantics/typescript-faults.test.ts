import assert from 'node:assert/strict';
import { openSemantics } from '../../src/semantics/typescript';
import { memoryCodebase } from '../support/memory';
import { faultsOf, problemsIn, twins } from '../support/typescript';

const shop = {
  'src/cart.ts': `
    export enum State { Open, Paid }
    export interface Line { sku: string; count: number; note?: string }
    export interface Query { limit?: number; mode?: 'name' | 'sku' }
    export type Change = { type: 'add'; line: Line } | { type: 'clear' };
    export interface Priced { total(): number; currency?: string }
    export abstract class Store { abstract load(): Cart; close() {} }
    export class Cart implements Priced {
      lines: Line[] = [];
      constructor(readonly owner: string, limit = 10) {}
      total() { return 0; }
      static empty() { return new Cart(''); }
    }
    export async function openCart(owner: string) { return { cart: new Cart(owner), close() {} }; }
    export function addLine(cart: Cart, line: Line): void {}
    export function findLines(text: string, query: Query = {}): Line[] { return []; }
    export function apply(change: Change) {}
    export function price(line: Line): number;
    export function price(sku: string, count: number, rate: number): number;
    export function price(...all: unknown[]) { return 0; }`,
};
const IMPORTS = `import { addLine, apply, Cart, findLines, type Line, openCart, price, type Priced, type Query, State, Store } from './cart';\n`;

describe('faults in TypeScript', () => {
  const rings = (title: string, code: string, expected: string[]) => twins(shop)(title, IMPORTS + code, expected);

  rings('a member of an inferred type', `const { cart } = await openCart('a'); cart.«total¦sum»();`, [
    'unknown-member sum',
  ]);
  rings('a destructured member', `const { «close¦dispose» } = await openCart('a');`, ['unknown-member dispose']);
  rings('a member in a callback', `findLines('a').map((line) => line.«sku¦name»);`, ['unknown-member name']);
  rings('a member of an array or a promise', `findLines('a').«length¦results»; («await ¦»openCart('a')).cart;`, [
    'unknown-member results',
    'unknown-member cart',
  ]);
  rings(
    'a variant or static member that is only passed on',
    `go(State.«Paid¦Sent», Cart.«empty¦none»); function go(...all) {}`,
    ['unknown-member Sent', 'unknown-member none'],
  );
  rings('a member in a type', `type A = Line['«sku¦id»'] | State.«Open¦Shut»;`, [
    'unknown-member id',
    'unknown-member Shut',
  ]);
  rings('a spied or mocked member', `vi.spyOn(Cart.prototype, '«total¦sum»'); vi.mocked(Cart).«empty¦none»;`, [
    'unknown-member sum',
    'unknown-member none',
  ]);
  rings('too few or too many arguments', `new Cart(«'a'¦»); findLines('a', {}«¦, 3»);`, [
    'argument-count Cart',
    'argument-count findLines',
  ]);
  rings('a count that no overload takes', `price('a', 1«, 2¦»);`, ['argument-count price']);
  rings('an argument of another type', `const held = await openCart('a'); addLine(held«.cart¦», findLines('a')[0]);`, [
    'wrong-type addLine',
  ]);
  rings('an argument that only slipped, once', `addLine(«Cart.empty(), ¦»findLines('a')[0]);`, [
    'argument-count addLine',
  ]);
  rings('every fault of one literal at once', `findLines('a', { mode: '«sku¦word»', «limit¦most»: 1«¦, page: 2» });`, [
    'wrong-type findLines',
    'unknown-field most',
    'unknown-field page',
  ]);
  rings('a field that a typed literal lacks', `const lines: Line[] = [{ sku: 'a'«, count: 1¦» }];`, [
    'missing-field Line',
  ]);
  rings(
    'a returned or pushed literal',
    `async function f(): Promise<Line> { Cart.empty().lines.push({ sku: '', «count¦n»: 1 }); return { count: 1, sku: «''¦1» }; }`,
    ['missing-field Line', 'unknown-field n', 'wrong-type Line'],
  );
  rings(
    'the tag of a union, and the fields that go with it',
    `apply({ type: '«clear¦reset»' }); apply({ type: '«clear¦add»' });`,
    ['wrong-type Change', 'missing-field Change'],
  );
  rings('a comparison with what a union lacks', `function f(query: Query) { return query.mode === '«sku¦word»'; }`, [
    'wrong-type mode',
  ]);
  rings(
    'an interface or abstract class left unimplemented',
    `class A implements Priced { «total¦sum»() { return 1; } } class B extends Store { «load¦read»() { return Cart.empty(); } }`,
    ['unimplemented Priced', 'unimplemented Store'],
  );
  rings(
    "a member of Node's emitter's heir",
    `import { EventEmitter } from 'node:events'; class A extends EventEmitter {} new A().«emit¦fire»(); EventEmitter.defaultMaxListeners;`,
    ['unknown-member fire'],
  );
  rings(
    "a member of React's state",
    `import React, { useState, useId } from 'react'; React.useEffect(); const [line] = useState<Line | null>(null); line?.«sku¦id»;`,
    ['unknown-member id'],
  );
  rings('a field that is called', `Cart.empty().«total¦owner»();`, ['wrong-type owner']);
  rings('a name that nothing declares', `«addLine¦addItem»;`, ['unknown-name addItem']);

  twins(shop)(
    'an import, a dynamic import and a require',
    `import { «Cart¦Basket» } from './cart.js'; import «{ State }¦State» from './cart'; const { «price¦cost» } = await import('./cart'); const { «apply¦run» } = require('./cart');`,
    ['not-exported Basket', 'not-exported State', 'unknown-member cost', 'not-exported run'],
  );
  twins(shop)('a module, a mocked one too', `import './«cart¦basket»'; vi.mock('./«cart¦tax»');`, [
    'unknown-module ./basket',
    'unknown-module ./tax',
  ]);
  twins(shop, 'src/use.tsx')(
    "a component's properties",
    `function Row(props: { sku: string; wide?: boolean; children: unknown }) { return <li aria-busy />; }
     <Row key="a" data-id="b" «sku¦name»="a" wide>text</Row>;`,
    ['missing-field props', 'unknown-field name'],
  );
  twins(shop, 'src/Use.vue')(
    "a component's script",
    `<template>{{ a.b }}</template><script setup lang="ts">import { Cart } from './cart'; defineProps(); Cart.«empty¦none»();</script>`,
    ['unknown-member none'],
  );

  it('gives the real declaration, the names that could stand there, and how a call is wrong', async () => {
    const code = `${IMPORTS}Cart.empty().sum(); addLine(Cart.empty());`;
    const [member, call] = await problemsIn(memoryCodebase({ ...shop, 'src/use.ts': code }), 'src/use.ts');
    const at = (text: string) => shop['src/cart.ts'].indexOf(text);
    assert.equal(code.slice(member!.start, member!.end), 'sum');
    assert.deepEqual(member!.definition, { name: 'Cart', file: 'src/cart.ts', at: at('Cart implements') });
    assert.deepEqual(member!.names!.toSorted(), ['lines', 'owner', 'total']);
    assert.deepEqual([call!.definition!.at, call!.detail], [at('addLine'), 'takes 2 arguments, and is given 1']);
  });

  it('goes on as if a name that one file exports were imported', async () => {
    const files = { ...shop, 'src/use.ts': `function f(line: Line) { addLine(line.cart); join('a'); }` };
    const problems = await problemsIn(memoryCodebase(files), 'src/use.ts');
    assert.deepEqual(faultsOf(problems), [
      'missing-import Line',
      'argument-count addLine',
      'missing-import addLine',
      'unknown-member cart',
      'missing-import join',
    ]);
    const twice = memoryCodebase({ ...files, 'src/old.ts': 'export function addLine(a) {}\nexport type Line = {};' });
    assert.deepEqual(faultsOf(await problemsIn(twice, 'src/use.ts')), [
      'missing-import Line',
      'missing-import addLine',
      'missing-import join',
    ]);
  });

  it('knows that a name which a file passes on from a package only lacks its import', async () => {
    const codebase = memoryCodebase({
      'icons.ts': `export { star, cog as gear } from 'absent';`,
      'a.ts': 'star; gear; cog;',
    });
    assert.deepEqual(faultsOf(await problemsIn(codebase, 'a.ts')), [
      'missing-import star',
      'missing-import gear',
      'unknown-name cog',
    ]);
  });

  it("prefers a name that the project imports from itself to one of Node's", async () => {
    const files = {
      'agent.ts': 'export class Agent { id = 1 }',
      'b.ts': `import { Agent } from './agent';`,
      'a.ts': 'new Agent().run();',
    };
    assert.deepEqual(faultsOf(await problemsIn(memoryCodebase(files), 'a.ts')), [
      'missing-import Agent',
      'unknown-member run',
    ]);
  });

  it('takes any key of a record for one that it has', async () => {
    assert.deepEqual(
      await problemsIn(memoryCodebase({ 'a.ts': 'function f(a: Record<string, 1>) { a.count; }' }), 'a.ts'),
      [],
    );
  });

  it('checks only the spans, and reads only the files that their types need', async () => {
    const code = `${IMPORTS}import { other } from './other';\nconst one = other + Cart.one;\nCart.empty().two;`;
    const codebase = memoryCodebase({
      ...shop,
      'src/other.ts': 'export const other = 1;',
      'src/use.ts': code.replace('two', 'lines'),
    });
    const spans = [{ start: code.indexOf('Cart.empty'), end: Infinity }];
    const { problems, resolved } = await openSemantics(codebase).check([{ file: 'src/use.ts', spans }]);
    assert.deepEqual(
      [problems, resolved.map(({ definition }) => definition.name).sort()],
      [[], ['Cart', 'empty', 'lines']],
    );
    assert.equal(codebase.calls.read, 2);
  });

  it('skips a file that is nested too deeply, and checks the others', async () => {
    const codebase = memoryCodebase({ 'a.ts': '['.repeat(50_000), 'b.ts': 'nothing();' });
    const { problems, skipped } = await openSemantics(codebase).check(
      ['a.ts', 'b.ts'].map((file) => ({ file, spans: [{ start: 0, end: 9 }] })),
    );
    assert.deepEqual([faultsOf(problems), skipped.map(({ file }) => file)], [['unknown-name nothing'], ['a.ts']]);
  });

  it('skips what it has no time for', async () => {
    const { problems, skipped } = await openSemantics(memoryCodebase({ 'a.ts': 'nothing();' }), 0).check([
      { file: 'a.ts', spans: [{ start: 0, end: 9 }] },
    ]);
    assert.deepEqual([problems, skipped], [[], [{ file: 'a.ts', reason: 'the check took more than 0 seconds' }]]);
  });

  it("lists a type's members and its implementers", async () => {
    const more = `import { Cart, type Priced as P, Store } from './cart'; import { Base } from 'absent';
      export class Gift extends Cart {} abstract class Half implements P {} export class Remote extends Base {}`;
    const semantics = openSemantics(memoryCodebase({ ...shop, 'src/more.ts': more }));
    const type = (name: string, file = 'src/cart.ts', text = shop['src/cart.ts']) => ({
      name,
      file,
      at: text.indexOf(name),
    });
    const members = async (name: string) =>
      (await semantics.membersOf(type(name)))?.members.map((one) => `${one.name} ${one.isAbstract}`);
    assert.deepEqual(await members('Priced'), ['total true', 'currency false']);
    assert.deepEqual(await members('Store'), ['load true', 'close false']);
    assert.equal(await members('addLine'), undefined);
    assert.equal((await semantics.membersOf(type('Gift', 'src/more.ts', more)))?.isOpen, false);
    assert.equal((await semantics.membersOf(type('Remote', 'src/more.ts', more)))?.isOpen, true);
    assert.deepEqual(
      (await semantics.implementersOf(type('Priced'))).map(({ name }) => name),
      ['Cart', 'Gift'],
    );
  });
});
