/* global fetch, AbortController, TextDecoderStream */
import * as vscode from 'vscode';

const MODEL = {
  id: 'scripted',
  name: 'Scripted',
  family: 'scripted',
  version: '1',
  maxInputTokens: 100_000,
  maxOutputTokens: 8000,
  isUserSelectable: true,
  capabilities: { toolCalling: true },
};

const serverUrl = () => vscode.workspace.getConfiguration('scriptedModel').get('url');
const textOf = (parts) => parts.map((part) => part.value ?? '').join('');

/** In the shape that test/support/model-server.ts reads. The first message holds the instructions. */
function wireMessages({ role, content }, index) {
  const results = content.filter((part) => part instanceof vscode.LanguageModelToolResultPart);
  if (results.length)
    return results.map((part) => ({ role: 'tool', tool_call_id: part.callId, content: textOf(part.content) }));
  return [
    {
      role: index === 0 ? 'system' : role === vscode.LanguageModelChatMessageRole.User ? 'user' : 'assistant',
      content: textOf(content),
    },
  ];
}

async function respond(_model, messages, { tools }, progress, token) {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  const body = JSON.stringify({ messages: messages.flatMap(wireMessages), tools });
  const response = await fetch(`${serverUrl()}/chat/completions`, { method: 'POST', body, signal: controller.signal });
  if (response.status === 403) throw vscode.LanguageModelError.Blocked('The quota is used up');
  if (!response.ok) throw new Error(`Status ${response.status}`);
  const calls = [];
  let rest = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const events = (rest + chunk).split('\n\n');
    rest = events.pop();
    for (const event of events.filter((text) => text !== 'data: [DONE]')) {
      const delta = JSON.parse(event.slice('data: '.length)).choices[0]?.delta ?? {};
      if (delta.content) progress.report(new vscode.LanguageModelTextPart(delta.content));
      for (const { index, id, function: call } of delta.tool_calls ?? [])
        (calls[index] ??= { id, name: call.name, input: '' }).input += call.arguments;
    }
  }
  for (const { id, name, input } of calls)
    progress.report(new vscode.LanguageModelToolCallPart(id, name, JSON.parse(input)));
}

export function activate(context) {
  const changed = new vscode.EventEmitter();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('scriptedModel') && changed.fire()),
    vscode.lm.registerLanguageModelChatProvider('scripted', {
      onDidChangeLanguageModelChatInformation: changed.event,
      provideLanguageModelChatInformation: () => (serverUrl() ? [MODEL] : []),
      provideLanguageModelChatResponse: respond,
      provideTokenCount: async (_model, text) => Math.ceil(JSON.stringify(text).length / 4),
    }),
  );
}
