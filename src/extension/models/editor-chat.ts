import * as vscode from 'vscode';
import { causeOf } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { type Chat, chatModel, type Message, PassingError } from '../../models/conversation';
import { withinTime } from '../../models/deadline';
import { answeringModels } from '../../models/default-model';
import { ModelError } from '../../models/model';
import { wordsOf } from '../../models/prompt';
import { quoted, tooLarge } from '../../models/reply';
import type { ModelSettings } from '../../models/settings';
import type { Offer } from '../../models/host';

const LISTING_SECONDS = 15;
const JUSTIFICATION = 'Planproof has a model examine your plan.';

/** A provider that is still starting, or waits for a sign-in, may never answer. */
export function listEditorModels(signal?: AbortSignal): Promise<vscode.LanguageModelChat[]> {
  return withinTime("The editor's list of models", LISTING_SECONDS, signal, async () => {
    try {
      // Some editors that are built on VS Code have no such API.
      return answeringModels((await (vscode.lm as Partial<typeof vscode.lm> | undefined)?.selectChatModels?.()) ?? []);
    } catch (error) {
      throw new ModelError('unavailable', `The editor cannot list its models: ${quoted(causeOf(error))}.`);
    }
  });
}

export async function editorOffer(settings: ModelSettings, signal?: AbortSignal): Promise<Offer> {
  const [models, { name }] = [await listEditorModels(signal), settings];
  const model = name
    ? (models.find((one) => [`${one.vendor}/${one.id}`, one.id].includes(name)) ??
      models.find((one) => one.family === name))
    : models[0];
  if (!model)
    throw new ModelError(
      'unavailable',
      `${name ? `The editor offers no model "${name}"` : 'No model is set up'}: run "Planproof: Choose model".`,
    );
  const chat = editorChat(model);
  return {
    destination: { id: `editor:${model.vendor}/${model.id}`, label: chat.name },
    model: chatModel(chat, settings),
  };
}

function editorChat(model: vscode.LanguageModelChat): Chat {
  const name = `${model.name} (${model.vendor})`;
  return {
    name,
    maxInputTokens: model.maxInputTokens,
    open(instructions, offered, signal) {
      const cancellation = new vscode.CancellationTokenSource();
      signal.addEventListener('abort', () => cancellation.cancel());
      const tools = offered.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
      // The API has no system role.
      let history = [vscode.LanguageModelChatMessage.User(instructions)];
      return async (message) => {
        const messages = [...history, ...messagesOf(message)];
        const calls: vscode.LanguageModelToolCallPart[] = [];
        let [text, bytes] = ['', 0];
        try {
          const response = await model.sendRequest(
            messages,
            { justification: JUSTIFICATION, ...(tools.length && { tools }) },
            cancellation.token,
          );
          for await (const part of response.stream) {
            if (part instanceof vscode.LanguageModelToolCallPart) calls.push(part);
            if (part instanceof vscode.LanguageModelTextPart) text += part.value;
            bytes += Buffer.byteLength(
              part instanceof vscode.LanguageModelTextPart ? part.value : JSON.stringify(part),
            );
            if (bytes > LIMITS.modelReplyBytes) throw tooLarge(name);
          }
        } catch (error) {
          throw failureOf(error, name);
        }
        const said = text || !calls.length ? [new vscode.LanguageModelTextPart(text || '(no reply)')] : [];
        history = [...messages, vscode.LanguageModelChatMessage.Assistant([...said, ...calls])];
        return { text, toolCalls: calls.map((call) => ({ id: call.callId, name: call.name, input: call.input })) };
      };
    },
  };
}

function messagesOf(message: Message): vscode.LanguageModelChatMessage[] {
  const text = wordsOf(message);
  const parts = message.results.map(
    ({ id, output }) => new vscode.LanguageModelToolResultPart(id, [new vscode.LanguageModelTextPart(output)]),
  );
  return [...(parts.length ? [parts] : []), ...(text ? [text] : [])].map((content) =>
    vscode.LanguageModelChatMessage.User(content),
  );
}

function failureOf(error: unknown, name: string): ModelError {
  if (error instanceof ModelError) return error;
  const message = `${name} did not answer: ${quoted(causeOf(error))}.`;
  const isRefusal =
    error instanceof vscode.LanguageModelError && ['NoPermissions', 'Blocked', 'NotFound'].includes(error.code);
  return isRefusal ? new ModelError('unavailable', message) : new PassingError(message);
}
