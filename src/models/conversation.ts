import { setTimeout as sleep } from 'node:timers/promises';
import type { Redactor } from '../base/redact';
import { plural } from '../base/words';
import { withinTime } from './deadline';
import { type Model, ModelError, type ModelRequest } from './model';
import { estimateTokens, type Fence, jsonSchemaOf, newFence, openingOf, redactorOfRequest, wordsOf } from './prompt';
import { misfit, readReply } from './reply';
import type { ModelLimits } from './settings';
import { type Tool, TOOLS } from './tools';

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}

/** What Planproof says next: the results of the model's last tool calls, or else words. */
export interface Message {
  readonly results: readonly (ToolCall & { readonly output: string })[];
  /** Stands before `text`, and is the same in other conversations. */
  readonly shared?: string;
  readonly text?: string;
}

export interface Turn {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  /** As the back end counted them, where it does. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
}

/** One call. It adds to the conversation only where it succeeds, so that it can be tried again. */
export type Send = (message: Message) => Promise<Turn>;

/** A back end that answers one call at a time. The loop, its tools and its limits are the same for all. */
export interface Chat {
  readonly name: string;
  readonly maxInputTokens?: number;
  open(instructions: string, tools: readonly Tool[], signal: AbortSignal): Send;
}

/** A failure that another try may not meet. */
export class PassingError extends ModelError {
  constructor(
    message: string,
    /** How long to wait before a retry, the first of which is 0. */
    readonly waitMs: (retry: number) => number = (retry) => FIRST_RETRY_MS * 2 ** retry,
  ) {
    super('unavailable', message);
  }
}

const TOOL_TURNS = 6;
const CALLS_PER_TURN = 16;
const RETRIES = 2;
const FIRST_RETRY_MS = 500;
const RESULT_TOKENS = 6000;
const RESERVED_TOKENS = 500;
const FENCE_TOKENS = 35;
const TOKENS_PER_LINE = 13;
const SMALLEST_CONTEXT = 4000;
/** Of our estimate, the least that any tokenizer counts; and the least where the count is just under a power of two. */
const LEAST_COUNT = 0.4;
const LEAST_COUNT_AT_LIMIT = 0.75;
const AT_LIMIT = 0.995;
const ANSWER_NOW = 'Use no more tools. Give your answer now, as the JSON that was asked for.';

export function chatModel(chat: Chat, limits: ModelLimits): Model {
  const budget = Math.min(limits.tokenBudget, chat.maxInputTokens || Infinity);
  return {
    name: chat.name,
    tokenBudget: budget,
    complete: (request) =>
      withinTime(chat.name, limits.timeoutSeconds, request.signal, (signal) => converse(chat, request, budget, signal)),
  };
}

async function converse<Reply>(
  chat: Chat,
  request: ModelRequest<Reply>,
  budget: number,
  signal: AbortSignal,
): Promise<Reply> {
  const redactor = redactorOfRequest(request);
  const fence = newFence(redactor);
  const toolTurns = request.codebase ? Math.min(request.toolTurns ?? TOOL_TURNS, TOOL_TURNS) : 0;
  const tools = toolTurns ? TOOLS : [];
  const instructions = [
    request.instructions,
    fence.rule,
    ...(tools.length ? [toolRule(toolTurns, request.readingTokens)] : []),
    `End with one JSON value and no other text. It must fit this JSON Schema:\n${JSON.stringify(jsonSchemaOf(request.schema))}`,
  ].join('\n\n');
  let message: Message = { results: [], ...openingOf(request, fence) };
  let held = estimateTokens(instructions + JSON.stringify(tools)) + sizeOf(message);
  if (held > budget) {
    throw new ModelError(
      'unavailable',
      `The documents take about ${held} tokens, and a conversation with ${chat.name} may hold ${budget}.`,
    );
  }
  const send = chat.open(instructions, tools, signal);
  const left = { toolTurns, retries: RETRIES, corrections: 1 };

  for (;;) {
    signal.throwIfAborted();
    let turn: Turn;
    try {
      turn = await send(message);
    } catch (error) {
      request.onUsage?.({ calls: 1, inputTokens: 0, outputTokens: 0 });
      if (!(error instanceof PassingError) || !left.retries) throw error;
      await sleep(error.waitMs(RETRIES - left.retries), undefined, { signal });
      left.retries -= 1;
      continue;
    }
    const said = estimateTokens(turn.text + JSON.stringify(turn.toolCalls));
    request.onUsage?.({ calls: 1, inputTokens: turn.inputTokens ?? held, outputTokens: turn.outputTokens ?? said });
    if (hasDropped(turn.inputTokens, held)) throw dropped(chat.name, turn.inputTokens, held);
    held = Math.max(held, turn.inputTokens ?? 0) + said;

    if (turn.toolCalls.length && left.toolTurns) {
      const room = Math.min(budget - held - RESERVED_TOKENS, request.readingTokens ?? Infinity);
      const results = await runTools(turn.toolCalls, { ...request, redactor }, fence, room, signal);
      left.toolTurns = held + sizeOf({ results }) + 2 * RESERVED_TOKENS < budget ? left.toolTurns - 1 : 0;
      message = left.toolTurns ? { results } : saying(results, ANSWER_NOW);
    } else {
      const checked = turn.toolCalls.length
        ? { problem: 'it asks for a tool where an answer is due' }
        : readReply(turn.text, request.schema);
      if ('reply' in checked) return checked.reply;
      if (!left.corrections || held > budget) throw misfit(chat.name, checked.problem);
      [left.corrections, left.toolTurns] = [left.corrections - 1, 0];
      const results = turn.toolCalls.map((call) => ({ ...call, output: 'Not run.' }));
      message = saying(results, `That reply cannot be used: ${checked.problem}. ${ANSWER_NOW}`);
    }
    held += sizeOf(message);
  }
}

function toolRule(turns: number, readingTokens?: number): string {
  const rule = `You can read and search the workspace with the tools, in at most ${plural(turns, 'turn')} of up to ${CALLS_PER_TURN} calls.`;
  if (readingTokens === undefined) return rule;
  return `${rule} A turn's results share room for about ${Math.round(readingTokens / TOKENS_PER_LINE)} lines, and the longest are cut, so ask for narrow ranges.`;
}

/** Some providers refuse a user's message straight after a tool's, so there the words end the last result. */
function saying(results: Message['results'], text: string): Message {
  const last = results.at(-1);
  return last ? { results: results.with(-1, { ...last, output: `${last.output}\n\n${text}` }) } : { results, text };
}

/** A server with a small context may cut the prompt without a word. Its count is then far too low, or stops at its limit. */
function hasDropped(counted: number | undefined, sent: number): counted is number {
  if (!counted || sent < SMALLEST_CONTEXT) return false;
  const isAtLimit = counted / 2 ** Math.ceil(Math.log2(counted)) > AT_LIMIT;
  return counted < sent * (isAtLimit ? LEAST_COUNT_AT_LIMIT : LEAST_COUNT);
}

function dropped(name: string, counted: number, sent: number): ModelError {
  return new ModelError(
    'unavailable',
    `${name} read ${counted} tokens of about ${sent}, so it dropped a part of the plan. Raise the server's context length, or lower the token budget to it.`,
  );
}

async function runTools(
  calls: readonly ToolCall[],
  { codebase, redactor }: ModelRequest<unknown> & { readonly redactor: Redactor },
  fence: Fence,
  room: number,
  signal: AbortSignal,
): Promise<Message['results']> {
  const outputs: string[] = [];
  for (const { name, input } of calls.slice(0, CALLS_PER_TURN)) {
    const tool = TOOLS.find((one) => one.name === name);
    outputs.push(tool && codebase ? await tool.run(input, codebase, redactor, signal) : 'There is no such tool.');
  }
  const most = Math.min(RESULT_TOKENS, fairShare(outputs.map(estimateTokens), room - outputs.length * FENCE_TOKENS));
  return calls.map((call, index) => {
    const text = outputs[index];
    if (text === undefined) return { ...call, output: `Not run: one turn takes ${CALLS_PER_TURN} calls.` };
    return { ...call, output: fence.wrap({ label: call.name, text: cut(text, most) }) };
  });
}

/** The most that any one may take of `room`, so that small ones stay whole and a large one starves none after it. */
function fairShare(sizes: readonly number[], room: number): number {
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = room / (sizes.length - index);
    if (size > share) return share;
    room -= size;
  }
  return Infinity;
}

/** The whole lines of `text` that fit in `tokens`. */
function cut(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const lines = text.split('\n');
  const past = lines.findIndex((line) => (tokens -= estimateTokens(`${line}\n`)) < 0);
  return past < 0 ? text : [...lines.slice(0, past), '… cut here to stay within the token budget'].join('\n');
}

function sizeOf(message: Message): number {
  return estimateTokens(message.results.map(({ output }) => output).join('') + wordsOf(message));
}
