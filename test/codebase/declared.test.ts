import assert from 'node:assert/strict';
import type { Language } from '../../src/base/languages';
import { declaredIn } from '../../src/codebase/declared';
import { readCode } from '../../src/codebase/lexical';

const SAMPLES: [Language, string, string[]][] = [
  [
    'typescript',
    'export class Cart {\n  lines: Line[];\n  total(a: number): { sum: number } {\n    if (a) {\n      add(a);\n    }\n  }\n}\nexport const half = (n) => n / 2;\nit.each([1])("adds it", () => { run(); });\n',
    [
      'type Cart',
      'field Cart.lines',
      'function Cart.total if(a){add(a);}',
      'function half n/2;',
      'test adds it run();',
    ],
  ],
  [
    'python',
    'MAX_TRIES = 3\nclass Job:\n    name: str\n    def run(\n        self,\n    ) -> None:\n        """Runs."""\n        go()\n\ndef test_runs():\n    pass\n',
    ['value MAX_TRIES', 'type Job', 'field Job.name', 'function Job.run go()', 'test test_runs pass'],
  ],
  [
    'go',
    'type Lock struct {\n\tDepth int\n}\nfunc (l *Lock) Get() interface{} { return l }\nfunc TestGet(t *testing.T) { get() }\n',
    ['type Lock', 'field Lock.Depth', 'function Get returnl', 'test TestGet get()'],
  ],
  [
    'rust',
    "pub fn first<'a, T>(all: &'a [T]) -> &'a T\nwhere\n    T: Clone,\n{\n    &all[0]\n}\n#[tokio::test]\nasync fn takes_one() { go(); }\n",
    ['function first &all[0]', 'test takes_one go();'],
  ],
  [
    'java',
    'class Fares {\n    private int base = 2;\n    @Test\n    void rises() throws Exception {\n        return next(1);\n    }\n    abstract List<Fare> all();\n}\n',
    ['type Fares', 'field Fares.base', 'test Fares.rises returnnext(1);', 'function Fares.all'],
  ],
  [
    'php',
    'final class Fare\n{\n    public bool $isDue = false;\n    public function pay(): void\n    {\n        go();\n    }\n}\n',
    ['type Fare', 'field Fare.isDue', 'function Fare.pay go();'],
  ],
];

describe('declarations read without a parser', () => {
  for (const [language, text, expected] of SAMPLES) {
    it(`are found in ${language}, and in any beginning of it without failing`, () => {
      const code = readCode(text, language);
      const found = declaredIn(code).map(({ kind, name, parent, body }) => {
        const inner = body && kind !== 'type' ? code.uncommented().slice(body.start, body.end).replace(/\s/g, '') : '';
        return `${kind} ${parent ? `${parent.name}.` : ''}${name} ${inner}`.trim();
      });
      assert.deepEqual(found, expected);
      for (let length = 0; length < text.length; length++)
        for (const { start, end } of declaredIn(readCode(text.slice(0, length), language)))
          assert.ok(start < end && end <= length);
    });
  }
});
