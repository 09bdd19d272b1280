import assert from 'node:assert/strict';
import { loadOutliner } from '../../../src/semantics/resolver';
import { allDeclarations } from '../../../src/semantics/outline';
import { faultsOf, problemsIn, semanticsOf, twins } from '../../support/resolver';

describe("the resolver's checks", () => {
  const TWO_FILES = `
    //- a.go
    package a
    func one() {
      two(1)
    }
    func three() {
      absent()
    }
    //- b.go
    package a
    func two() {
      missing()
    }
    //- c.go
    package a
    func four() {}
  `;

  it('cover the spans asked for and no more, and say what resolves', async () => {
    const { semantics, files, definition } = semanticsOf(TWO_FILES);
    const start = files['a.go']!.indexOf('two');
    const { problems, resolved } = await semantics.check([{ file: 'a.go', spans: [{ start, end: start + 6 }] }]);
    assert.deepEqual(faultsOf(problems), ['argument-count two']);
    assert.deepEqual(resolved, [{ file: 'a.go', start, end: start + 3, definition: definition('b.go', 'two') }]);
  });

  it('read a body that an earlier check had no need to parse', async () => {
    const { semantics } = semanticsOf(
      TWO_FILES.replace('func two', '// Changed, so that it is not cached.\n    func two'),
    );
    const spans = [{ start: 0, end: 1000 }];
    await semantics.check([{ file: 'a.go', spans }]);
    assert.deepEqual(faultsOf((await semantics.check([{ file: 'b.go', spans }])).problems), ['unknown-name missing']);
  });

  it('search the codebase once for all unknown names', async () => {
    const { semantics, codebase } = semanticsOf('//- a.py\nfirst(second, third)');
    const { problems } = await semantics.check([{ file: 'a.py', spans: [{ start: 0, end: 20 }] }]);
    assert.deepEqual([problems.length, codebase.calls.search], [3, 1]);
  });

  it('go on past a syntax error elsewhere in the file', () =>
    twins('//- a.rs\nfn broken() { let = ; }\nfn one(a: u8) {}\nfn two() { one(«1¦»); }', 'argument-count one'));

  it('accept a call that fits either of two declarations', () =>
    twins('//- a.py\ndef f(a): ...\ndef f(a, b): ...\nf(1)\nf(«1, 2¦»)', 'argument-count f'));

  it('do not count arguments that a comment stands for', () =>
    twins(
      '//- a.rs\nfn one(a: u8, b: u8) {}\nfn two() { one(1, /* «existing arguments¦first» */); }',
      'argument-count one',
    ));

  it('end on declarations that rest on each other', async () => {
    const problems = await problemsIn('//- a.py\nclass A(B): ...\nclass B(A): ...\na = b.x\nb = a.y\nA().z\nlast');
    assert.equal(faultsOf(problems).at(-1), 'unknown-name last');
  });

  it('report code that nests too deeply as skipped', async () => {
    const { semantics } = semanticsOf(`//- a.py\nprint(${'a + '.repeat(20_000)}a)`);
    const { skipped } = await semantics.check([{ file: 'a.py', spans: [{ start: 0, end: 10 }] }]);
    assert.deepEqual(skipped, [{ file: 'a.py', reason: 'its code is nested too deeply' }]);
  });

  it('report a file that is not there as skipped, and stop when aborted', async () => {
    const { semantics } = semanticsOf('//- a.py\nx = 1');
    const regions = [{ file: 'b.py', spans: [{ start: 0, end: 1 }] }];
    assert.deepEqual((await semantics.check(regions)).skipped, [{ file: 'b.py', reason: 'it could not be read' }]);
    await assert.rejects(semantics.check(regions, AbortSignal.abort()), { name: 'AbortError' });
  });
});

describe("the resolver's outlines", () => {
  const SOURCES = {
    python: [
      '"""Trees."""\nimport a.b\n@tag\nclass Tree(a.Plant):\n    size = 1\n    def grow(self, by):\n        é = 1\n        def inner(): pass\n',
      ['type Tree Plant', 'value Tree.size', 'function Tree.grow (self, by)', 'function inner ()'],
    ],
    go: [
      'package p\nimport (\n"a.b"\n)\ntype Tree struct {\nPlant\n}\nconst (\nSize = 1\n)\nfunc (t *Tree) Grow(by int) { é := 1 }\n',
      ['type Tree Plant', 'value Tree.Plant', 'value Size', 'function Tree.Grow (by int)'],
    ],
    rust: [
      '#![no_std]\nuse a::b;\nenum Tree { Oak }\nimpl Plant for Tree { fn grow(&self) { let é = 1; } }\nmod tests { fn t() {} }\n',
      [
        'type Tree',
        'value Tree.Oak',
        'extension Tree Plant',
        'function Tree.grow (&self)',
        'module tests',
        'function t ()',
      ],
    ],
  } as const;

  it('need no line break at the end of Go', async () => {
    const outline = await loadOutliner('go');
    assert.deepEqual(outline('a.go', 'package a\ntype Tree struct {\n}').errors, []);
    assert.notDeepEqual(outline('a.go', 'package a\ntype Tree struct {').errors, []);
  });

  for (const [language, [text, expected]] of Object.entries(SOURCES)) {
    it(`show the declarations, imports and errors of ${language}, also after an edit`, async () => {
      const outline = await loadOutliner(language as keyof typeof SOURCES);
      outline('file', text.replace('é', 'earlier'));
      const { declarations, imports, preamble, errors } = outline('file', text);
      const shown = allDeclarations(declarations).map(({ kind, owner, name, nameAt, bases = [], parameters }) => {
        assert.ok(text.startsWith(name, nameAt));
        const list = parameters ? [`(${text.slice(parameters.start, parameters.end)})`] : [];
        return [kind, owner ? `${owner}.${name}` : name, ...bases, ...list].join(' ');
      });
      assert.deepEqual(shown, expected);
      assert.match(imports[0]!.modules[0]!.specifier, /^a\W+b$/);
      assert.deepEqual([preamble[0]!.start, errors], [0, []]);
      assert.notDeepEqual(outline('file', text.replace('= 1', '= = (')).errors, []);
    });
  }
});
