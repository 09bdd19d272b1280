/** `responses` is what codex speaks. */
export type Protocol = 'openai' | 'anthropic' | 'responses';

export interface Said {
  text: string;
  toolCalls: { id: string; name: string; input: unknown }[];
  inputTokens?: number;
}

export const TOKENS = { input: 120, output: 30 };

const data = (value: unknown) => `data: ${JSON.stringify(value)}\n\n`;
const event = (value: { type: string; [key: string]: unknown }) => `event: ${value.type}\n${data(value)}`;
const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);

/** A reply as the server-sent events of each protocol. */
export const STREAMS: Record<Protocol, (said: Said) => string[]> = {
  openai({ text, toolCalls, inputTokens = TOKENS.input }) {
    const chunk = (rest: object) =>
      data({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'scripted', ...rest });
    const delta = (value: object, finish_reason: string | null = null) =>
      chunk({ choices: [{ index: 0, delta: value, finish_reason }] });
    return [
      delta({ role: 'assistant', content: '' }),
      ...halves(text).map((content) => delta({ content })),
      ...toolCalls.flatMap(({ id, name, input }, index) => [
        delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...halves(JSON.stringify(input)).map((part) =>
          delta({ tool_calls: [{ index, function: { arguments: part } }] }),
        ),
      ]),
      delta({}, toolCalls.length ? 'tool_calls' : 'stop'),
      chunk({ choices: [], usage: { prompt_tokens: inputTokens, completion_tokens: TOKENS.output } }),
      'data: [DONE]\n\n',
    ];
  },
  anthropic({ text, toolCalls, inputTokens = TOKENS.input }) {
    const blocks = [
      ...(text
        ? [
            {
              start: { type: 'text', text: '' },
              deltas: halves(text).map((part) => ({ type: 'text_delta', text: part })),
            },
          ]
        : []),
      ...toolCalls.map(({ id, name, input }) => ({
        start: { type: 'tool_use', id, name, input: {} },
        deltas: halves(JSON.stringify(input)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      })),
    ];
    const usage = { input_tokens: inputTokens, output_tokens: 1 };
    return [
      event({
        type: 'message_start',
        message: {
          id: `msg_${crypto.randomUUID()}`,
          type: 'message',
          role: 'assistant',
          model: 'scripted',
          content: [],
          usage,
        },
      }),
      ...blocks.flatMap(({ start, deltas }, index) => [
        event({ type: 'content_block_start', index, content_block: start }),
        ...deltas.map((delta) => event({ type: 'content_block_delta', index, delta })),
        event({ type: 'content_block_stop', index }),
      ]),
      event({
        type: 'message_delta',
        delta: { stop_reason: toolCalls.length ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: TOKENS.output },
      }),
      event({ type: 'message_stop' }),
    ];
  },
  responses({ text, toolCalls }) {
    const items = [
      ...(text ? [{ type: 'message', role: 'assistant', id: 'msg_1', content: [{ type: 'output_text', text }] }] : []),
      ...toolCalls.map(({ id, name, input }) => ({
        type: 'function_call',
        call_id: id,
        name,
        arguments: JSON.stringify(input),
      })),
    ];
    const usage = {
      input_tokens: TOKENS.input,
      output_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
    };
    return [
      event({ type: 'response.created', response: { id: 'resp_1' } }),
      ...items.map((item) => event({ type: 'response.output_item.done', item })),
      event({ type: 'response.completed', response: { id: 'resp_1', usage } }),
    ];
  },
};

/** The text of a message's content, which each protocol gives as a string or as blocks. */
function textOf(content: any): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap((block: any) => block.text ?? []).join('\n');
}

/** What a request says, whatever its protocol. */
export function readRequest(body: any) {
  const messages: any[] = body.messages ?? body.input ?? [];
  const from = (role: string) => messages.filter((message) => message.role === role);
  const blocks = from('user').flatMap(({ content }) => (Array.isArray(content) ? content : []));
  return {
    /** Planproof's own words. */
    instructions: textOf(body.system ?? body.instructions ?? from('system')[0]?.content),
    /** The documents, and anything that Planproof said later. */
    prompt: from('user')
      .map(({ content }) => textOf(content))
      .join('\n'),
    tools: (body.tools ?? []).map((tool: any) => tool.function?.name ?? tool.name ?? tool.type) as string[],
    toolResults: [...messages, ...blocks]
      .filter(({ role, type }) => role === 'tool' || type === 'tool_result' || type === 'function_call_output')
      .map(({ content, output }) => textOf(content ?? output)),
  };
}
