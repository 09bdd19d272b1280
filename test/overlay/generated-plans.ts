import fc from 'fast-check';

/** A file of today in each language, and the same file as a plan would have it. */
const SAMPLES = [
  {
    tag: 'ts',
    path: 'src/cart.ts',
    today: `import { rate } from './rates';\n\nexport interface Row {\n  cents: number;\n}\n\nexport class Cart {\n  rows: Row[] = [];\n  sumRows(): number {\n    return this.rows.length * rate;\n  }\n}\n`,
    planned: `import { Cart } from './cart';\nexport interface Row {\n  label?: string;\n}\nexport class Cart {\n  sumRows(share: number): number {\n    const text = \`\${share}\`;\n    return <Total of={share} />;\n  }\n}\nit('adds', () => {\n  new Cart().sumRows(...);\n});`,
  },
  {
    tag: 'vue',
    path: 'src/Cart.vue',
    today: `<template>\n  <p>{{ sumRows() }}</p>\n</template>\n<script setup lang="ts">\nfunction sumRows() {\n  return 1;\n}\n</script>\n`,
    planned: `<script setup>\nimport Row from './Row.vue';\nfunction sumRows(share) {\n  return share;\n}\n</script>\n<template>\n  <Row />\n</template>`,
  },
  {
    tag: 'python',
    path: 'shop/cart.py',
    today: `import os\n\n\nclass Cart:\n    rate: int = 1\n\n    def sumRows(self):\n        return len(self.rows)\n`,
    planned: `from .cart import Cart\n@dataclass\nclass Cart(Base):\n    """Rows."""\n    def sumRows(self, share):\n        if share:\n            return f"{share}"\n        else:\n\t\tpass\ndef test_adds(cart):\n    assert Cart().sumRows(...)`,
  },
  {
    tag: 'go',
    path: 'shop/cart.go',
    today: `package shop\n\nimport "fmt"\n\ntype Cart struct {\n\tRows []int\n}\n\nfunc (c *Cart) sumRows() int {\n\treturn len(c.Rows)\n}\n`,
    planned: `package shop\nimport (\n\t"errors"\n)\ntype Cart struct {\n\tRate int \`json:"rate"\`\n}\nfunc (c *Cart) sumRows(share int) (int, error) {\n\tcase 1:\n\treturn c.Rate, nil\n}`,
  },
  {
    tag: 'rust',
    path: 'src/cart.rs',
    today: `use std::fmt;\n\npub struct Cart {\n    rows: Vec<u32>,\n}\n\nimpl Cart {\n    pub fn sumRows(&self) -> usize {\n        self.rows.len()\n    }\n}\n`,
    planned: `use crate::cart::{Cart, Row};\n#[derive(Debug)]\npub struct Cart<'a> {\n    rate: &'a str,\n}\nimpl Cart {\n    pub fn sumRows(&self, share: u32) -> usize {\n        Some(row) => todo!(),\n    }\n}\nmod tests {\n}`,
  },
  {
    tag: 'java',
    path: 'src/shop/Cart.java',
    today: `package shop;\n\npublic class Cart {\n    private int rows;\n\n    public int sumRows() {\n        return rows;\n    }\n}\n`,
    planned: `package shop;\nimport java.util.List;\npublic class Cart extends Base<Cart> {\n    Cart(int rows) { this.rows = rows; }\n    @Override\n    public int sumRows(int share) {\n        return new Cart(...).rows;\n    }\n}`,
  },
  {
    tag: 'csharp',
    path: 'src/Cart.cs',
    today: `using System;\n\nnamespace Shop;\n\npublic class Cart\n{\n    public int sumRows()\n    {\n        return 1;\n    }\n}\n`,
    planned: `using Shop;\nnamespace Shop {\npublic partial class Cart : ICart\n{\n    public int Rate { get; set; }\n    [Fact]\n    public int sumRows(int share) => Rate;\n#if DEBUG\n}\n}`,
  },
  {
    tag: 'php',
    path: 'src/Cart.php',
    today: `<?php\n\nnamespace Shop;\n\nclass Cart\n{\n    public function sumRows(): int\n    {\n        return 1;\n    }\n}\n`,
    planned: `<?php\nuse Shop\\Cart;\nclass Cart {\n    use Priced;\n    private int $rate;\n    public function sumRows($share) {\n        'rate' => $this->rate,\n    }\n}\n?>`,
  },
  {
    tag: 'ruby',
    path: 'lib/cart.rb',
    today: `module Shop\n  class Cart\n    def sumRows\n      1\n    end\n  end\nend\n`,
    planned: `require_relative 'cart'\nclass Shop::Cart < Base\n  attr_reader :rate\n  private\n  def sumRows(share:)\n    rows.each do |row|\n      <<~TEXT\n    end\n  end\nend`,
  },
  {
    tag: 'cpp',
    path: 'src/cart.cpp',
    today: `#include <vector>\n\nclass Cart {\n public:\n  int sumRows();\n};\n\nint Cart::sumRows() {\n  return 1;\n}\n`,
    planned: `#include "cart.h"\n#define RATE 1\nnamespace shop {\ntemplate <typename T>\nclass Cart {\n private:\n  T rate;\n};\nint Cart::sumRows(int share) {\n  return share;\n}\n}`,
  },
];

const ASIDES = ['...', '…', '// ... existing code', '# ... rest unchanged', '/* ... */', '// Before', '// After', ''];
/** Astral, combining, invisible and right-to-left characters, other line ends, a lone surrogate, and what opens or closes. */
const ODD = [...'😀İß修\u0301\u200b\u202e\u00a0\u2028\ufeff\ud83d\0\r\f\t"\'`\\{}()<$', '/*', '\n', '```'];
const LEADS = [
  ...['Modify `F`:', 'Create `F`:', 'In `F`, replace:', 'with:', 'Remove this from `F`:', 'In the same file, add:'],
  ...['Update `Cart.sumRows()` in `F:7`:', 'Replace the whole file `F`:', '### Task 2: Cart changes', 'For example:'],
  ...['Delete `F`.', 'Move `F` to `old/F`.', 'Remove `sumRows()` from `F`.', 'Rename `sumRows` to `addRows` in `F`.'],
  ...['Add a required parameter to `sumRows()` in `F`.', 'Add a field `share: number` to `Cart` in `F`.'],
];

/** In every codebase. No plan names them, or anything in them. */
export const BYSTANDERS = { 'src/rates.ts': 'export const rate = 2;\n', 'shop/mail.py': 'def send():\n    pass\n' };

const position = fc.nat({ max: 9999 });

function stepOn({ tag, path, today, planned }: (typeof SAMPLES)[number]) {
  const run = fc
    .tuple(fc.constantFrom(planned, planned, today), position, fc.integer({ min: 1, max: 14 }))
    .map(([code, at, length]) => {
      const lines = code.split('\n');
      const from = at % 3 ? at % lines.length : 0;
      return lines.slice(from, from + length);
    });
  const aside = fc.constantFrom(...ASIDES, `// ${path}`, `# ${path}`).map((line) => [line]);
  const code = fc.array(fc.oneof(run, run, aside), { minLength: 1, maxLength: 3 }).map((parts) => parts.flat());
  const diff = fc
    .tuple(
      code,
      fc.array(fc.constantFrom(' ', ' ', '+', '-', '', '@@ -1 +1 @@\n+'), { minLength: 1 }),
      fc.constantFrom([], [`--- a/${path}`, `+++ b/${path}`]),
    )
    .map(([lines, marks, head]) => [...head, ...lines.map((line, at) => marks[at % marks.length] + line)]);
  const block = fc.oneof(
    fc.tuple(fc.constantFrom(tag, tag, tag, ''), code),
    fc.tuple(fc.constantFrom(tag, `${tag} title="${path}"`), code),
    fc.tuple(fc.constant('diff'), diff),
  );
  return fc
    .tuple(fc.constantFrom(...LEADS), block, fc.constantFrom(['', ''], ['', ''], ['1. ', '   '], ['> ', '> ']))
    .map(([lead, [label, lines], [mark, margin]]) => {
      const fence = lead.endsWith('.') ? [] : ['', `\`\`\`${label}`, ...lines, '```'];
      return [mark + lead.replace(/\bF\b/g, path), ...fence.map((line) => margin + line)].join('\n');
    });
}

/** Puts odd characters into a text, each in place of up to two others. */
function mutated(text: fc.Arbitrary<string>) {
  const slips = fc.array(fc.tuple(position, fc.constantFrom(...ODD), fc.nat({ max: 2 })), { maxLength: 4 });
  return fc.tuple(text, slips).map(([whole, all]) =>
    all.reduce((own, [place, odd, cut]) => {
      const at = place % (own.length + 1);
      return own.slice(0, at) + odd + own.slice(at + cut);
    }, whole),
  );
}

/** A plan with blocks, diffs and elisions in one language, and the files that it is for. */
export const plansWithCode = fc
  .constantFrom(...SAMPLES)
  .chain((sample) =>
    fc.record({
      source: mutated(
        fc.array(stepOn(sample), { minLength: 1, maxLength: 5 }).map((steps) => `# Cart\n\n${steps.join('\n\n')}\n`),
      ),
      files: fc
        .oneof(fc.constant(sample.today), mutated(fc.constant(sample.today)))
        .map((text): Record<string, string> => ({ ...BYSTANDERS, [sample.path]: text })),
    }),
  );
