import assert from 'node:assert/strict';
import fc from 'fast-check';
import { loadOutliner } from '../../src/semantics';

const FILES = {
  typescript: [
    'ts',
    "import a from 'a';\nexport class Cart {\n  constructor(private a: number) {}\n  total() {\n    const sum = () => `*/ ${1}`;\n  }\n  clear() {}\n}\n" +
      "const shape = z.object({ a: 1, b() {} });\ndescribe('cart', () => {\n  it('adds', () => {\n    function inner() {}\n  });\n  it('clears', () => {});\n});\n",
  ],
  python: [
    'py',
    'import os\nclass Cart(Base):\n    a = 1\n    def total(self):\n        def inner():\n            pass\n    def clear(self):\n        pass\ndef last(a):\n    return a\n',
  ],
  rust: [
    'rs',
    'use a::b;\nstruct Cart {\n    a: u8,\n}\nimpl Cart {\n    fn total(&self) {\n        fn inner() {}\n    }\n    fn clear() {}\n}\nmod tests {\n    fn adds() {}\n}\n',
  ],
} as const;

describe('the outline of an edited file', () => {
  for (const language of ['typescript', 'python', 'rust'] as const) {
    it(`is that of the same text read afresh, in ${language}`, async () => {
      const [extension, original] = FILES[language];
      const outline = await loadOutliner(language);
      const pieces = fc.constantFrom('', 'x', '\n', '/*', '`', '{', '}', '    ', ...original.split(/(?<=\n)/));
      const edit = fc.tuple(fc.nat(), fc.boolean(), fc.constantFrom(0, 0, 1, 12), pieces);
      let files = 0;
      fc.assert(
        fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
          const path = `edited${files++}.${extension}`;
          let text: string = original;
          outline(path, text);
          for (const [place, isAtLine, removed, piece] of edits) {
            const at = isAtLine ? text.lastIndexOf('\n', place % text.length) + 1 : place % text.length;
            text = text.slice(0, at) + piece + text.slice(at + removed);
            assert.deepEqual(outline(path, text), outline(`fresh${files++}.${extension}`, text));
          }
        }),
        { seed: 1, numRuns: 60 },
      );
    });
  }
});
