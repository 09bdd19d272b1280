import * as vscode from 'vscode';

type Provider = (document: vscode.TextDocument) => readonly vscode.Command[] | Promise<readonly vscode.Command[]>;

/** What other jobs say beside the decision, on the first line of a plan. */
export interface TopLenses {
  /** The provider is asked for plans only, and again after each audit. */
  add(provider: Provider): void;
  /** Call when a provider's answer has changed for another reason than an edit. */
  refresh(): void;
  readonly onDidChange: vscode.Event<void>;
  commandsFor(document: vscode.TextDocument): Promise<vscode.Command[]>;
}

export function createTopLenses(): TopLenses {
  const providers: Provider[] = [];
  const changed = new vscode.EventEmitter<void>();
  return {
    add: (provider) => void providers.push(provider),
    refresh: () => changed.fire(),
    onDidChange: changed.event,
    async commandsFor(document) {
      const answers = await Promise.allSettled(providers.map(async (provider) => provider(document)));
      return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
    },
  };
}
