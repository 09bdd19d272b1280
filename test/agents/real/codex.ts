import assert from 'node:assert/strict';
import { modelServer } from '../../support/model-server';
import { BAD_PLAN, GOOD_PLAN, TICKED_PLAN } from '../shop';
import { agentIn, SENT_BACK } from './setup';

// The flag stands in for the person's trust in /hooks, and the scratch home holds no hook but ours.
const EXEC = ['exec', '--dangerously-bypass-hook-trust'];

describe('the real Codex', () => {
  it('has a bad plan sent back, and ends its turn with the mended one', async () => {
    const server = await modelServer(
      [BAD_PLAN, GOOD_PLAN].map((plan) => ({ text: `<proposed_plan>\n${plan}</proposed_plan>` })),
    );
    const { run } = await agentIn('codex', server.url, ['hook install --agent codex']);
    const output = await run(...EXEC, 'Plan the rounding of totals.');
    assert.deepEqual(
      server.requests.map(({ raw }) => /plan:4: missing: .*file-not-found/.test(raw)),
      [false, true],
      output,
    );
    assert.match(output, /Stop Completed/);
  });

  it('is sent back once with a false tick', async () => {
    const server = await modelServer(() => (shop.write({ 'PLAN.md': TICKED_PLAN }), { text: 'Done.' }));
    const { shop, run } = await agentIn('codex', server.url, ['hook install --agent codex']);
    const output = await run(...EXEC, 'Build the plan.');
    assert.deepEqual(
      server.requests.map(({ raw }) => SENT_BACK.test(raw)),
      [false, true],
      output,
    );
    assert.match(output, /Stop Completed/);
  });
});
