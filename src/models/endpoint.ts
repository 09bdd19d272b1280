import type { LanguageModel, ModelMessage } from 'ai';
import { LIMITS } from '../base/limits';
import { type Chat, type Message, PassingError } from './conversation';
import { failureOf } from './endpoint-failure';
import { ModelError } from './model';
import { wordsOf } from './prompt';
import { tooLarge } from './reply';

export interface Endpoint {
  /** The API's base, such as `http://localhost:11434/v1`. */
  readonly url: string;
  readonly protocol: 'openai' | 'anthropic';
  readonly model: string;
  readonly apiKey?: string;
}

/** A stream wraps every few letters in an event of its own. */
const STREAM_BYTES = 64 * LIMITS.modelReplyBytes;
/** Anthropic's protocol needs a figure. */
const ANTHROPIC_OUTPUT_TOKENS = 16_000;

export function endpointChat(endpoint: Endpoint): Chat {
  const name = `${endpoint.model} at ${new URL(endpoint.url).host}`;
  return {
    name,
    open(system, offered, abortSignal) {
      let history: ModelMessage[] = [];
      return async (message) => {
        const { streamText, jsonSchema } = await import('ai');
        // Otherwise the library writes its warnings to stdout.
        globalThis.AI_SDK_LOG_WARNINGS = false;
        const messages = [...history, ...messagesOf(message, endpoint.protocol)];
        try {
          const result = streamText({
            model: await languageModel(endpoint, name),
            system,
            messages,
            abortSignal,
            maxRetries: 0,
            onError: () => undefined,
            maxOutputTokens: endpoint.protocol === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
            tools: Object.fromEntries(
              offered.map((tool) => [
                tool.name,
                { description: tool.description, inputSchema: jsonSchema(tool.inputSchema) },
              ]),
            ),
          });
          let bytes = 0;
          for await (const part of result.fullStream) {
            if (part.type === 'error') throw part.error;
            if (part.type === 'text-delta') bytes += Buffer.byteLength(part.text);
            if (part.type === 'tool-input-delta') bytes += Buffer.byteLength(part.delta);
            if (bytes > LIMITS.modelReplyBytes) throw tooLarge(name);
          }
          const [step] = await result.steps;
          if (!step?.rawFinishReason) throw new PassingError(`The reply of ${name} broke off before its end.`);
          if (step.finishReason === 'length')
            throw new ModelError('malformed', `The reply of ${name} was cut off at the model's own limit.`);
          history = [...messages, ...step.response.messages.filter(({ role }) => role === 'assistant')];
          const toolCalls = step.toolCalls.map((call) => ({
            id: call.toolCallId,
            name: call.toolName,
            input: call.input,
          }));
          return {
            text: step.text,
            toolCalls,
            inputTokens: step.usage.inputTokens,
            outputTokens: step.usage.outputTokens,
          };
        } catch (error) {
          throw failureOf(error, name, endpoint.apiKey);
        }
      };
    },
  };
}

async function languageModel(
  { url: baseURL, protocol, model, apiKey }: Endpoint,
  name: string,
): Promise<LanguageModel> {
  const fetch = guardedFetch(name);
  // Given no key, the library would take ANTHROPIC_API_KEY from the environment and send it to this address.
  if (protocol === 'anthropic')
    return (await import('@ai-sdk/anthropic')).createAnthropic({ baseURL, apiKey: apiKey ?? 'none', fetch })(model);
  return (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({
    // Only under this name does the library send a tool call's thought signature back, which Gemini requires.
    name: 'google',
    baseURL,
    apiKey,
    includeUsage: true,
    fetch,
  })(model);
}

/** Follows no redirect, since the person agreed to one address, and reads no endless body. */
function guardedFetch(name: string): typeof fetch {
  return async (url, init) => {
    const response = await (await fetchFor(String(url)))(url, { ...init, redirect: 'manual' });
    const type = response.headers.get('content-type') ?? '';
    if (response.ok && /^(?:text\/html|application\/json)/.test(type)) {
      throw new ModelError(
        'unavailable',
        `${name} answered with ${type.split(';')[0]}, not with a stream. Check the endpoint's address and protocol.`,
      );
    }
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        if ((bytes += chunk.length) > STREAM_BYTES) throw tooLarge(name);
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter), response);
  };
}

/** Node's own `fetch` ignores `HTTPS_PROXY`. The editor's also knows its proxy settings, so it is kept where that is not set. */
async function fetchFor(url: string): Promise<typeof fetch> {
  if (!url.startsWith('https:') || !(process.env.HTTPS_PROXY ?? process.env.https_proxy)) return fetch;
  const undici = await import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent();
  return (address, init) => (undici.fetch as unknown as typeof fetch)(address, { ...init, dispatcher } as RequestInit);
}

function messagesOf(message: Message, protocol: Endpoint['protocol']): ModelMessage[] {
  const { results, shared, text = '' } = message;
  // Anthropic caches up to a marked block. Others find the common start themselves, and some take only a plain string.
  if (shared && protocol === 'anthropic') {
    const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
    return [
      {
        role: 'user',
        content: [
          { type: 'text', text: shared, providerOptions },
          { type: 'text', text },
        ],
      },
    ];
  }
  const content = results.map(
    ({ id, name, output }) =>
      ({ type: 'tool-result', toolCallId: id, toolName: name, output: { type: 'text', value: output } }) as const,
  );
  return [content.length ? { role: 'tool', content } : { role: 'user', content: wordsOf(message) }];
}
