import assert from 'node:assert/strict';
import * as z from 'zod';
import { LIMITS } from '../../src/base/limits';
import type { ModelRequest, Usage } from '../../src/models/model';
import { memoryCodebase } from '../support/memory';
import { modelServer, type Script } from '../support/model-server';
import { TOKENS } from '../support/model-wire';

const schema = z.object({ verdict: z.enum(['yes', 'no']), note: z.string().optional() });
const YES = { json: { verdict: 'yes' } };

for (const protocol of ['openai', 'anthropic'] as const) {
  describe(`an ${protocol} endpoint`, () => {
    async function run(script: Script, request: Partial<ModelRequest<unknown>> = {}, options = {}) {
      const server = await modelServer(script);
      const usage: Usage[] = [];
      const model = server.model({ protocol, ...options });
      const outcome = await model
        .complete({
          instructions: 'Judge it.',
          documents: [{ label: 'plan', text: 'Add tax.' }],
          schema,
          onUsage: (used) => usage.push(used),
          ...request,
        })
        .then(
          (reply) => ({ reply, error: undefined }),
          (error) => ({ reply: undefined, error }),
        );
      await server.close();
      return { ...outcome, requests: server.requests, usage, model };
    }

    it('streams a checked reply, and counts its tokens', async () => {
      const { reply, requests, usage } = await run([YES], {}, { apiKey: 'test-key' });
      assert.deepEqual(reply, { verdict: 'yes' });
      assert.deepEqual(usage, [{ calls: 1, inputTokens: TOKENS.input, outputTokens: TOKENS.output }]);
      const [{ headers, instructions, prompt, tools, protocol: spoken }] = requests;
      assert.equal(spoken, protocol);
      assert.equal(protocol === 'openai' ? headers.authorization : `Bearer ${headers['x-api-key']}`, 'Bearer test-key');
      assert.match(instructions, /^Judge it\.[^]*"verdict"/);
      assert.match(prompt, /Add tax\./);
      assert.deepEqual(tools, []);
    });

    it('runs the tools that the model calls', async () => {
      const calls = [
        { name: 'read_file', input: { path: 'src/tax.ts' } },
        { name: 'search', input: { text: 'rate' } },
        { name: 'rm', input: {} },
      ];
      const { reply, requests } = await run([{ toolCalls: calls }, YES], {
        codebase: memoryCodebase({ 'src/tax.ts': 'const rate = 2;\n' }),
      });
      assert.deepEqual(reply, { verdict: 'yes' });
      assert.deepEqual(requests[0].tools, ['read_file', 'search', 'list_files']);
      assert.equal(requests[1].toolResults.length, 3);
      assert.match(
        requests[1].toolResults.join('\n'),
        /1\| const rate = 2;[^]*src\/tax\.ts:1: const rate[^]*no such tool/,
      );
    });

    for (const failure of [
      { status: 429 },
      { status: 500 },
      { fault: 'cut' },
      { fault: 'short' },
      { fault: 'garbage' },
    ] as const) {
      it(`tries again after ${JSON.stringify(failure)}`, async () => {
        const { reply, usage } = await run([failure, YES]);
        assert.deepEqual(reply, { verdict: 'yes' });
        assert.equal(usage.length, 2);
      });
    }

    it('gives up after two retries, with the cause', async () => {
      const { error, requests } = await run([{ status: 500, message: 'Out of memory' }]);
      assert.equal(error.failure, 'unavailable');
      assert.match(error.message, /answered 500: Out of memory/);
      assert.equal(requests.length, 3);
    });

    it('does not wait out a long rate limit', async () => {
      const { error, requests } = await run([{ status: 429, headers: { 'retry-after': '3600' } }]);
      assert.match(error.message, /answered 429/);
      assert.equal(requests.length, 1);
    });

    it('reports a refused key once, without the key', async () => {
      const { error, requests } = await run(
        [{ status: 401, message: 'Wrong key hunter-2' }],
        {},
        { apiKey: 'hunter-2' },
      );
      assert.match(error.message, /answered 401: Wrong key \[REDACTED:api-key\]\. Check the API key/);
      assert.equal(requests.length, 1);
    });

    for (const fault of ['stall', 'silent'] as const) {
      it(`ends at the time limit where the server is ${fault}`, async () => {
        assert.equal((await run([{ fault }], {}, { timeoutSeconds: 0.2 })).error.failure, 'timeout');
      });
    }

    it('stops when cancelled, with the reason of the signal', async () => {
      const controller = new AbortController();
      const { error } = await run(() => (controller.abort(), { fault: 'stall' }), { signal: controller.signal });
      assert.equal(error, controller.signal.reason);
    });

    it('asks once more for a reply that is bad JSON or does not fit', async () => {
      const mended = await run([{ text: '{"verdict": ' }, YES]);
      assert.deepEqual(mended.reply, { verdict: 'yes' });
      assert.match(mended.requests[1].prompt, /cannot be used: it is not one JSON value/);
      const { error, requests } = await run([{ json: { verdict: 'maybe' } }]);
      assert.equal(error.failure, 'malformed');
      assert.match(error.message, /verdict/);
      assert.equal(requests.length, 2);
    });

    it('refuses a reply past the size limit', async () => {
      const { error } = await run([{ json: { verdict: 'yes', note: 'x'.repeat(LIMITS.modelReplyBytes) } }]);
      assert.equal(error.failure, 'malformed');
      assert.match(error.message, /larger than the limit of 1 MB/);
    });

    it('says so where the address is that of a web page', async () => {
      const { error, requests } = await run([{ status: 200, headers: { 'content-type': 'text/html; charset=utf-8' } }]);
      assert.match(error.message, /answered with text\/html, not with a stream/);
      assert.equal(requests.length, 1);
    });

    it('follows no redirect', async () => {
      const other = await modelServer([YES]);
      const { error } = await run([{ status: 307, headers: { location: `${other.url}/messages` } }]);
      assert.match(error.message, /redirects/);
      assert.equal(other.requests.length, 0);
      await other.close();
    });

    it('says so where nothing listens', async () => {
      const server = await modelServer([YES]);
      await server.close();
      await assert.rejects(
        server.model({ protocol }).complete({ instructions: '', documents: [], schema }),
        /Cannot reach scripted at 127.*ECONNREFUSED/,
      );
    });
  });
}
