import * as vscode from 'vscode';
import { causeOf, PlanproofError } from '../base/errors';
import type { RunOptions } from '../base/run';

/** Notifications, prompts and labels read `[a](command:b)` as a link and `$(a)` as an icon. This keeps both as text. */
export function asPlainText(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, '\u200B(');
}

export function isCancellation(error: unknown): boolean {
  return error instanceof vscode.CancellationError || (error instanceof Error && error.name === 'AbortError');
}

export function messageOf(error: unknown): string {
  return error instanceof PlanproofError ? error.message : `Unexpected error: ${causeOf(error)}`;
}

export function showError(error: unknown): void {
  if (isCancellation(error)) return;
  if (!(error instanceof PlanproofError)) console.error(error);
  void vscode.window.showErrorMessage(asPlainText(messageOf(error)));
}

/** Resolves with the button that was pressed. It may never resolve, so a command does not wait for it. */
export async function showMessage<Button extends string>(message: string, ...buttons: Button[]): Promise<Button | undefined> {
  return vscode.window.showInformationMessage(asPlainText(message), ...buttons);
}

export function reportingErrors<Args extends unknown[]>(run: (...args: Args) => unknown): (...args: Args) => Promise<unknown> {
  return async (...args) => {
    try {
      return await run(...args);
    } catch (error) {
      return showError(error);
    }
  };
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  else token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Runs work under a notification with a Cancel button. */
export async function withProgress<Result>(title: string, work: (options: Required<RunOptions>) => Promise<Result>): Promise<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title: asPlainText(title), cancellable: true };
  return vscode.window.withProgress(options, (bar, token) =>
    work({ signal: signalOf(token), progress: (message) => bar.report({ message: asPlainText(message) }) }));
}
