import * as vscode from 'vscode';

export interface JobLens extends vscode.Command {
  /** It stands on this step, in place of an audit's lens that has no problem to tell. Otherwise it stands beside the decision. */
  readonly step?: { readonly line: number; readonly isProblem: boolean };
}

type Provider = (document: vscode.TextDocument) => readonly JobLens[] | Promise<readonly JobLens[]>;

/** What jobs other than the audit say on a plan. */
export interface JobLenses {
  /** The provider is asked for plans only, and again after each audit. */
  add(provider: Provider): void;
  /** Call when a provider's answer has changed for another reason than an edit. */
  refresh(): void;
  readonly onDidChange: vscode.Event<void>;
  commandsFor(document: vscode.TextDocument): Promise<JobLens[]>;
}

/** A lens drops an ordinary space after its icon. */
export function marked(icon: string, title: string): string {
  return `$(${icon})\u00A0${title}`;
}

export function createJobLenses(): JobLenses {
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
