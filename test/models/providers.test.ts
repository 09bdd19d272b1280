import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as z from 'zod';
import type { PassingError } from '../../src/models/conversation';
import { answeringModels } from '../../src/models/default-model';
import { endpointChat } from '../../src/models/endpoint';
import { memoryCodebase } from '../support/memory';
import { modelServer, type Script } from '../support/model-server';
import { STREAMS } from '../support/model-wire';

const YES = { json: { verdict: 'yes' } };
const READ = { name: 'list_files', input: {} };

const refusal = (status: number, body: unknown) => ({
  raw: (response: ServerResponse) =>
    void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
});
const stream = (chunks: string[]) => ({
  raw: (response: ServerResponse) =>
    void response.writeHead(200, { 'content-type': 'text/event-stream' }).end(chunks.join('')),
});

async function ask(script: Script, text = 'Add tax.') {
  const server = await modelServer(script);
  const request = { instructions: 'Judge it.', documents: [{ label: 'plan', text }], toolTurns: 1 };
  return server
    .model()
    .complete({ ...request, schema: z.object({ verdict: z.string() }), codebase: memoryCodebase({ 'a.ts': '' }) })
    .finally(() => server.close());
}

const sendOnce = (url: string) =>
  endpointChat({ url, protocol: 'openai', model: 'scripted' }).open(
    '',
    [],
    new AbortController().signal,
  )({ results: [], text: 'Begin.' });

describe("a provider's own ways", () => {
  it('Gemini gets the thought signature of its tool call back', async () => {
    const signed = STREAMS.openai({ text: '', toolCalls: [{ ...READ, id: 'call_1' }] }).map((chunk) =>
      chunk.replace('"type":"function"', '"type":"function","extra_content":{"google":{"thought_signature":"c2ln"}}'),
    );
    const reply = await ask(({ toolResults, body }) => {
      if (!toolResults.length) return stream(signed);
      const [call] = body.messages.find(({ role }: any) => role === 'assistant').tool_calls;
      const isSigned = call.extra_content?.google?.thought_signature === 'c2ln';
      return isSigned ? YES : refusal(400, [{ error: { message: 'Function call is missing a thought_signature' } }]);
    });
    assert.deepEqual(reply, YES.json);
  });

  it("Mistral gets no user's message after a tool's, and is still told to answer", async () => {
    const reply = await ask(({ toolResults, body }) => {
      if (!toolResults.length) return { toolCalls: [READ] };
      const isInOrder = !/tool,user/.test(body.messages.map(({ role }: any) => role).join());
      return isInOrder && /Give your answer now/.test(toolResults.at(-1)!)
        ? YES
        : refusal(400, { object: 'error', message: "Unexpected role 'user' after role 'tool'" });
    });
    assert.deepEqual(reply, YES.json);
  });

  for (const body of [
    { object: 'error', message: 'No such model', type: 'invalid_model' },
    [{ error: { code: 400, message: 'No such model' } }],
    { detail: [{ msg: 'No such model' }] },
  ]) {
    it(`shows the complaint in ${JSON.stringify(body)}`, () =>
      assert.rejects(ask([refusal(400, body)]), /answered 400: No such model\.$/));
  }

  it('waits out a minute after a 429 that names no time, and as long as Gemini says', async () => {
    const waits = async (body: unknown) => {
      const server = await modelServer([refusal(429, body)]);
      const error: PassingError = await sendOnce(server.url).then(assert.fail, (failure) => failure);
      await server.close();
      return [error.waitMs(0), error.waitMs(1)];
    };
    assert.deepEqual(await waits({ message: 'Too many requests' }), [20_000, 40_000]);
    assert.deepEqual(await waits([{ error: { details: [{ retryDelay: '7s' }] } }]), [7000, 7000]);
  });

  it("notices from Ollama's count that it dropped the plan", async () => {
    const counting = (inputTokens: number) => [
      stream(STREAMS.openai({ text: JSON.stringify(YES.json), toolCalls: [], inputTokens })),
    ];
    const plan = 'Add tax to each line. '.repeat(1100);
    await assert.rejects(ask(counting(4096), plan), /read 4096 tokens of about \d+, so it dropped/);
    await assert.rejects(ask(counting(700), plan), /dropped a part of the plan/);
    assert.deepEqual(await ask(counting(5600), plan), YES.json);
  });

  it('goes through HTTPS_PROXY', async () => {
    const asked: string[] = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      asked.push(url!);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const server = await modelServer([YES]);
    const env = process.env;
    process.env = { HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
    try {
      await assert.rejects(sendOnce(server.url.replace('http:', 'https:')), /Cannot reach .*403/);
      assert.deepEqual(asked, [new URL(server.url).host]);
      assert.equal((await sendOnce(server.url)).text, JSON.stringify(YES.json));
    } finally {
      process.env = env;
      await Promise.all([server.close(), once(proxy.close(), 'close')]);
    }
  });

  it("offers none of the editor's models that give empty streams, in one order however they are listed", () => {
    const models = ['claude-code', 'ollama', 'copilotcli', 'copilot'].map((vendor) => ({ vendor, id: 'a' }));
    for (const listed of [models, models.toReversed()])
      assert.deepEqual(
        answeringModels(listed).map(({ vendor }) => vendor),
        ['copilot', 'ollama'],
      );
  });
});
