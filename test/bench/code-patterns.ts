import { times } from './inputs/code';

export interface Input {
  readonly plan: string;
  readonly files: Record<string, string>;
}

const LANGUAGES = {
  ts: {
    declare: (name: string) => `export function ${name}(cents: number) {\n  return priceOf(cents);\n}\n`,
    call: (name: string) => `const ${name}Total = priceOf(1);\n`,
    method: (name: string) => `  ${name}() {\n    return priceOf(1);\n  }\n`,
    type: (body: string) => `export class CartRows {\n${body}}\n`,
    test: (name: string) => `it('gives ${name}', () => {\n  assert.ok(${name}(1));\n});\n`,
    use: "import { priceOf } from './cart';\n",
    elision: '// ... existing code\n',
  },
  py: {
    declare: (name: string) => `def ${name}(cents):\n    return priceOf(cents)\n`,
    call: (name: string) => `${name}Total = priceOf(1)\n`,
    method: (name: string) => `    def ${name}(self):\n        return priceOf(1)\n`,
    type: (body: string) => `class CartRows:\n${body}`,
    test: (name: string) => `def test_${name}():\n    assert ${name}(1)\n`,
    use: 'from .cart import priceOf\n',
    elision: '# ... existing code\n',
  },
};

/** Plans with `count` of something, in one language. */
function patternsIn(tag: keyof typeof LANGUAGES): Record<string, (count: number) => Input> {
  const { declare, call, method, type, test, use, elision } = LANGUAGES[tag];
  const cart = `src/cart.${tag}`;
  const each = (count: number, make: (name: string) => string) =>
    times(count, (index) => make(`rowCost${index}`)).join('');
  const block = (code: string, lead = `Modify \`${cart}\`:`, label: string = tag) =>
    `${lead}\n\n\`\`\`${label}\n${code}\`\`\`\n\n`;
  const on = (today: string, plan: string, more = {}) => ({
    plan,
    files: { [cart]: declare('priceOf') + today, ...more },
  });
  const changed = (code: string) => code.replace('priceOf(', 'priceOf(2 * ');
  const hunk = (name: string) =>
    `@@\n${declare(name).replace(/^/gm, ' ').trimEnd()}\n`.replace(
      /^ (.*priceOf.*)/m,
      (_, line) => `-${line}\n+${changed(line)}`,
    );
  const repeated = (unit: string) => (count: number) => on('', block(`${unit.repeat(10 * count)}\n`));
  return {
    'blocks, each for a new file': (n) =>
      on(
        '',
        each(n, (name) => `### Task: ${name}\n\n${block(use + declare(name), `Create \`src/${name}.${tag}\`:`)}`),
      ),
    'blocks for one file': (n) =>
      on(
        '',
        each(n, (name) => block(declare(name))),
      ),
    'blocks for no file': (n) =>
      on(
        '',
        each(n, (name) => block(call(name), `Then \`${name}\`:`)),
      ),
    'blocks that replace a function': (n) =>
      on(
        each(n, declare),
        each(n, (name) => block(changed(declare(name)))),
      ),
    'new functions in a block': (n) => on('', block(each(n, declare))),
    'changed functions in a block': (n) => on(each(n, declare), block(each(n, (name) => changed(declare(name))))),
    'changed signatures in a block': (n) =>
      on(each(n, declare), block(each(n, (name) => declare(name).replace('(', '(rate, ')))),
    'methods in a block': (n) => on(type(method('sumRows')), block(type(each(n, method)))),
    'statements in a block': (n) => on('', block(each(n, call))),
    'unknown names in a block': (n) =>
      on('', block(use + each(n, (name) => `${name}(1)\n`), `Create \`src/new.${tag}\`:`)),
    'tests under other names': (n) =>
      on('', block(each(n, test), `Create \`tests/test_cart.${tag}\`:`), {
        [`tests/test_cart.${tag}`]: each(n, (name) => test(`${name}Again`)),
      }),
    'elisions in a block': (n) => on(each(n, declare), block(each(n, (name) => elision + declare(name)))),
    'hunks in a diff': (n) => on(each(n, declare), block(each(n, hunk), undefined, 'diff')),
    'files in a diff': (n) =>
      on(
        '',
        block(
          each(n, (name) => `--- a/src/${name}.${tag}\n+++ b/src/${name}.${tag}\n${hunk(name)}`),
          'Apply:',
          'diff',
        ),
        Object.fromEntries(times(n, (index) => [`src/rowCost${index}.${tag}`, use + declare(`rowCost${index}`)])),
      ),
    'removals in words': (n) =>
      on(
        each(n, declare),
        each(n, (name) => `- Remove \`${name}()\` from \`${cart}\`.\n`),
      ),
    'broken paragraphs': (n) => on('', block(each(n, (name) => `) ${name} = = (\n\n`))),
    ...Object.fromEntries(
      ['(', '{', '}\n', '...', '...\n', ' ', '\n', 'a.', 'a(', 'a, ', 'a ', 'a', '"', '/*', '<a>', '// Before\n'].map(
        (unit) => [`${JSON.stringify(unit)} repeated`, repeated(unit)],
      ),
    ),
  };
}

export const CODE_PATTERNS = Object.entries({ ts: patternsIn('ts'), py: patternsIn('py') }).flatMap(([tag, patterns]) =>
  Object.entries(patterns).map(([name, inputOf]) => ({ name: `${tag}, ${name}`, inputOf })),
);
