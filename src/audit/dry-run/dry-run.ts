import { groupBy, unique } from '../../base/collections';
import { type Language, languageOf } from '../../base/languages';
import type { Span } from '../../base/text-edit';
import { textOf } from '../../codebase/codebase';
import { endsWithPath } from '../../codebase/file-tree';
import { wordOffsets } from '../../codebase/lexical';
import { applyEdits } from '../../overlay/apply';
import { type Overlay, plannedSpans, trace } from '../../overlay/overlay';
import { withTexts } from '../../overlay/overlay-codebase';
import type { Placement } from '../../overlay/work-file';
import type { Resolve } from '../../overlay/workspace';
import type { Edit } from '../../plan/edit';
import { stepOf, taskOf } from '../../plan/steps';
import { loadOutliner, openSemantics } from '../../semantics/index';
import type { Checked, Problem, Region, Semantics } from '../../semantics/semantics';
import type { Setting } from '../context/setting';

/** Something in the overlay that the plan wrote. */
export type Planned<Found> = Found & {
  readonly placement: Placement;
  /** Where the plan has it. */
  readonly at: Span;
};

/** The plan's edits, applied in memory, and what a compiler would say of its code. */
export interface DryRun {
  readonly overlay: Overlay;
  readonly before: (language: Language) => Promise<Semantics>;
  readonly after: (language: Language) => Promise<Semantics>;
  /** Those in the plan's code, less what the same files have today. */
  readonly problems: readonly Planned<Problem>[];
  readonly resolved: readonly Planned<Checked['resolved'][number]>[];
  readonly skipped: Checked['skipped'];
}

/** These say what could not be looked up, so it does not matter whether the code says the same today. */
const NO_FAULTS: ReadonlySet<Problem['kind']> = new Set(['external-module', 'unresolved-member']);

const FILE_COMMAND = /\b(cp|mv|rm) ([^\n`;&]+)/g;

/** Ticked steps have happened, and their code is in the files already. */
export function openEdits(plan: Setting['plan']): Setting['plan']['edits'] {
  return plan.edits.filter((edit) => !edit.item.done && !stepOf(plan, edit.item)?.struck && !isOnlyCopied(plan, edit));
}

/** A "move" that the plan carries out with `cp` alone leaves the file where it is. */
function isOnlyCopied({ text }: Setting['plan'], edit: Edit): boolean {
  if (edit.subject !== 'file' || edit.kind !== 'rename') return false;
  const commands = [...text.matchAll(FILE_COMMAND)].filter(([, , operands = '']) =>
    operands.split(' ').some((operand) => endsWithPath(operand, edit.reference.path)),
  );
  return commands.length > 0 && commands.every(([, tool]) => tool === 'cp');
}

export async function dryRun({
  plan,
  codebase,
  resolve,
  signal,
}: Pick<Setting, 'plan' | 'codebase' | 'signal'> & { readonly resolve: Resolve }): Promise<DryRun> {
  const overlay = await applyEdits(openEdits(plan), codebase, resolve, signal);
  const [before, after] = [openSemantics(codebase), openSemantics(overlay.after)];
  const regions = [...overlay.files].flatMap(([file, content]): Region[] => {
    const spans = content ? plannedSpans(content).filter(({ placement }) => placement.edit.subject === 'code') : [];
    return spans.length ? [{ file, spans }] : [];
  });
  const checked = await checkAll(after, regions, signal);
  const problems = planned(overlay, checked.problems);
  const faults = problems.filter(({ kind }) => !NO_FAULTS.has(kind));
  const old = await checkAll(before, await regionsToday(overlay, faults), signal);
  const known = new Set(old.problems.map(keyOf));
  return {
    overlay,
    before,
    after,
    problems: [
      ...problems.filter((problem) => NO_FAULTS.has(problem.kind) || !known.has(keyOf(problem))),
      ...(await unusedMeanwhile(plan, overlay, signal)),
    ],
    resolved: planned(overlay, checked.resolved),
    skipped: checked.skipped,
  };
}

/** The imports that a new Go file does not use yet, where the task that writes it compiles it and a later one adds to it. */
async function unusedMeanwhile(
  plan: Setting['plan'],
  overlay: Overlay,
  signal?: AbortSignal,
): Promise<Planned<Problem>[]> {
  const all = [...overlay.versions].map(async ([file, versions]) => {
    const task = languageOf(file) === 'go' && versions[0] ? taskOf(plan, versions[0].edit.item) : undefined;
    const own = versions.findLast(({ edit }) => task?.items.includes(edit.item));
    const compiles = task?.items.some(({ text }) => /\bgo (?:build|test|vet)\b/.test(text));
    if (!own?.content || own === versions.at(-1) || !compiles || (await overlay.before.exists(file))) return [];
    const after = withTexts(overlay.after, new Map([[file, own.content.text]]));
    const spans = (await loadOutliner('go'))?.(file, own.content.text).imports ?? [];
    const { problems } = await checkAll(openSemantics(after), [{ file, spans }], signal);
    const unused = problems.filter(({ kind }) => kind === 'unused');
    return planned({ ...overlay, files: new Map([[file, own.content]]) }, unused);
  });
  return (await Promise.all(all)).flat();
}

/** Checks regions of any languages. */
export async function checkAll(
  semantics: (language: Language) => Promise<Semantics>,
  regions: readonly Region[],
  signal: AbortSignal | undefined,
): Promise<Checked> {
  const all = await Promise.all(
    [...groupBy(regions, ({ file }) => languageOf(file))].map(async ([language, own]) =>
      language ? [await (await semantics(language)).check(own, signal)] : [],
    ),
  );
  return {
    problems: all.flat().flatMap(({ problems }) => problems),
    resolved: all.flat().flatMap(({ resolved }) => resolved),
    skipped: all.flat().flatMap(({ skipped }) => skipped),
  };
}

/** The same for a problem before and after the edits. */
export function keyOf({ kind, file, name, owner }: Problem): string {
  return [kind, file, name, owner].join();
}

/** The spans at which a text has any of these words. */
export function spansOf(text: string, words: readonly string[]): Span[] {
  return unique(words).flatMap((word) => wordOffsets(text, word).map((start) => ({ start, end: start + word.length })));
}

function planned<Found extends Span & { readonly file: string }>(
  overlay: Overlay,
  all: readonly Found[],
): Planned<Found>[] {
  return all.flatMap((found) => {
    const { placement, offset = 0 } = trace(overlay, found.file, found.start) ?? {};
    if (!placement) return [];
    const end = Math.min(offset + found.end - found.start, placement.edit.item.end);
    return [{ ...found, placement, at: { start: offset, end } }];
  });
}

/** Where today's files say the names that are at fault. */
async function regionsToday({ before }: Overlay, faults: readonly Problem[]): Promise<Region[]> {
  const regions = await Promise.all(
    [...groupBy(faults, ({ file }) => file)].map(async ([file, own]) => ({
      file,
      spans: spansOf(
        (await textOf(before, file)) ?? '',
        own.map(({ name }) => name),
      ),
    })),
  );
  return regions.filter(({ spans }) => spans.length);
}
