import assert from 'node:assert/strict';
import { allDeclarations } from '../../src/semantics/outline';
import { outline } from '../../src/semantics/typescript/outline';

const listed = (path: string, text: string) =>
  allDeclarations(outline(path, text).declarations).map(
    ({ kind, owner, name }) => `${kind} ${owner ? `${owner}.` : ''}${name}`,
  );
const cut = (text: string, span?: { start: number; end: number }) => span && text.slice(span.start, span.end);

describe('the outline of TypeScript', () => {
  it('lists types with their members, and no local variable', () => {
    const text = `
      export class Cart extends a.Base implements Priced { constructor(private tax: Tax, n: number) {} add = (x) => { const y = 1; const z = () => y; }; }
      interface Priced { total(): number; currency?: string }
      type Line = Base & { sku: string };
      enum State { Open }
      export const rates = { low: 1, of(x) {} } as const;
      exports.round = function () {};`;
    assert.deepEqual(listed('a.ts', text), [
      ...['type Cart', 'function Cart.constructor', 'value Cart.tax', 'function Cart.add', 'function z'],
      ...['type Priced', 'function Priced.total', 'value Priced.currency', 'type Line', 'value Line.sku'],
      ...['type State', 'value State.Open', 'value rates', 'value rates.low', 'function rates.of', 'function round'],
    ]);
    assert.deepEqual(outline('a.ts', text).declarations[0]?.bases, ['Base', 'Priced']);
  });

  it('spans a declaration without its comment, and its parameters and body without their brackets', () => {
    const text = '/** Adds. */\nexport const add = async (a: number, b = 1) => { return a + b; };\n';
    const [add] = outline('a.ts', text).declarations;
    assert.deepEqual(
      [cut(text, add), cut(text, add?.parameters), cut(text, add?.body), add?.nameAt],
      [text.split('\n')[1], 'a: number, b = 1', ' return a + b; ', text.indexOf('add')],
    );
  });

  it('names tests by their titles', () => {
    const text = `describe('cart', () => { it.each([1])('adds', () => { go(); }); test.step('no', () => {}); });`;
    assert.deepEqual(listed('a.test.js', text), ['module cart', 'test adds']);
    assert.equal(cut(text, outline('a.test.js', text).declarations[0]?.children[0]?.body), ' go(); ');
  });

  it('gives the preamble, the imports and the syntax errors', () => {
    const text = `'use client';\nimport a from './a';\nconst { b } = require('b');\nexport * from './c';\nlet = ;`;
    const { preamble, imports, errors } = outline('a.tsx', text);
    assert.deepEqual(
      preamble.map((span) => cut(text, span)),
      [`'use client';`],
    );
    assert.deepEqual(
      imports.map(({ modules }) => cut(text, modules[0])),
      ['./a', 'b', './c'],
    );
    assert.deepEqual(
      errors.map((span) => cut(text, span)),
      [';'],
    );
  });

  for (const [path, text] of [
    [
      'A.vue',
      `<template><p>é</p></template>\n<script setup lang="ts" generic="T extends A<B>">\nfunction go() {}\n</script>`,
    ],
    [
      'A.svelte',
      `<!-- <script>no(</script> -->\n<script>function go() {}</script>\n<script type="application/json">{"a":1}</script>`,
    ],
    ['A.astro', `---\nfunction go() {}\n---\n<h1>{go()}</h1>`],
  ] as const) {
    it(`reads the script of ${path} at the file's own offsets`, () => {
      const { declarations, errors } = outline(path, text);
      assert.deepEqual([declarations.map((span) => cut(text, span)), errors], [['function go() {}'], []]);
    });
  }
});
