import assert from 'node:assert/strict';
import { briefing } from '../../src/agents/briefing';
import type { Report } from '../../src/audit/report';
import { decisionLook, statusOf } from '../../src/report/looks';
import { renderPage } from '../../src/report/page-view';
import { reportText } from '../../src/report/text';
import { check } from '../support/check';

const audit = (plan: string) =>
  check(`//- plan.md\n${plan}//- src/tax.ts\nexport const taxFor = (net: number) => net / 5;\n`);
const PLAN = `# Tax

1. Modify \`src/tax.ts\`. Maybe \`roundHalfEven()\` helps.
2. Tell the team.
3. Add to \`src/tax.ts\`:

\`\`\`ts
export const = = 1 )(;
\`\`\`

- [x] Agree on the rate.
`;

describe('what was not checked', () => {
  let report: Report;
  before(async () => (report = await audit(PLAN)));

  it('is counted apart and listed, in text and for an agent, without blocking', () => {
    assert.equal(report.decision, 'approve');
    assert.equal(report.counts.correct, 6);
    for (const text of [reportText(report, 'plan'), briefing(report)]) {
      assert.match(text, /Items: 2 correct, 4 not checked\./);
      assert.match(text, /2 of 6 items were checked/);
      assert.match(text, /plan:3: Not looked up: roundHalfEven/);
      assert.match(text, /plan:7: This code was not checked: \w/);
    }
  });

  it('has a table of its own on the page, where nothing reads correct', () => {
    const [checked, unchecked] = renderPage(report, '', new Date(0)).split('<h2>Not checked</h2>');
    assert.equal(checked.match(/<\/span>correct<\/span>/g)?.length, 2);
    assert.equal(unchecked.match(/<\/span>not checked<\/span>/g)?.length, 4);
    assert.doesNotMatch(unchecked, /correct|ticked/);
  });

  it('reads a finished step as ticked only where it was checked', async () => {
    const { items } = await audit('- [x] Create `src/tax.ts`.\n- [x] Tell the team.\n- [ ] Create `src/receipt.ts`.\n');
    assert.deepEqual(items.map(statusOf), ['ticked', 'unchecked', 'correct']);
  });

  it('takes the green from an approval that rests on nothing', async () => {
    const empty = await audit('# Tax\n\n1. Tell the team.\n2. Agree on the rate.\n');
    const painted = (one: Report) => reportText(one, 'plan', (meaning, text) => `<${meaning}>${text}`);
    assert.deepEqual([decisionLook(empty).tone, decisionLook(report).tone], ['neutral', 'good']);
    assert.match(painted(empty), /<unchecked>approve/);
    assert.match(painted(report), /<approve>approve/);
  });
});
