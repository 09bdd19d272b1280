import { tickElapsed } from '../base/elapsed';
import { PlanproofError } from '../base/errors';
import { pathWithin } from '../base/paths';
import type { RunOptions } from '../base/run';
import { printable, printableLine } from '../base/printable';

const INTERRUPTED = 130;
/** Libraries that clean up on a signal send it again, and so does npm. One that follows this soon is no second Ctrl-C. */
const ECHO_MS = 500;
const ERASE_LINE = '\r\x1b[2K';
let stopProgress: (() => void) | undefined;

/** A result, on stdout. Control characters are replaced, so any text is safe here. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

/** Anything that is not a result, on stderr. */
export function say(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

/** A value as JSON on stdout, with the control characters that JSON allows bare escaped too. */
export function printJson(value: unknown): void {
  clearProgress();
  const json = JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined);
  process.stdout.write(
    `${json.replace(/[\x7f-\x9f\u202A-\u202E\u2066-\u2069]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`,
  );
}

/** Rows of cells, padded into columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** A path as a terminal can open it from here. */
export function displayName(path: string | undefined): string {
  return path === undefined ? '<stdin>' : (pathWithin(process.cwd(), path) ?? path);
}

export function clearProgress(): void {
  if (!stopProgress) return;
  stopProgress();
  stopProgress = undefined;
  process.stderr.write(ERASE_LINE);
}

/** An empty message says that nothing is under way. */
export function showProgress(message: string): void {
  clearProgress();
  if (!message) return;
  if (!process.stderr.isTTY) return say(printableLine(message));
  stopProgress = tickElapsed((time) => {
    const room = (process.stderr.columns || 80) - 1 - time.length;
    process.stderr.write(ERASE_LINE + printableLine(message).slice(0, room) + time);
  });
}

/**
 * Runs a command's work. The first Ctrl-C or SIGTERM aborts `signal`, and the command exits 130; a second one ends the process.
 * `progress` is one line that a terminal redraws, with the time that its step has taken; a log gets each message on its own line.
 */
export async function withRun<Result>(work: (run: Required<RunOptions>) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  let stoppedAt: number | undefined;
  const stop = (): void => {
    if (Date.now() - (stoppedAt ??= Date.now()) > ECHO_MS) process.exit(INTERRUPTED);
    controller.abort(new PlanproofError('cancelled', 'Cancelled.'));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return await work({ signal: controller.signal, progress: showProgress });
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    if (controller.signal.aborted) process.exitCode = INTERRUPTED;
    else process.off('SIGINT', stop).off('SIGTERM', stop);
    clearProgress();
  }
}
