import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyEdits } from '../../src/overlay/apply';
import { runsOf } from '../../src/overlay/mapped-text';
import { readPlan } from '../../src/plan/read-plan';
import { filesOf } from '../support/check';
import { memoryCodebase } from '../support/memory';

async function apply(files: Record<string, string>) {
  const plan = readPlan(files['plan.md']!, 'plan.md');
  return { plan, overlay: await applyEdits(plan.edits, memoryCodebase(files), (path) => [path]) };
}

/** Each `//- path after` part says what the plan leaves of that file, white space aside. */
async function leaves(fixture: string) {
  const files = filesOf(fixture);
  const { overlay } = await apply(files);
  const squeeze = (text?: string) => text?.replace(/\s+/g, ' ').trim();
  for (const [name, text] of Object.entries(files).filter(([name]) => name.endsWith(' after')))
    assert.equal(squeeze(overlay.files.get(name.slice(0, -' after'.length))?.text), squeeze(text));
}

describe('placing a block', () => {
  it('replaces the declaration of the same name, and adds imports and new declarations', () =>
    leaves(`
    //- plan.md
    Modify ´a.ts´:
    ´´´ts
    import { b } from './b';
    function one(x) { return b; }
    function three() {}
    ´´´
    //- a.ts
    import 'first';
    function one() {}
    function two() {}
    //- a.ts after
    import 'first'; import { b } from './b';
    function one(x) { return b; }
    function two() {}
    function three() {}
  `));

  it('keeps a statement whole, with its pattern and the functions inside it', () =>
    leaves(`
    //- plan.md
    Modify ´a.ts´:
    ´´´ts
    export const { a, b } = make();
    use({ run() {} });
    ´´´
    //- a.ts
    export {};
    //- a.ts after
    export {}; export const { a, b } = make(); async function __planned() { use({ run() {} }); }
  `));

  it('takes a short path for the one that its task gives in full', () =>
    leaves(`
    //- plan.md
    ### Task 1
    - Create: ´hook/src/config.ts´

    Create ´src/config.ts´:
    ´´´ts
    const PortSchema = 1;
    ´´´
    //- hook/src/config.ts after
    const PortSchema = 1;
  `));

  it('exports a type whose block does', () =>
    leaves(`
    //- plan.md
    Modify ´a.ts´:
    ´´´ts
    export class Cart { b = 1; }
    ´´´
    //- a.ts
    class Cart { a = 1; }
    //- a.ts after
    export class Cart { a = 1; b = 1; }
  `));

  it('takes code that only calls a guard for no test', () =>
    leaves(`
    //- plan.md
    ### Task 1
    - Create: ´a.test.ts´

    Create ´a.ts´:
    ´´´ts
    import { assertOpen } from './b';
    assertOpen();
    ´´´
    //- a.ts after
    import { assertOpen } from './b'; assertOpen();
  `));

  it('keeps the members of a type that the block does not show', () =>
    leaves(`
    //- plan.md
    Modify ´a.ts´:
    ´´´ts
    interface Cart {
      // ... existing fields
      coupon: string;
    }
    ´´´
    //- a.ts
    interface Cart {
      id: string;
    }
    //- a.ts after
    interface Cart { id: string; coupon: string; }
  `));

  it('keeps the body of a function of which it shows only the head', () =>
    leaves(`
    //- plan.md
    In ´a.ts´:
    ´´´ts
    export function open(mode: string) {
    ´´´
    //- a.ts
    export function open() { return 1; }
    //- a.ts after
    export function open(mode: string) { return 1; }
  `));

  it('puts a method into the class that the step names, and statements after the locals that they use', () =>
    leaves(`
    //- plan.md
    In ´a.ts´, add to ´Second´:
    ´´´ts
    async close() { this.run(); }
    ´´´
    In ´a.ts´, add to ´run()´:
    ´´´ts
    cart.empty();
    ´´´
    //- a.ts
    class First {}
    class Second {
      run() {
        if (this) {
          const cart = load();
        }
      }
    }
    //- a.ts after
    class First {}
    class Second {
      run() { if (this) { const cart = load(); { cart.empty(); } } }
      async close() { this.run(); }
    }
  `));

  it('replaces a quote whatever its layout', () =>
    leaves(`
    //- plan.md
    In ´a.ts´, find:
    ´´´ts
    send("a", 1);
    ´´´
    Replace with:
    ´´´ts
    post('a');
    ´´´
    //- a.ts
    function f() { send(
      'a', // why
      1,
    ); done(); }
    //- a.ts after
    function f() { post('a'); done(); }
  `));

  it('picks among the files of a task by what they declare, and gives tests to the test file', () =>
    leaves(`
    //- plan.md
    ### Task 1
    - Modify: ´a.ts´
    - Test: ´a.test.ts´
    - Modify: ´b.ts´

    **Step 1**
    ´´´ts
    it('adds', () => {});
    ´´´
    **Step 2**
    ´´´ts
    function one(x) {}
    ´´´
    //- a.ts
    function one() {}
    //- b.ts
    function two() {}
    //- a.test.ts
    describe('a', () => {
      let cart;
    });
    //- a.ts after
    function one(x) {}
    //- a.test.ts after
    describe('a', () => { let cart; it('adds', () => {}); });
  `));

  it('places the parts of a block that parse, where another does not', () =>
    leaves(`
    //- plan.md
    Add to ´a.ts´:
    ´´´ts
    function good() {}

    this is → not code
    ´´´
    //- a.ts
    const a = 1;
    //- a.ts after
    const a = 1; function good() {}
  `));

  it('indents a Python method as its class is indented', async () => {
    const { overlay } = await apply(
      filesOf(`
      //- plan.md
      Add to ´a.py´:
      ´´´python
      def close(self):
          if self:
              return 1
      ´´´
      //- a.py
      class Cart:
          def open(self):
              pass
    `),
    );
    assert.match(overlay.files.get('a.py')!.text, /pass\n {4}def close\(self\):\n {8}if self:\n {12}return 1/);
  });

  it("gives a Go method to its file, and Rust's fields and methods to the struct and its impl", () =>
    leaves(`
    //- plan.md
    Modify ´a.go´:
    ´´´go
    func (c *Cart) Total(tax int) int { return tax }
    ´´´
    In ´a.rs´, add to ´Cart´:
    ´´´rust
    pub coupon: u32,

    pub fn empty(&self) {}
    ´´´
    //- a.go
    package a
    func (o *Order) Total() int { return 0 }
    func (c *Cart) Total() int { return 0 }
    //- a.rs
    struct Cart { id: u32, }
    impl Cart { fn new() {} }
    //- a.go after
    package a
    func (o *Order) Total() int { return 0 }
    func (c *Cart) Total(tax int) int { return tax }
    //- a.rs after
    struct Cart { id: u32, pub coupon: u32 }
    impl Cart { fn new() {} pub fn empty(&self) {} }
  `));

  it('maps each character of any result back to the same character of the plan or the file', () => {
    const line = fc.constantFrom(
      ...['class Cart {', 'function one(a) {', '  total() {', '}', '});', "it('adds', () => {", '  // ... existing'],
      ...["import { b } from './b';", '  cart.empty(...);', '  name: string;', '', '...', '// After', '// Before', '"'],
    );
    const lead = fc.constantFrom('Modify `a.ts`:', 'In `a.ts`, find:', 'Replace with:', 'Create `b.ts`:', 'Remove:');
    const block = fc.tuple(lead, fc.constantFrom('ts', 'diff'), fc.array(line, { maxLength: 6 }));
    const today = 'class Cart {\n  total() {\n    cart.empty();\n  }\n}\nfunction one() {}\n';
    return fc.assert(
      fc.asyncProperty(fc.array(block, { maxLength: 4 }), async (blocks) => {
        const source = blocks.map(([words, tag, lines]) => [words, `\`\`\`${tag}`, ...lines, '```'].join('\n'));
        const { plan, overlay } = await apply({ 'plan.md': source.join('\n\n'), 'a.ts': today });
        for (const content of overlay.files.values()) {
          for (const { source: from, start, end, offset } of content ? runsOf(content) : []) {
            const original = (from === 'file' ? today : plan.text).slice(offset, offset + end - start);
            const own = content!.text.slice(start, end);
            if (from)
              assert.ok(
                [...own].every((mark, at) => mark === original[at] || /[ _]/.test(mark)),
                own,
              );
          }
          assert.equal(runsOf(content!).at(-1)?.end ?? 0, content!.text.length);
        }
      }),
      { seed: 12, numRuns: 150 },
    );
  });
});
