import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import * as z from 'zod';
import { PlanproofError } from '../../src/base/errors';
import { cliModels } from '../../src/cli/models';
import { allowedDestinations, withdrawConsent } from '../../src/models/consent';
import type { ModelChoice } from '../../src/models/model';
import { scriptedAsker } from '../support/asker';
import { modelServer } from '../support/model-server';
import { scratchFolder } from '../support/scratch';

const reasonOf = (choice: ModelChoice) => (choice.model ? assert.fail('got a model') : choice.reason);

describe('cliModels', () => {
  const original = { ...process.env };
  let home: ReturnType<typeof scratchFolder>;
  let server: Awaited<ReturnType<typeof modelServer>>;
  beforeEach(async () => {
    [home, server] = [scratchFolder(), await modelServer([{ json: {} }])];
    process.env.PLANPROOF_HOME = home.root;
  });
  afterEach(() => {
    for (const name of ['PLANPROOF_HOME', 'ANTHROPIC_API_KEY']) {
      if (name in original) process.env[name] = original[name];
      else Reflect.deleteProperty(process.env, name);
    }
    return server.close();
  });

  async function call(env: NodeJS.ProcessEnv) {
    const { model } = await cliModels(scriptedAsker(), { allowModel: true }, { PLANPROOF_MODEL: 'm', ...env })('auto');
    await model!.complete({ instructions: '', documents: [], schema: z.object({}) });
    return server.requests.at(-1)!;
  }

  it('has no model until one is set up, whatever keys there are', async () => {
    const choice = await cliModels(
      scriptedAsker(),
      { allowModel: true },
      { OPENAI_API_KEY: 'a', PLANPROOF_API_KEY: 'b', PLANPROOF_MODEL: 'm' },
    )('auto');
    assert.match(reasonOf(choice), /^PLANPROOF_MODEL names no agent and no endpoint/);
  });

  it('names a bad setting, and never repeats its value', async () => {
    for (const [name, value] of [
      ['ENDPOINT', 'localhost:1'],
      ['ENDPOINT', 'http://me:hunter2@127.0.0.1'],
      ['PROTOCOL', 'grpc'],
      ['MODEL_TIMEOUT', 'soon'],
      ['TOKEN_BUDGET', '5'],
    ]) {
      const reason = reasonOf(
        await cliModels(scriptedAsker(), {}, { ...server.env(), [`PLANPROOF_${name}`]: value })('auto'),
      );
      assert.ok(reason.startsWith(`PLANPROOF_${name} must be`) && !reason.includes(value), reason);
    }
    assert.match(
      reasonOf(await cliModels(scriptedAsker(), {}, { PLANPROOF_ENDPOINT: server.url })('auto')),
      /PLANPROOF_MODEL names no model/,
    );
  });

  it('takes an address as people paste it', async () => {
    for (const url of [new URL(server.url).origin, ` ${server.url}/ `, `${server.url}/chat/completions`]) {
      assert.equal((await call({ PLANPROOF_ENDPOINT: url })).protocol, 'openai');
    }
    assert.equal((await call({ PLANPROOF_ENDPOINT: `${server.url}/messages` })).protocol, 'anthropic');
  });

  it("sends its own key only, never another tool's", async () => {
    process.env.ANTHROPIC_API_KEY = 'another-tools-key';
    assert.doesNotMatch(JSON.stringify((await call(server.env('anthropic'))).headers), /another-tools-key/);
    assert.equal(
      (await call({ ...server.env('anthropic'), PLANPROOF_API_KEY: 'ours\n' })).headers['x-api-key'],
      'ours',
    );
  });

  it('asks before each run, until the person says always, and then for that destination alone', async () => {
    const asker = scriptedAsker({ 'models.consent': ['no', undefined, 'once', 'always', 'no', 'no'] });
    const allowed = async (env = server.env()) => Boolean((await cliModels(asker, {}, env)('auto')).model);
    assert.deepEqual([await allowed(), await allowed(), await allowed()], [false, false, true]);
    assert.equal(existsSync(home.path('model-consent.json')), false);
    assert.deepEqual(
      [await allowed(), await allowed(), await allowed({ ...server.env(), PLANPROOF_ENDPOINT: `${server.url}/other` })],
      [true, true, false],
    );
    assert.equal(JSON.parse(home.read('model-consent.json')).version, 1);
    await withdrawConsent(await allowedDestinations());
    assert.equal(await allowed(), false);
    assert.equal(asker.asked.length, 6);
    assert.ok(
      asker.asked.every(
        ({ kind, recommended, prompt }) => !kind.tunable && !recommended && prompt.includes(server.url),
      ),
    );
    assert.equal(server.requests.length, 0);
  });

  it('takes the flag for one run, and names it where nobody can be asked', async () => {
    await call(server.env());
    const nobody = { ask: () => Promise.reject(new PlanproofError('needs-answer', 'No terminal.')) };
    assert.match(reasonOf(await cliModels(nobody, {}, server.env())('auto')), /Pass --allow-model/);
  });

  it('takes a damaged or newer record for no consent, and leaves it as it is', async () => {
    for (const [text, words] of [
      ['{', /damaged/],
      [JSON.stringify({ version: 2, destinations: { [server.url]: { agreedAt: '' } } }), /has version 2/],
    ] as const) {
      home.write({ 'model-consent.json': text });
      assert.match(reasonOf(await cliModels(scriptedAsker(), {}, server.env())('auto')), words);
      assert.equal(home.read('model-consent.json'), text);
    }
  });
});
