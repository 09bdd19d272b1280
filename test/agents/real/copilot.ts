import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelServer, type Script } from '../../support/model-server';
import { BAD_PLAN, GOOD_PLAN, TICKED_PLAN } from '../shop';
import { agentIn, SENT_BACK, VERIFIED } from './setup';

const FLAGS = '--no-auto-update --disable-client-telemetry --disable-builtin-mcps --allow-all-tools';

async function copilot(script: Script) {
  const { url, requests } = await modelServer(script);
  const env = { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: url, COPILOT_MODEL: 'scripted' };
  const agent = await agentIn('copilot', url, ['hook install --agent copilot'], env);
  return { ...agent, requests, run: (...args: string[]) => agent.run(...FLAGS.split(' '), '-p', ...args) };
}

describe('the real Copilot CLI', () => {
  it('has a bad plan denied, and not the mended one', async () => {
    const id = randomUUID();
    const { home, requests, run } = await copilot((_request, index) => {
      const plan = [BAD_PLAN, GOOD_PLAN][index];
      if (!plan) return { text: 'Done.' };
      writeFileSync(join(home, '.copilot/session-state', id, 'plan.md'), plan);
      return { toolCalls: [{ name: 'exit_plan_mode', input: { summary: 'Round totals' } }] };
    });
    const output = await run(
      'Plan the rounding of totals.',
      '--plan',
      '--mode',
      'autopilot',
      '--max-autopilot-continues',
      '0',
      '--session-id',
      id,
    );
    assert.ok(requests[0]?.tools.includes('exit_plan_mode'), output);
    assert.deepEqual(
      requests[2]?.toolResults.map((result) => result.includes('[file-not-found]')),
      [true, false],
      output,
    );
    assert.match(output, /the decision is yours/);
  });

  it('is sent back once with a false tick, and then stops with a line for the person', async () => {
    const { shop, requests, run } = await copilot(() => (shop.write({ 'PLAN.md': TICKED_PLAN }), { text: 'Done.' }));
    const output = await run('Build the plan.');
    assert.deepEqual(
      requests.map(({ raw }) => SENT_BACK.test(raw)),
      [false, true],
      output,
    );
    assert.match(output, VERIFIED);
  });
});
