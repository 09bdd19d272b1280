import assert from 'node:assert/strict';
import { runConsensus } from '../../src/review/consensus/consensus';
import { runSpar } from '../../src/review/spar/spar';
import { cliModels } from '../../src/cli/models';
import { scriptedAsker } from '../support/asker';
import { modelServer } from '../support/model-server';
import { scratchFolder } from '../support/scratch';
import { APPROVE, CODE, documentOf, ENDEAVOR, hostOn, memoryRun, PLAN, playedModel, restoreHomeAfter } from './support';

describe('what a review sends', () => {
  restoreHomeAfter();

  it('gives each reviewer the same start, with the code, then its role, in a conversation of its own', async () => {
    const server = await modelServer([{ json: APPROVE }]);
    const outcome = await memoryRun('consensus', { model: server.model({ protocol: 'anthropic' }) })
      .play()
      .finally(server.close);
    assert.deepEqual([outcome, server.requests.length], ['approved', 12]);
    assert.ok(server.requests.every(({ body }) => body.messages.length === 1));
    const blocks = server.requests.map(({ body }) => body.messages[0].content);
    assert.equal(new Set(blocks.map(([shared]) => shared.text)).size, 1);
    assert.match(blocks[0][0].text, /1\| export function total/);
    assert.deepEqual(
      blocks[0].map((block: any) => block.cache_control),
      [{ type: 'ephemeral' }, undefined],
    );
    assert.equal(new Set(blocks.map(([, role]) => role.text)).size, 4);
    const withoutTools = server.requests.filter(({ tools }) => !tools.length);
    assert.deepEqual([withoutTools.length, new Set(withoutTools.map(({ instructions }) => instructions)).size], [9, 1]);
  });

  it('takes one call for each reviewer and one more, however much the model would like to read', async () => {
    const server = await modelServer(({ tools, toolResults }) =>
      tools.length && !toolResults.join().includes('Use no more tools')
        ? { toolCalls: [{ name: 'read_file', input: { path: 'src/cart.ts' } }] }
        : { json: APPROVE },
    );
    const outcome = await memoryRun('consensus', { rounds: 1, model: server.model() }).play().finally(server.close);
    assert.deepEqual([outcome, server.requests.length], ['clean', 5]);
  });

  it('gives the interviewer the code that the draft names, after what stays the same', async () => {
    const folder = scratchFolder({ ...CODE, 'plans.md': ENDEAVOR, 'PLAN.md': PLAN });
    const model = playedModel({});
    const asker = scriptedAsker({ 'spar.start': 'interview', 'spar.interview': 'stop' });
    await runSpar({ topic: 'Add coupons' }, hostOn(folder, asker, model));
    const [request] = model.of('interviewer');
    assert.match(documentOf(request, 'src/cart.ts, of 3 lines'), /export function total/);
    assert.deepEqual(
      request.documents.slice(0, request.sharedDocuments).map(({ label }) => label),
      ['plans.md', 'The slice'],
    );
  });

  it('states the likely calls and the revisions, in the consent and before the first round', async () => {
    for (const [edits, expected] of [
      [true, /Likely about 21 model calls, in at most 10 rounds\. Revisions of the plan will be offered/],
      [false, /Likely about 15 model calls, in at most 10 rounds\. It only reports/],
    ] as const) {
      const [folder, server] = [scratchFolder({ ...CODE, 'plan.md': PLAN }), await modelServer([{ json: APPROVE }])];
      const asker = scriptedAsker({ 'models.consent': 'once' });
      const host = { ...hostOn(folder, asker), models: cliModels(asker, {}, server.env()) };
      await runConsensus(folder.path('plan.md'), { edits }, host).finally(server.close);
      for (const said of [asker.asked[0].detail!, host.said[0]]) assert.match(said, expected);
    }
  });
});
