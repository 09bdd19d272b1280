import assert from 'node:assert/strict';
import fc from 'fast-check';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { codeSpan, inline, tableRow } from '../../src/base/markdown';

const nodesOf = (node: any): any[] => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parsed = (text: string) => nodesOf(unified().use(remarkParse).parse(text));

const MARKS = '<img src=x>|![a](b)|[a]|(b)|: c|\\|\n|# |~~~| |a|- |> |_|a_b|**|1. |&amp;|---|<!--'.split('|');
const textOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

describe("someone else's text in markdown", () => {
  it('makes no markup but code spans', () => {
    fc.assert(
      fc.property(textOf([...MARKS, '`', '``', '`a`']), (text) => {
        const kinds = parsed(inline(text)).map(({ type }) => type);
        assert.deepEqual(
          kinds.filter((kind) => !['root', 'paragraph', 'text', 'inlineCode'].includes(kind)),
          [],
        );
      }),
      { seed: 3, numRuns: 2000 },
    );
  });

  it('shows as it was written', () => {
    fc.assert(
      fc.property(textOf(MARKS), (text) => {
        const shown = parsed(inline(text)).map(({ value = '' }) => value);
        assert.equal(shown.join(''), text.replace(/\n+/g, ' ').trim());
      }),
      { seed: 3, numRuns: 2000 },
    );
  });

  it('keeps code spans and plain names as they are', () => {
    assert.equal(inline('Call `a<b>_c` in my_pkg/old_name.py'), 'Call `a<b>_c` in my_pkg/old_name.py');
    assert.equal(codeSpan('echo `date`'), '`` echo `date` ``');
  });

  it('stays in its cell', () => {
    assert.equal(tableRow(['a | b', '`c|d`', 3]), "| a \\| b | 'c\\|d' | 3 |");
  });
});
