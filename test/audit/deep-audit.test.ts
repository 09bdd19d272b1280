import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { deepAudit } from '../../src/audit/deep/deep-audit';
import { withLastingFindings } from '../../src/audit/deep/lasting';
import { partsOf } from '../../src/audit/deep/parts';
import { waiverEdit } from '../../src/audit/findings/waivers';
import { reportSchema } from '../../src/audit/report';
import { applyEdits } from '../../src/base/text-edit';
import { readPlan } from '../../src/plan/read-plan';
import { memoryCodebase } from '../support/memory';
import { modelServer } from '../support/model-server';

const PLAN = `# Rounding

- Prices are kept in whole cents.
- Round once, at the end.
- Round every line of an invoice.
- [x] Agree on the rule.
`;
const codebase = memoryCodebase({ 'src/price.ts': '// Prices\nexport const price = 9.99; // password: hunter22\n' });
const FLOATS = {
  line: 3,
  classification: 'stale',
  message: 'Prices are floats',
  proof: { file: 'src/price.ts', line: 1, quote: 'price = 9.99' },
};

async function judge(findings: object[], text = PLAN, code = codebase) {
  const [server, input] = [await modelServer([{ json: { findings } }]), { text, origin: 'inline' } as const];
  const report = await deepAudit(await auditPlan(input, code), input, code, server.model());
  await server.close();
  return { report: reportSchema.parse(report), requests: server.requests };
}

describe('deepAudit', () => {
  it("adds a model's findings, marked as its own, with the evidence that was looked up", async () => {
    const clash = { line: 5, classification: 'risky', message: 'It rounds twice.', proof: { quote: 'Round once' } };
    const { report, requests } = await judge([FLOATS, clash]);
    assert.equal(requests.length, 1);
    assert.deepEqual(
      alarmsOf(report).map(({ line, classification, evidence }) => [line, classification, evidence]),
      [
        [
          3,
          'stale',
          [
            {
              kind: 'code',
              file: 'src/price.ts',
              line: 2,
              excerpt: { line: 1, text: '// Prices\nexport const price = 9.99; // password: [REDACTED:password]\n' },
            },
          ],
        ],
        [5, 'risky', [{ kind: 'plan', line: 4, text: '- Round once, at the end.' }]],
      ],
    );
    assert.ok(alarmsOf(report).every(({ model }) => model?.startsWith('scripted at')));
    assert.deepEqual([report.decision, report.checked], ['revise', 0]);
    assert.match(
      report.rationale,
      /^Line 5, as scripted at .* judges: It rounds twice\..* scripted at .* judged the whole plan: 2 findings\.$/,
    );
  });

  it('drops a finding whose proof is invented, absent or the item itself, or whose step is ticked', async () => {
    const proofs = [
      { file: 'src/money.ts', quote: 'cents' },
      { file: 'src/price.ts', quote: 'cents' },
      { file: 'src/price.ts', line: 1 },
      {},
      { quote: 'whole cents' },
    ];
    const { report } = await judge([...proofs.map((proof) => ({ ...FLOATS, proof })), { ...FLOATS, line: 6 }]);
    assert.deepEqual([report.decision, alarmsOf(report)], ['approve', []]);
    assert.match(report.rationale, /0 findings, and 6 more that did not pass the look-up/);
  });

  it('takes proof of absence, where the words really are absent', async () => {
    const absent = (proof: object) => ({ ...FLOATS, proof });
    const { report } = await judge([
      absent({ absent: 'toCents' }),
      absent({ file: 'src/price.ts', absent: 'Math.round' }),
      absent({ absent: 'price' }),
      absent({ file: 'src/price.ts', absent: '9.99' }),
      absent({ file: 'src/gone.ts', absent: 'cents' }),
    ]);
    assert.deepEqual(
      alarmsOf(report).map(({ evidence: [proof] }) => proof?.kind === 'search' && proof.text),
      ['No file of the code has toCents', 'src/price.ts does not have Math.round'],
    );
  });

  it('hands over the bodies, callers and tests behind a plan, and takes a finding inside a code block', async () => {
    const files = {
      'src/tax.ts': `export function taxFor(net: number) {\n  return net * 0.2;\n}\n`,
      'src/invoice.ts': `import { taxFor } from './tax';\nexport function bill() {\n  return taxFor(5);\n}\n`,
      'src/other.ts': 'export function unrelatedWork() {}\n',
    };
    const text = '1. Update `taxFor()` in `src/tax.ts`:\n\n```ts\nconst rate = 1;\nconst half = rate / 0;\n```\n';
    const objection = { ...FLOATS, line: 5, target: 'rate / 0', proof: { quote: 'const rate = 1' } };
    const { report, requests } = await judge([objection], text, memoryCodebase(files));
    const sent = JSON.stringify(requests[0]);
    assert.ok(['2|   return net * 0.2;', '3|   return taxFor(5);'].every((line) => sent.includes(line)));
    assert.ok(!sent.includes('unrelatedWork'));
    assert.deepEqual(
      alarmsOf(report).map(({ line, target }) => [line, target]),
      [[5, 'rate / 0']],
    );
  });

  it('splits a long plan between its tasks', () => {
    const tasks = [1, 2, 3].map((number) => `## Task ${number}\n\n${`Work on part${number}. `.repeat(20)}\n`);
    const plan = readPlan(`# Big\n\nThe goal.\n\n${tasks.join('\n')}`);
    const parts = partsOf(plan, plan.text, 800);
    assert.deepEqual(
      parts.flatMap(({ items }) => items),
      plan.items,
    );
    assert.deepEqual(
      parts.map(({ text }) => ['The goal', 'Task 3', 'part1', 'part3'].filter((words) => text.includes(words))),
      [
        ['The goal', 'Task 3', 'part1'],
        ['The goal', 'Task 3', 'part3'],
      ],
    );
  });

  it('keeps a finding while its step and its code are unchanged, wherever the step moves', async () => {
    const { report } = await judge([FLOATS]);
    const lasting = async (text: string, code = codebase) => {
      const input = { text, origin: 'inline' } as const;
      return alarmsOf(await withLastingFindings(report, await auditPlan(input, code), input, code)).map(
        ({ line }) => line,
      );
    };
    assert.deepEqual(await lasting(PLAN.replace('\n\n', '\n\n- First, agree.\n').replace('once', 'twice')), [4]);
    assert.deepEqual(await lasting(PLAN.replace('whole cents', 'floats')), []);
    assert.deepEqual(await lasting(PLAN, memoryCodebase({ 'src/price.ts': 'export const price = 999;\n' })), []);
  });

  it('lets no model reject a plan', async () => {
    await assert.rejects(judge([{ ...FLOATS, classification: 'missing' }]), { failure: 'malformed' });
  });

  it("honours a person's waiver of a model's finding", async () => {
    const { report } = await judge([FLOATS]);
    const waived = applyEdits(PLAN, [
      waiverEdit(PLAN, report, alarmsOf(report)[0], { kind: 'waive', reason: 'That is test data' }),
    ]);
    assert.equal((await judge([FLOATS], waived)).report.decision, 'approve');
  });

  it('sends nothing where no item is left', async () => {
    const { report, requests } = await judge([], '# Done\n\n- [x] Agree on the rule.\n');
    assert.equal(requests.length, 0);
    assert.match(report.rationale, /No open step was left/);
  });
});
