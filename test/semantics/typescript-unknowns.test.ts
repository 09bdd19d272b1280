import { twins } from '../support/typescript';

describe('what TypeScript code leaves unknown', () => {
  const quiet = twins({ 'src/base.ts': 'export class Base { id = 1 }\nexport const known = { id: 1 };' });
  const BASE = `import { Base } from '«absent¦./base»';`;

  quiet(
    'the members and the constructor of an absent base',
    `${BASE} class A extends Base {} class B extends A {} new B(1).emit();`,
    ['argument-count B', 'unknown-member emit'],
  );
  quiet(
    'a type that is mapped from an open one',
    `${BASE} interface A extends Base { a: 1; b: 1 } const x: Partial<Omit<A, 'a'>> = { other: 1 }; x.more;`,
    ['unknown-field other', 'unknown-member more'],
  );
  quiet(
    'the keys of an open type',
    `${BASE} interface A extends Base { a: 1; b: 1 } function f(key: keyof A) {} f('c');`,
    ['wrong-type f'],
  );
  quiet(
    'a spread of an unknown value',
    `import { known } from '«absent¦./base»'; const x: { id: number; n: number } = { ...known };`,
    ['missing-field x'],
  );
  quiet(
    'a type that a schema gives',
    `import { z } from 'zod'; const s = z.object({}); function f(a: «z.infer<typeof s>¦{ b: 1 }») { a.name; }`,
    ['unknown-member name'],
  );
  quiet(
    'a value that an absent guard narrows',
    `import { isRemote } from 'absent'; function f(a: { id: 1 }) { if («isRemote(a)¦a») a.url; }`,
    ['unknown-member url'],
  );
  quiet(
    'the globals of browsers, Node and test runners',
    `let a: RequestInit, b: Uint8Array; describe('', () => expect(document.body, process.env.A, «Intl¦Intel».Collator));`,
    ['unknown-name Intel'],
  );
  quiet('a global that the project declares', `BUILD.«id¦sha»;`, ['unknown-member sha'], {
    'env.d.ts': 'export {};\ndeclare global {\n  const BUILD: { id: string };\n}',
  });
  quiet('a global that other code takes for granted', `analytics.track();`, ['unknown-name analytics'], {
    'src/page.ts': '«¦const analytics = {};»\nanalytics.page();',
  });
  quiet(
    'a member that another file declares',
    `import { Base } from './base'; new Base().tag;`,
    ['unknown-member tag'],
    { 'src/tags.ts': `import './base';\ndeclare module './base' {\n  interface Base { «tag¦label»: string }\n}` },
  );
  quiet('what an absent package exports through a barrel', `import { thing } from './all';`, ['not-exported thing'], {
    'src/all.ts': `export * from '«absent¦./base»';`,
  });
  quiet(
    'generated, built and ignored modules, and assets',
    `import './$types'; import '../dist/a.js'; import './a.css'; import './a.svg?raw'; import './version';`,
    ['unknown-module ./version'],
    { '.gitignore': '*.js\n«src/version.ts¦»' },
  );
  quiet(
    'null, and a union that is not narrowed',
    `function f(a: string) {} function g(a: string | null, b?: { x: 1 } | { y: 1 }) { f(a); f(null); f(b.«x¦z»«.toFixed()¦»); }`,
    ['unknown-member z'],
  );
  quiet(
    'a name that is declared twice',
    `const a = { x: 1 }; «const a = { y: 1 };¦» a.y; function f(a) {} «function f(a, b) {}¦» f(1, 2);`,
    ['unknown-member y', 'argument-count f'],
  );
  quiet(
    'nothing for a repeated import, or a syntax error elsewhere',
    `import { Base } from './base'; import { Base } from './base';\nfunction broken() { let = = 1; }\nnew Base().«id¦key»;`,
    ['unknown-member key'],
  );
  quiet(
    'a line that a comment excuses',
    `import { Base } from './base';\n// @ts-expect-error on purpose\n«¦;\n»new Base(1);`,
    ['argument-count Base'],
  );
  quiet("a mock's own members", `import { Base } from './base'; vi.mocked(Base).«mockClear¦clear»();`, [
    'unknown-member clear',
  ]);
  quiet('the constructor of a class that is only sketched', `class A { run(): void«;¦ {}» } new A(1);`, [
    'argument-count A',
  ]);
  quiet('what a file of comments will export', `import { next } from './cron';`, ['not-exported next'], {
    'src/cron.ts': '// Copied as it is.\n«¦export {};»',
  });
  quiet(
    'a promise that an async function returns',
    `async function a() { return 1; } «async ¦»function b(): «Promise<number>¦number» { return true ? a() : 1; }`,
    ['wrong-type number'],
  );
});

describe('what plain JavaScript makes certain', () => {
  const certain = twins(
    {
      'lib/cart.js': `class Cart { total(rate) {} }\nfunction open({ owner }, limit) {}\nfunction hidden() {}\nmodule.exports = { Cart, open };`,
    },
    'lib/use.js',
  );
  certain('what a module lacks', `const { «open¦hidden» } = require('./cart'); require('./cart').«Cart¦Bag»;`, [
    'not-exported hidden',
    'unknown-member Bag',
  ]);
  certain(
    'a method that a class lacks, unless it is set or asked for',
    `const { Cart } = require('./cart'); const c = new Cart(); c.tag = 1; c.tag.x; c.close?.(); c.«total¦sum»();`,
    ['unknown-member sum'],
  );
  certain(
    'too many arguments, or none to take apart',
    `const { Cart, open } = require('./cart'); new Cart().total(1, 2); open({}«¦, 1, 2»); open(«{}¦»);`,
    ['argument-count open', 'argument-count open'],
  );
  certain(
    'a method that no subclass provides',
    `class A {\n  run() { this.step(); }\n}\nclass B extends A {\n  «step¦stop»() {}\n}`,
    ['unknown-member step'],
  );
  certain('nothing of an object that grows', `«const a = { x: 1 };¦const a = new (class { x = 1 })();» a.y();`, [
    'unknown-member y',
  ]);
});
