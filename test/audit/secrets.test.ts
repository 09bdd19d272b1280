import assert from 'node:assert/strict';
import { briefing } from '../../src/agents/briefing';
import { auditPlan } from '../../src/audit/audit';
import { alarmsOf } from '../../src/audit/decision';
import { waiverEdit } from '../../src/audit/findings/waivers';
import { applyEdits } from '../../src/base/text-edit';
import { renderPage } from '../../src/report/page-view';
import { sarifLog } from '../../src/report/sarif';
import { reportText } from '../../src/report/text';
import { memoryCodebase } from '../support/memory';

const KEY = 'q7Zp3Lk9Xw2Rt5Vb8Nm4';
const FILES = { 'src/pay.ts': 'export function pay() {}\n' };

function audit(text: string, files: Record<string, string> = FILES, path = '/shop/plan.md') {
  return auditPlan({ text, origin: 'file', path }, memoryCodebase(files));
}

/** Every form in which a report leaves Planproof. */
async function shown(...input: Parameters<typeof audit>) {
  const report = await audit(...input);
  const sarif = sarifLog({ version: 1, reports: [report], failures: [] }, '/shop');
  const page = renderPage(report, '', new Date(0));
  return [JSON.stringify([report, sarif]), page, reportText(report, 'plan'), briefing(report)].join('\n');
}

describe("a plan's secrets in its report", () => {
  const step = '1. Modify `src/pay.ts`.\n';
  for (const [where, secret, plan] of [
    ['what was not checked', 'hunter22x', `${step}2. The password is \`hunter22x\`.\n`],
    ['a finding', KEY, `1. Replace the API key \`${KEY}\` in \`src/pay.ts\`.\n`],
    [
      'another item and the title',
      KEY,
      `# Drop ${KEY}\n\n1. Remove \`${KEY}\` from \`src/pay.ts\`.\n\nAPI_KEY=${KEY}\n`,
    ],
    ['a title that is cut short', KEY.slice(0, 9), `# ${'word '.repeat(37)}${KEY}\n\n${step}\nAPI_KEY=${KEY}\n`],
    [
      'a name that is cut out of it',
      'correctHorse',
      `${step}\n| User | Password |\n|---|---|\n| ann | \`correctHorse.js:12\` |\n`,
    ],
    ['a row', 'swordfish', `${step}\n| User | Password |\n|---|---|\n| ann | \`swordfish\` |\n`],
    ['a connection string', 'swordfish', `${step}2. Connect to \`app:swordfish@tcp(db:3306)/app\`.\n`],
    [
      "a waiver's reason",
      'hunter22x',
      '1. Modify `src/gone.ts`. <!-- planproof: waive file-not-found "src/gone.ts": password is hunter22x -->\n',
    ],
  ] as const) {
    it(`are hidden in ${where}`, async () => {
      const all = await shown(plan);
      assert.ok(
        !all.includes(secret),
        all.split('\n').find((line) => line.includes(secret)),
      );
      assert.match(all, /\[REDACT/);
    });
  }

  it("are hidden in a structured plan's field", async () => {
    const plan = 'steps:\n  - action: Modify `src/pay.ts`\n    password: hunter22x\n';
    assert.doesNotMatch(await shown(plan, FILES, '/shop/plan.yaml'), /hunter22x/);
  });

  it('are hidden in an excerpt that gives them no telling name, and so are the secrets of a quoted file', async () => {
    const files = {
      ...FILES,
      'src/use.ts': `import { pay } from './pay';\npay('${KEY}');\nconst password = 'hunter22x';\n`,
    };
    const all = await shown(`1. Delete \`src/pay.ts\`.\n2. The API key is \`${KEY}\`. Forget hunter22x.\n`, files);
    assert.match(all, /pay\('\[REDACTED:api-key]'\)/);
    assert.doesNotMatch(all, new RegExp(`${KEY}|hunter22x`));
  });

  it('leave a finding waivable, by a comment that repeats none of them', async () => {
    const plan = `1. Replace the API key \`${KEY}\` in \`src/pay.ts\`.\n`;
    const report = await audit(plan);
    const finding = alarmsOf(report)[0]!;
    const waived = applyEdits(plan, [waiverEdit(plan, report, finding, { kind: 'waive', reason: `${KEY} is new` })]);
    assert.equal(waived.split(KEY).length, 2);
    assert.deepEqual([report.decision === 'approve', (await audit(waived)).decision], [false, 'approve']);

    const byHand = `${plan}<!-- planproof: waive ${finding.code} "${KEY}": It is new -->\n`;
    assert.equal((await audit(byHand)).decision, 'approve');
  });

  it('leave a fix on their line working', async () => {
    const plan = `1. Modify \`src/Pay.ts\` to use the API key ${KEY}.\n`;
    const fixes = alarmsOf(await audit(plan)).flatMap(({ fix }) => fix ?? []);
    assert.equal(applyEdits(plan, fixes), plan.replace('Pay', 'pay'));
  });
});
