import * as vscode from 'vscode';
import { tickElapsed } from '../base/elapsed';
import { causeOf, PlanproofError } from '../base/errors';
import type { RunOptions } from '../base/run';

const MOMENT_MS = 400;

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
export async function showMessage<Button extends string>(
  message: string,
  ...buttons: Button[]
): Promise<Button | undefined> {
  return vscode.window.showInformationMessage(asPlainText(message), ...buttons);
}

export function reportingErrors<Args extends unknown[]>(
  run: (...args: Args) => unknown,
): (...args: Args) => Promise<unknown> {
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

/** Runs work, under a notification with a Cancel button once it has taken more than a moment. */
export async function withProgress<Result>(
  title: string,
  work: (options: Required<RunOptions>) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let message: string | undefined;
  let bar: vscode.Progress<{ message?: string }> | undefined;
  let stopTicking: (() => void) | undefined;
  let isDone = false;
  const progress = (text: string): void => {
    stopTicking?.();
    if (isDone) return;
    stopTicking = tickElapsed((time) => {
      message = asPlainText(text) + time;
      bar?.report({ message });
    });
  };
  const result = work({ signal: controller.signal, progress });
  const options = { location: vscode.ProgressLocation.Notification, title: asPlainText(title), cancellable: true };
  const timer = setTimeout(
    () =>
      void vscode.window.withProgress(options, (shown, token) => {
        (bar = shown).report({ message });
        token.onCancellationRequested(() => controller.abort());
        return result.catch(() => undefined);
      }),
    MOMENT_MS,
  );
  return result.finally(() => {
    isDone = true;
    clearTimeout(timer);
    stopTicking?.();
  });
}
