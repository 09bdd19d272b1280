import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { assetPath } from '../../src/assets';
import { auditPlan } from '../../src/audit/audit';
import { CATALOGUE, type FindingCode } from '../../src/audit/catalogue';
import { CLASSES } from '../../src/audit/classes';
import { alarmsOf } from '../../src/audit/decision';
import { certainFixes } from '../../src/audit/findings/mend';
import { waiverEdit } from '../../src/audit/findings/waivers';
import { reportSchema } from '../../src/audit/report';
import { applyEdits } from '../../src/base/text-edit';
import { selectionOf } from '../../src/plan/input';
import { alarmsIn, auditOnDisk, numberedLines, text } from '../support/check';
import { memoryCodebase } from '../support/memory';
import { scratchFolder } from '../support/scratch';

const FILES = { 'src/cart.ts': numberedLines(60, { 40: 'export function netTotal() {}' }), 'src/café.ts': '' };
const audit = (plan: string, options = {}) =>
  auditPlan({ text: plan, origin: 'inline' }, memoryCodebase(FILES), options);

describe('an audit', () => {
  it('shows all five classes on the bundled example, in a report that fits its schema', async () => {
    const report = await auditOnDisk(assetPath('examples/shop'));
    assert.deepEqual(
      CLASSES.filter((name) => !report.counts[name]),
      [],
    );
    assert.ok(report.items.some(({ findings }) => findings.some(({ code }) => code === 'code-member-not-found')));
    assert.equal(reportSchema.safeParse(report).success, true);
  });

  it('gives every item a kind, those with no target too', async () => {
    const report = await audit(
      'Decision: keep it small.\n\nAssume one currency.\n\nNever log cards.\n\n- Modify: `src/cart.ts`\n- Update `netTotal()`.\n- Tell support.',
    );
    assert.deepEqual(
      report.items.map(({ kind }) => kind),
      ['decision', 'assumption', 'constraint', 'file-target', 'change', 'action'],
    );
    assert.equal(report.checked, 2);
  });

  it('refuses a plan with no item, and stops when cancelled', async () => {
    await assert.rejects(audit('\n<!-- nothing -->\n'), { code: 'plan-empty' });
    await assert.rejects(audit('Update `netTotal()`.', { signal: AbortSignal.abort() }), { name: 'AbortError' });
  });

  it('searches once, and after a keystroke neither searches nor reads again', async () => {
    const codebase = memoryCodebase(FILES);
    const plan = '1. Update `netTotal()` in `src/cart.ts:40`.\n2. Update `grossTotal()`.\n3. Remove `oldTotal()`.';
    await auditPlan({ text: plan, origin: 'inline' }, codebase);
    const calls = { ...codebase.calls };
    assert.deepEqual([calls.list, calls.search], [1, 1]);
    await auditPlan({ text: `${plan} Then`, origin: 'inline' }, codebase);
    assert.deepEqual(codebase.calls, calls);
  });

  it('searches once for a name that is being typed', async () => {
    const codebase = memoryCodebase(FILES);
    await auditPlan({ text: 'Update `oldTotal()`.', origin: 'inline' }, codebase);
    const verdicts = [];
    for (const name of ['netT', 'netTot', 'netTotal', 'netTotals'])
      verdicts.push((await auditPlan({ text: `Update \`${name}()\`.`, origin: 'inline' }, codebase)).decision);
    assert.deepEqual([verdicts, codebase.calls.search], [['reject', 'reject', 'approve', 'reject'], 2]);
  });

  it('documents each finding of the catalogue, with its classes and meaning, and no other', () => {
    const page = readFileSync(assetPath('docs/checks.md'), 'utf8').replace(/\[(\w+)\]\(\S+\)/g, '$1');
    const rows = Array.from(
      page.matchAll(/^\| `([a-z-]+)` \| (?:([a-z, ]+) \| )?(.*)/gm),
      ([, code, classes, text]) => {
        const [, meaning = ''] = CATALOGUE[code as FindingCode] ?? [];
        const named = (classes ?? 'correct').split(', ').filter((word) => word !== 'harmless');
        return [code, [named, text!.slice(0, meaning.length)]];
      },
    );
    assert.deepEqual(Object.fromEntries(rows), CATALOGUE);
  });
});

describe('a plan as people save it', () => {
  const clean = text(`
    # Plan

    - Modify: ´src/café.ts´
      - Update ´netTotal()´ (´src/cart.ts:3´)
    - Modify: ´src/gone.ts´

    | File | Action |
    |---|---|
    | src/lost.ts | Modify |
  `);
  const utf16 = Buffer.from(`\uFEFF${clean}`, 'utf16le');
  const variants = {
    CRLF: clean.replaceAll('\n', '\r\n'),
    'a BOM': `\uFEFF${clean}`,
    'UTF-16': utf16,
    'big-endian UTF-16': Buffer.from(utf16).swap16(),
    tabs: clean.replace('  - ', '\t-\t'),
    'other bullets': clean.replace('- M', '• M').replace('- U', '* U').replace('- M', '+ M'),
    'Windows paths': clean.replaceAll('src/', 'src\\'),
    'decomposed accents': clean.normalize('NFD'),
    capitals: clean.replaceAll('Modify', 'MODIFY'),
    'no-break spaces': clean.replaceAll(': ', ':\u00a0').replaceAll('- ', '-\u00a0'),
  };
  const verdicts = async (plan: string | Buffer) => {
    const report = await auditOnDisk(scratchFolder({ ...FILES, 'plan.md': plan }).root);
    return report.items.map(({ line, classification, findings }) => [
      line,
      classification,
      findings.map(({ code }) => code),
    ]);
  };

  it('has the expected verdicts when clean', async () => {
    assert.deepEqual(
      (await verdicts(clean)).map(([, classification]) => classification),
      ['correct', 'correct', 'stale', 'missing', 'missing'],
    );
  });
  for (const [name, plan] of Object.entries(variants)) {
    it(`has the same verdicts with ${name}`, async () => assert.deepEqual(await verdicts(plan), await verdicts(clean)));
  }
  it('names the cause where its encoding cannot be told', () =>
    assert.rejects(verdicts(Buffer.from(clean, 'latin1')), /save it as UTF-8/));
});

describe('mending', () => {
  const plan = '- Update `netTotal()` at `src/cart.ts:3`.\n- Edit `src/cart.ts:900`.\n- Modify `src/gone.ts`.\n';

  it('keeps an acceptance or a waiver in the plan, and ignores both for an agent', async () => {
    const report = await audit(plan);
    const [, stale, missing] = alarmsOf(report);
    const mended = applyEdits(plan, [
      waiverEdit(plan, report, stale!, { kind: 'accept', reason: 'It will grow' }),
      waiverEdit(plan, report, missing!, { kind: 'waive', reason: 'Generated --> by\nthe build' }),
    ]);
    const after = await audit(mended);
    assert.equal(after.decision, 'approve');
    assert.deepEqual(
      after.items.flatMap((item) => item.findings.flatMap(({ waiver }) => waiver?.reason ?? [])),
      ['It will grow', 'Generated -> by the build'],
    );
    assert.deepEqual(alarmsIn(await audit(mended, { ignoreWaivers: true })), alarmsIn(report));
    assert.throws(() => waiverEdit(plan, report, missing!, { kind: 'accept', reason: 'No' }), { code: 'not-stale' });
  });

  it("honours a selection's waiver that lands outside the selection", async () => {
    const table = '# Tax\n\n| File | Change |\n|---|---|\n| `src/gone.ts` | Modify |\n\nThanks.\n';
    const selected = (text: string) => auditPlan(selectionOf(text, [2, 4]), memoryCodebase({ 'src/cart.ts': '' }));
    const report = await selected(table);
    assert.deepEqual([report.decision, alarmsOf(report)[0].line], ['reject', 5]);
    const waived = applyEdits(table, [
      waiverEdit(table, report, alarmsOf(report)[0], { kind: 'waive', reason: 'Generated' }),
    ]);
    assert.match(waived, /Thanks\.\n<!-- planproof: waive/);
    assert.equal((await selected(waived)).decision, 'approve');
  });

  it('changes only the wrong text, whatever stands around it', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom('', '# Título 😀', '- step', '> quote', '| a | b |', '\tindented', '<!-- note -->'), {
          maxLength: 6,
        }),
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.constantFrom('- ', '1. ', '> ', '😀 ', '\t* [ ] '),
        async (around, ending, bullet) => {
          const planWith = (line: number) =>
            [...around, '', `${bullet}Update \`netTotal()\` at \`src/cart.ts:${line}\`.`, '', ...around].join(ending);
          assert.equal(applyEdits(planWith(3), certainFixes(await audit(planWith(3)))), planWith(40));
        },
      ),
      { seed: 7, numRuns: 60 },
    ));

  it('waives a finding in any kind of item without changing what the plan says', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(
          'Modify `src/gone.ts`.',
          '| File | Do |\n|-|-|\n| src/gone.ts | Modify |',
          '```sh\ngit rm src/gone.ts\n```',
          'steps:\n  - Modify src/gone.ts',
          '## Modify `src/gone.ts`',
        ),
        fc.string({ unit: fc.constantFrom('a', ' ', '-', '>', '`', '|', '"', '\n', '<!--', '#', 'é'), maxLength: 12 }),
        async (plan, reason) => {
          const report = await audit(plan);
          const after = await audit(
            applyEdits(plan, [waiverEdit(plan, report, alarmsOf(report)[0]!, { kind: 'waive', reason: `x${reason}` })]),
          );
          assert.equal(after.decision, 'approve');
          assert.deepEqual(
            after.items.map((item) => item.text),
            report.items.map((item) => item.text),
          );
        },
      ),
      { seed: 7, numRuns: 100 },
    ));
});
