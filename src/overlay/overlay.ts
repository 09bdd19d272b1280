import type { Span } from '../base/text-edit';
import type { Codebase } from '../codebase/codebase';
import type { CodeEdit, Edit } from '../plan/edit';
import type { Choice } from './choose-file';
import { originAt, runsOf } from './mapped-text';
import type { Pieces } from './pieces';
import type { FileText, Placement } from './work-file';

/** What became of a block's code. */
export interface Outcome {
  /** Undefined where it has no place at all. */
  readonly file?: string;
  /** Undefined where no file was found for it. */
  readonly choice?: Choice;
  /** It only shows what the file has today, and so was not applied. */
  readonly isQuote?: boolean;
  /** Its offsets count from the start of the edit's code. */
  readonly pieces?: Pieces;
  /** The parts of the plan that may declare something and stand nowhere, or in a place that is only a guess. */
  readonly strays: readonly Span[];
}

export interface Version {
  readonly edit: Edit;
  readonly content: FileText | undefined;
}

/** The code as a plan would leave it. */
export interface Overlay {
  readonly before: Codebase;
  readonly after: Codebase;
  /** The files that the plan writes, or with undefined, takes away. */
  readonly files: ReadonlyMap<string, FileText | undefined>;
  /** Each of those files after each edit that changed it. */
  readonly versions: ReadonlyMap<string, readonly Version[]>;
  readonly outcomes: ReadonlyMap<CodeEdit, Outcome>;
  /** The edits that a limit kept out, each with the reason as a clause. */
  readonly unapplied: ReadonlyMap<Edit, string>;
}

export function editsOf({ versions }: Overlay, file: string): Edit[] {
  return (versions.get(file) ?? []).map(({ edit }) => edit);
}

/** Where a character of the overlay comes from: an offset into the plan, or into the file as it is today. Undefined for glue. */
export function trace(
  overlay: Overlay,
  file: string,
  at: number,
): { placement?: Placement; offset: number } | undefined {
  const content = overlay.files.get(file);
  if (!content) return { offset: at };
  const origin = originAt(content, at);
  return origin && { placement: origin.source === 'file' ? undefined : origin.source, offset: origin.offset };
}

/** The stretches of a file that the plan wrote, each as long as one edit's code runs on. */
export function plannedSpans(content: FileText): (Span & { placement: Placement })[] {
  const spans: { start: number; end: number; placement: Placement }[] = [];
  let isBroken = true;
  for (const { source, start, end } of runsOf(content)) {
    const last = spans.at(-1);
    if (source === 'file') isBroken = true;
    else if (!source) isBroken ||= /\S/.test(content.text.slice(start, end));
    else if (last && !isBroken && last.placement.edit === source.edit) last.end = end;
    else {
      spans.push({ start, end, placement: source });
      isBroken = false;
    }
  }
  return spans;
}
