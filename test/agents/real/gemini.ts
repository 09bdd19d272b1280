import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { BAD_PLAN, GOOD_PLAN, TICKED_PLAN } from '../shop';
import { agentIn, SENT_BACK } from './setup';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, plan: { directory: 'plans', modelRouting: false } },
};

/** Gemini CLI, with a model that gives one part for each streamed request. */
async function gemini(script: (index: number) => object) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    if (!request.url!.includes('streamGenerateContent')) return void response.writeHead(404).end();
    const candidates = [{ content: { role: 'model', parts: [script(requests.push(raw) - 1)] }, finishReason: 'STOP' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify({ candidates })}\n\n`);
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'scripted', GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  const { shop, home, run } = await agentIn('gemini', url, ['hook install --agent gemini'], env);
  mkdirSync(join(home, '.gemini'), { recursive: true });
  const path = join(home, '.gemini/settings.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...SETTINGS }));
  return { shop, requests, run: (...args: string[]) => run('--model', 'gemini-2.5-pro', '-p', ...args) };
}

describe('the real Gemini CLI', () => {
  it('has a bad plan denied, and leaves plan mode with the mended one', async () => {
    const { shop, requests, run } = await gemini((index) => {
      const plan = [BAD_PLAN, GOOD_PLAN][index];
      if (!plan) return { text: 'Done.' };
      shop.write({ 'plans/round.md': plan });
      return { functionCall: { name: 'exit_plan_mode', args: { plan_filename: 'round.md' } } };
    });
    const output = await run('Plan the rounding of totals.', '--approval-mode', 'plan');
    assert.deepEqual(
      requests.map((raw) => raw.split('[file-not-found]').length - 1),
      [0, 1, 1],
      output,
    );
    assert.match(requests[2]!, /Plan approved/);
  });

  it('is sent back once with a false tick', async () => {
    const { shop, requests, run } = await gemini(() => (shop.write({ 'PLAN.md': TICKED_PLAN }), { text: 'Done.' }));
    const output = await run('Build the plan.');
    assert.deepEqual(
      requests.map((raw) => SENT_BACK.test(raw)),
      [false, true],
      output,
    );
  });
});
