import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { cliModels } from '../../src/cli/models';
import { findAgents } from '../../src/models/agents/offer';
import { ledger, LEDGER_PATH, ROUNDING, unitFiles } from '../replan/fixtures';
import { CODE, ENDEAVOR, PLAN } from '../review/support';
import { standIn } from '../support/agent';
import { scriptedAsker } from '../support/asker';
import { scratchFolder } from '../support/scratch';

const ENDPOINT = 'http://127.0.0.1:1/v1';
const JOBS = [
  ['audit', 'plan.md', '--no-page', '--with-model'],
  ['validate', 'plan.md', '--request', 'Add coupons to the cart.'],
  ['review', 'plan.md', 'rounds=1', '--no-edit'],
  ['spar', 'Add gift cards'],
  ['replan', '12', '--dry-run'],
];

describe('choosing a model', () => {
  it('takes one flag or variable, and starts no agent to find it', async () => {
    const [claude, codex] = [standIn('claude', ''), standIn('codex', '')];
    const PATH = `${claude.root}:${codex.root}`;
    const chosen = async (env: NodeJS.ProcessEnv, model?: string, mode: 'auto' | 'cli' = 'auto') => {
      const choice = await cliModels(scriptedAsker(), { model, allowModel: true }, { PATH, ...env })(mode);
      return choice.model ? choice.model.name : choice.isOff && 'off';
    };
    assert.equal(await chosen({ PLANPROOF_MODEL: 'claude' }), 'claude');
    assert.equal(await chosen({ PLANPROOF_MODEL: 'claude' }, undefined, 'cli'), 'claude');
    assert.equal(await chosen({ PLANPROOF_MODEL: `big@2@${ENDPOINT}` }), 'big@2 at 127.0.0.1:1');
    assert.equal(await chosen({ PLANPROOF_MODEL: 'None', PLANPROOF_ENDPOINT: ENDPOINT }, undefined, 'cli'), 'off');
    const released = { PLANPROOF_MODEL: 'claude', PLANPROOF_ENDPOINT: ENDPOINT };
    assert.equal(await chosen(released), 'claude at 127.0.0.1:1');
    assert.equal(await chosen(released, undefined, 'cli'), 'codex');
    assert.equal(await chosen(released, 'codex'), 'codex');
    const found = await findAgents(undefined, { env: { PATH: claude.root }, labelOf: String });
    assert.deepEqual(
      found.map(({ path }) => path),
      [claude.path('claude')],
    );
    assert.ok([claude, codex].every((bin) => !existsSync(bin.path('seen.json'))));
  });

  for (const job of JOBS) {
    it(`lets ${job[0]} use an agent, or no model without a word on setting one up`, async () => {
      const bin = standIn('claude', `print({ is_error: true, result: 'Not signed in' });`);
      const run = (PLANPROOF_MODEL: string) =>
        scratchFolder({
          ...unitFiles({ [LEDGER_PATH]: ledger(ROUNDING) }),
          ...CODE,
          'plans.md': ENDEAVOR,
          'plan.md': PLAN,
        }).cli([...job, '--allow-model'], { env: { PLANPROOF_MODEL, PLANPROOF_AGENT_CLI: bin.path('claude') } });
      const without = await run('none');
      assert.doesNotMatch(without.stdout + without.stderr, /set up|PLANPROOF_|You chose|Fell back/);
      assert.ok(!existsSync(bin.path('seen.json')));
      const { stdout, stderr } = await run('claude');
      assert.match(stdout + stderr, /claude failed: Not signed in/);
      assert.match(bin.seen().input, /<data-\w+ label=/);
    });
  }
});
