import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { LIMITS } from '../../src/base/limits';
import { applyEdits } from '../../src/overlay/apply';
import { readPlan } from '../../src/plan/read-plan';
import { uncheckedLines } from '../../src/report/coverage';
import { alarmsIn } from '../support/check';
import { memoryCodebase } from '../support/memory';

const CART = { 'src/cart.ts': 'export function priceOf(cents: number) {\n  return cents;\n}\n' };
const block = (code: string, lead = 'Add to `src/cart.ts`:', tag = 'ts') =>
  `${lead}\n\n\`\`\`${tag}\n${code}\n\`\`\`\n\n`;
const many = (count: number, make: (index: number) => [path: string, text: string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

async function audit(plan: string, files: Record<string, string> = CART) {
  const report = await auditPlan({ text: `# Prices\n\n${plan}`, origin: 'inline' }, memoryCodebase(files));
  return { report, alarms: alarmsIn(report), unchecked: uncheckedLines(report, 'plan').join('\n') };
}

describe('an audit past a limit', () => {
  const WRONG_CALL = 'export const one = () => priceOf();';

  it('leaves out a block that is too long, says so, and does not miss what that block declares', async () => {
    const plan = (length: number) =>
      block(`export function roundPrice() {\n  return priceOf();\n}\n//`.padEnd(length, ' -')) +
      block('export const two = () => roundPrice() + priceOf(2);');
    const past = await audit(plan(LIMITS.blockCharacters + 1));
    assert.deepEqual(past.alarms, []);
    assert.match(past.unchecked, /not checked: it is longer than the limit of 100,000 characters/);
    assert.deepEqual((await audit(plan(LIMITS.blockCharacters - 1))).alarms, ['risky wrong-arguments priceOf']);
  });

  it('checks the first blocks of too many, and marks the rest', async () => {
    const notes = (count: number) => block('@@\n+a\n'.repeat(count), 'In the notes:', 'diff');
    const within = await audit(notes(LIMITS.planBlocks - 1) + block(WRONG_CALL));
    assert.deepEqual(within.alarms, ['risky wrong-arguments priceOf']);
    const past = await audit(notes(LIMITS.planBlocks) + block(WRONG_CALL));
    assert.match(past.unchecked, /not checked: it is past the limit of 2,000 blocks in a plan/);
    assert.equal(past.report.items.at(-1)!.checked, false);
  });

  it('says that a diff was only partly checked where the limit falls inside it', async () => {
    const hunks = `@@\n+export const one = () => priceOf(1);\n@@\n+//${' -'.repeat(LIMITS.blockCharacters)}`;
    const { unchecked } = await audit(block(hunks, undefined, 'diff'));
    assert.match(unchecked, /checked against 1 declaration\. Part of it was not checked: it is longer/);
  });

  it('applies no more edits once its time is up', async () => {
    const { edits } = readPlan(`${block(WRONG_CALL)}Remove \`priceOf()\` from \`src/cart.ts\`.\n`);
    const within = (seconds: number) => applyEdits(edits, memoryCodebase(CART), (path) => [path], undefined, seconds);
    const [late, inTime] = [await within(0), await within(600)];
    assert.deepEqual([late.files.size, inTime.files.size, inTime.unapplied.size], [0, 1, 0]);
    assert.deepEqual(
      [...late.unapplied.values()],
      Array(2).fill("applying the plan's edits took more than the limit of 0 seconds"),
    );
  });

  for (const [tag, unit] of [
    ['ts', '('],
    ['ts', 'a.'],
    ['ts', '1 + '],
    ['py', 'a.'],
  ] as const)
    it(`goes on after ${tag} that nests too deeply with "${unit}", in a block or in a file`, async () => {
      const [deep, path] = [`total = ${unit.repeat(20_000)}a`, `src/deep.${tag}`];
      const inBlock = await audit(block(deep, `Create \`${path}\`:`, tag) + block(WRONG_CALL));
      assert.match(inBlock.unchecked, /plan:\d: This code was not checked/);
      const inFile = await audit(block('more = 1', `Add to \`${path}\`:`, tag) + block(WRONG_CALL), {
        ...CART,
        [path]: deep,
      });
      for (const { alarms } of [inBlock, inFile]) assert.ok(alarms.includes('risky wrong-arguments priceOf'));
    });

  it('searches for a word that is longer than any pattern, and tells it from its like', async () => {
    const [word, other] = ['One', 'Two'].map((end) => 'a'.repeat(50_000) + end) as [string, string];
    const hits = await memoryCodebase({ 'a.ts': word, 'b.ts': other }).search([word, other, `${word}More`]);
    assert.deepEqual([...hits.values()], [['a.ts'], ['b.ts'], []]);
  });

  it('goes on after such a word in a block or a sentence', async () => {
    const word = 'aB'.repeat(20_000);
    const prose = `Update \`${word}()\` in \`src/cart.ts\`.\n\nRemove \`Cart.${word}\`.\n\n`;
    const { alarms, unchecked } = await audit(block(`function ${word}() {}\n${word}();`) + prose + block(WRONG_CALL));
    assert.ok(alarms.includes('risky wrong-arguments priceOf'));
    assert.match(unchecked, /a word longer than the limit of 5,000/);
  });

  it('counts the files that it did not check for a removed name', async () => {
    const withNamesakes = (count: number) =>
      audit('Remove `priceOf()` from `src/cart.ts`.\n', {
        ...CART,
        ...many(count, (index) => [`src/other${index}.ts`, 'export const one = (priceOf: number) => priceOf;\n']),
      });
    assert.equal((await withNamesakes(40)).unchecked, '');
    assert.match((await withNamesakes(42)).unchecked, /uses of priceOf.* 2 more files/);
  });

  it('says that it followed only some modules of a deleted folder', async () => {
    const ofModules = (count: number) =>
      audit(
        'Delete `src/old/`.\n',
        many(count, (index) => [`src/old/part${index}.ts`, 'export {};\n']),
      );
    assert.equal((await ofModules(30)).unchecked, '');
    assert.match((await ofModules(31)).unchecked, /Of its 31 modules, only 30/);
  });

  describe('in a schema', () => {
    const QUERY = block('SELECT paid_at FROM orders WHERE id = 1;', 'Run:', 'sql');
    const table = (columns: string) => ({ 'db/schema.sql': `CREATE TABLE orders (\n  id int${columns}\n);\n` });

    it('names a table that too many files alter', async () => {
      const alteredBy = (count: number) =>
        audit(QUERY, {
          ...table(''),
          ...many(count, (index) => [`db/${index}.sql`, `ALTER TABLE orders ADD COLUMN note_${index} text;\n`]),
        });
      assert.deepEqual((await alteredBy(LIMITS.schemaFiles - 1)).alarms, ['missing column-not-found paid_at']);
      assert.match((await alteredBy(LIMITS.schemaFiles)).unchecked, /orders was not looked up: .* limit of 500/);
    });

    it('does not miss a column in the part of a definition that it did not read', async () => {
      const { alarms, unchecked } = await audit(QUERY, table(`${',\n  note text'.repeat(5000)},\n  paid_at int`));
      assert.deepEqual(alarms, []);
      assert.match(unchecked, /orders was not looked up: its definition is longer/);
    });
  });

  it('names a filter over too many files of tests', async () => {
    const tests = many(1501, (index) => [`tests/test_${index}.py`, 'def test_adds():\n    pass\n']);
    const { unchecked } = await audit('Run `pytest -k test_rounding`.\n', tests);
    assert.match(unchecked, /test_rounding was not looked up: .* limit of 1,500/);
  });
});
