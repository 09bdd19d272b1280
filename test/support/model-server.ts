import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import { chatModel } from '../../src/models/conversation';
import { type Endpoint, endpointChat } from '../../src/models/endpoint';
import type { ModelLimits } from '../../src/models/settings';
import { type Protocol, readRequest, STREAMS } from './model-wire';

export type SeenRequest = ReturnType<typeof readRequest> & {
  protocol: Protocol;
  headers: IncomingHttpHeaders;
  body: any;
  raw: string;
};

export type Scripted =
  | { json: unknown }
  | { text: string }
  | { toolCalls: { name: string; input: unknown }[] }
  | { status: number; message?: string; headers?: Record<string, string> }
  /** A provider's own way to answer. */
  | { raw: (response: ServerResponse) => void }
  /** `stall` stops in mid-stream, `silent` never answers, `cut` drops the socket, `short` ends the stream early, `garbage` is not JSON. */
  | { fault: 'stall' | 'silent' | 'cut' | 'short' | 'garbage' };

/** A list is used up in order, and its last entry repeats. */
export type Script = Scripted[] | ((request: SeenRequest, index: number) => Scripted | Promise<Scripted>);

/** A longer request is counted as a tokenizer would. */
const LONG_REQUEST = 12_000;

const PATHS: Record<string, Protocol> = {
  '/v1/chat/completions': 'openai',
  '/v1/messages': 'anthropic',
  '/v1/responses': 'responses',
};

/** A scripted model on loopback that speaks the real protocols. It does not keep the process alive. */
export async function modelServer(script: Script) {
  const requests: SeenRequest[] = [];
  const server = createServer(async (request, response) => {
    const raw = await readAll(request).catch(() => undefined);
    const protocol = PATHS[request.url?.split('?')[0] ?? ''];
    if (!protocol || !raw) return void response.writeHead(404).end();
    const body = JSON.parse(raw);
    const seen = { ...readRequest(body), protocol, headers: request.headers, body, raw };
    const index = requests.push(seen) - 1;
    respond(
      response,
      seen,
      index,
      await (typeof script === 'function' ? script(seen, index) : (script[index] ?? script.at(-1)!)),
    );
  });
  server.on('connection', (socket) => socket.unref()).unref();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    requests,
    /** A real `Model` on this server. */
    model: ({
      protocol = 'openai',
      apiKey,
      ...limits
    }: Partial<ModelLimits> & { protocol?: Endpoint['protocol']; apiKey?: string } = {}) =>
      chatModel(endpointChat({ url, protocol, model: 'scripted', apiKey }), {
        timeoutSeconds: 30,
        tokenBudget: 100_000,
        ...limits,
      }),
    /** For the built CLI, which also needs `--allow-model`. */
    env: (protocol: Endpoint['protocol'] = 'openai') => ({
      PLANPROOF_ENDPOINT: url,
      PLANPROOF_MODEL: 'scripted',
      PLANPROOF_PROTOCOL: protocol,
    }),
    close() {
      server.closeAllConnections();
      return new Promise<void>((resolve) => server.close(() => resolve()));
    },
  };
}

function respond(response: ServerResponse, { protocol, raw }: SeenRequest, index: number, reply: Scripted) {
  if ('raw' in reply) return reply.raw(response);
  if ('status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json', 'retry-after': '0', ...reply.headers });
    return void response.end(
      JSON.stringify({ type: 'error', error: { type: 'api_error', message: reply.message ?? 'Scripted failure' } }),
    );
  }
  if ('fault' in reply && reply.fault === 'silent') return;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if ('fault' in reply) {
    // A whole JSON value comes first, so that only the missing end tells that the stream is not whole.
    const start = STREAMS[protocol]({ text: '{}', toolCalls: [] }).slice(0, -3).join('');
    if (reply.fault === 'stall' || reply.fault === 'cut')
      response.write(start, () => reply.fault === 'cut' && response.destroy());
    else response.end(reply.fault === 'short' ? start : `${start}data: {"not json\n\n`);
    return;
  }
  const text = 'json' in reply ? JSON.stringify(reply.json) : 'text' in reply ? reply.text : '';
  const toolCalls =
    'toolCalls' in reply ? reply.toolCalls.map((call, position) => ({ ...call, id: `call_${index}_${position}` })) : [];
  const inputTokens = raw.length > LONG_REQUEST ? Math.ceil(raw.length / 4) : undefined;
  for (const chunk of STREAMS[protocol]({ text, toolCalls, inputTokens })) response.write(chunk);
  response.end();
}
