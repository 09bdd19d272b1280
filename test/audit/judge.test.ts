import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { judgeReport } from '../../src/audit/judge';
import { reportSchema } from '../../src/audit/report';
import { waiverEdit } from '../../src/audit/waivers';
import { applyEdits } from '../../src/base/text-edit';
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

async function judge(findings: object[], text = PLAN) {
  const [server, input] = [await modelServer([{ json: { findings } }]), { text, origin: 'inline' } as const];
  const report = await judgeReport(await auditPlan(input, codebase), input, codebase, server.model());
  await server.close();
  return { report: reportSchema.parse(report), requests: server.requests };
}

describe('judgeReport', () => {
  it("adds a model's findings, marked as its own, with the evidence that was looked up", async () => {
    const clash = { line: 5, classification: 'risky', message: 'It rounds twice.', proof: { quote: 'Round once' } };
    const { report, requests } = await judge([FLOATS, clash]);
    assert.match(requests[0].instructions, /Lines to judge: 3, 4, 5\n/);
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
      /^Line 5, as scripted at .* judges: It rounds twice\..* scripted at .* judged 3 other items: 2 findings\.$/,
    );
  });

  it('drops a finding whose proof is invented, absent or the item itself, or whose item was not offered', async () => {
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
    assert.match(report.rationale, /No item was left/);
  });
});
