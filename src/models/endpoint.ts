import type { LanguageModel, ModelMessage } from 'ai';
import { causeOf, errorCode } from '../base/errors';
import { LIMITS } from '../base/limits';
import { type Chat, type Message, PassingError } from './conversation';
import { ModelError } from './model';
import { quoted, tooLarge } from './reply';

export interface Endpoint {
  /** The API's base, such as `http://localhost:11434/v1`. */
  readonly url: string;
  readonly protocol: 'openai' | 'anthropic';
  readonly model: string;
  readonly apiKey?: string;
}

/** A stream wraps every few letters in an event of its own. */
const STREAM_BYTES = 64 * LIMITS.modelReplyBytes;
const LONGEST_RETRY_SECONDS = 60;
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
        const messages = [...history, ...messagesOf(message)];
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
    name: 'endpoint',
    baseURL,
    apiKey,
    includeUsage: true,
    fetch,
  })(model);
}

/** Follows no redirect, since the person agreed to one address, and reads no endless body. */
function guardedFetch(name: string): typeof fetch {
  return async (url, init) => {
    const response = await fetch(url, { ...init, redirect: 'manual' });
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

function messagesOf({ results, text }: Message): ModelMessage[] {
  const content = results.map(
    ({ id, name, output }) =>
      ({ type: 'tool-result', toolCallId: id, toolName: name, output: { type: 'text', value: output } }) as const,
  );
  return [
    ...(content.length ? [{ role: 'tool', content } as const] : []),
    ...(text ? [{ role: 'user', content: text } as const] : []),
  ];
}

interface CallFailure {
  readonly message?: string;
  readonly statusCode?: number;
  readonly responseHeaders?: Readonly<Record<string, string>>;
}

function failureOf(error: unknown, name: string, apiKey: string | undefined): ModelError {
  const chain = [error];
  for (let inner = error; inner instanceof Error && inner.cause && chain.length < 10; inner = inner.cause)
    chain.push(inner.cause);
  const own = chain.find((inner) => inner instanceof ModelError);
  if (own) return own;
  const { message = causeOf(error), statusCode: status = 200, responseHeaders } = (error ?? {}) as CallFailure;
  // A server may echo the key in its complaint.
  const said = (text: string): string => quoted(apiKey ? text.replaceAll(apiKey, '[REDACTED:api-key]') : text);
  if (status >= 400) {
    const text = `${name} answered ${status}: ${said(message)}.${status === 401 || status === 403 ? ' Check the API key.' : ''}`;
    const wait = Number(responseHeaders?.['retry-after']);
    const passing = (status === 408 || status === 429 || status >= 500) && !(wait > LONGEST_RETRY_SECONDS);
    return passing ? new PassingError(text, wait >= 0 ? wait * 1000 : undefined) : new ModelError('unavailable', text);
  }
  if (status >= 300)
    return new ModelError(
      'unavailable',
      `${name} redirects to another address, which is not followed. Set that one as the endpoint.`,
    );
  const root = chain.at(-1);
  if (/^(?:ECONNREFUSED|ENOTFOUND)$|CERT|SSL/.test(errorCode(root) ?? '')) {
    return new ModelError('unavailable', `Cannot reach ${name}: ${said(causeOf(root) || errorCode(root) || message)}.`);
  }
  return new PassingError(
    `The reply of ${name} could not be read: ${said(root instanceof Error ? root.message : message)}.`,
  );
}
