import type { FindingCode } from '../audit/catalogue';
import { type Context, openContext } from '../audit/context/context';
import { alarmsOf } from '../audit/decision';
import { openEdits } from '../audit/dry-run/dry-run';
import { openPast } from '../audit/history/past';
import type { Report } from '../audit/report';
import { unique, uniqueBy } from '../base/collections';
import { pathWithin } from '../base/paths';
import type { RunOptions } from '../base/run';
import { plural } from '../base/words';
import type { Codebase } from '../codebase/codebase';
import { applyEdits } from '../overlay/apply';
import { isScratch } from '../overlay/apply-code';
import { withTexts } from '../overlay/overlay-codebase';
import type { PlanInput } from '../plan/input';
import { type Item, plainText } from '../plan/item';
import { readPlan } from '../plan/read-plan';
import { redactorOf } from '../plan/redactor';
import { nameOfStep } from '../plan/step-names';
import { taskOf } from '../plan/steps';
import { placesOf } from '../verify/places';
import type { Verification } from '../verify/report';
import { importsAmong, possibleImporters } from './imports';
import type { MapFile, PlanMap } from './map';
import { plannedFiles } from './planned-files';
import { workByFile } from './work';

export const MOST_PLANNED_FILES = 150;
/** For each kind of file that the plan does not name: the broken, the unplanned, and other importers. */
export const MOST_OTHER_FILES = 20;
const MOST_IMPORTERS_READ = 100;
const TITLE_LENGTH = 100;

/** The findings whose evidence is the files that break. */
const BREAKS: ReadonlySet<string> = new Set<FindingCode>([
  'dropped-column-in-use',
  'removed-file-in-use',
  'removed-symbol-in-use',
  'signature-in-use',
  'new-member-lacking',
]);

/** What is known of the same text. With a verification, the map shows the work as well. */
export interface Results {
  readonly report: Report;
  readonly verification?: Verification;
}

export interface MapOptions extends RunOptions {
  /** From the audit of the same text and code. Without it, the plan is read and applied anew. */
  readonly audited?: Context;
}

/** Works out what a plan touches. It asks nothing and writes nothing. */
export async function mapPlan(
  input: PlanInput,
  codebase: Codebase,
  { report, verification }: Results,
  { signal, audited }: MapOptions = {},
): Promise<PlanMap> {
  const context = audited ?? (await contextOf(input, codebase, signal));
  const { plan, tree } = context;
  const overlay = audited
    ? (await audited.dryRun()).overlay
    : await applyEdits(openEdits(plan), codebase, context.resolve, signal);
  const added = new Set(
    (verification ? placesOf(verification) : []).flatMap(({ path, change }) =>
      change === 'added' || change === 'renamed' ? path : [],
    ),
  );
  const planned = plannedFiles(context, overlay, (path) => tree.hasFile(path) && !added.has(path));
  if (planned.length > MOST_PLANNED_FILES) {
    const note = `The plan touches ${planned.length} files, and a map is drawn for at most ${MOST_PLANNED_FILES}.`;
    return { files: [], imports: [], notes: [note], texts: new Map() };
  }

  const byPath = new Map(planned.map((file) => [file.path, file]));
  const notes: string[] = [];
  function someOf(paths: Iterable<string>, kind: string): string[] {
    const all = unique(paths).filter((path) => !byPath.has(path));
    if (all.length > MOST_OTHER_FILES)
      notes.push(`Not drawn: ${plural(all.length - MOST_OTHER_FILES, `more ${kind} file`)}.`);
    return all.slice(0, MOST_OTHER_FILES);
  }
  const work = verification && workByFile(verification);
  const broken = brokenFiles(report);
  const touched = [...byPath.keys(), ...someOf(verification?.unplanned.map(({ path }) => path) ?? [], 'unplanned')];
  const known = unique([...touched, ...someOf(broken.keys(), 'broken')]);

  const texts = new Map(
    [...overlay.files].flatMap(([path, content]) =>
      content && !isScratch(path) ? [[path, content.text] as const] : [],
    ),
  );
  // A deleted file stays, and a new one without code is empty, so that an import of either leads to it.
  const empty = touched.filter((path) => !tree.hasFile(path)).map((path) => [path, ''] as const);
  const written = [...texts].filter(([path]) => work?.get(path) !== 'built');
  const after = withTexts(codebase, new Map([...empty, ...written]));
  const others = (await possibleImporters(after, touched, signal)).filter((path) => !known.includes(path));
  if (others.length > MOST_IMPORTERS_READ)
    notes.push(`Not read: ${plural(others.length - MOST_IMPORTERS_READ, 'more file')} that may import a touched one.`);
  const staying = known.filter((path) => byPath.get(path)?.change !== 'delete');
  const { imports, unread } = await importsAmong(
    after,
    [...staying, ...others.slice(0, MOST_IMPORTERS_READ)],
    touched,
    signal,
  );
  if (unread) notes.push(`The imports of ${plural(unread, 'file')} could not be read.`);
  const importers = imports.map(({ from }) => from).filter((path) => !known.includes(path));
  const paths = [...known, ...someOf(importers, 'importing')];

  const redactor = redactorOf(plan);
  const stepsOf = (items: readonly Item[]): MapFile['steps'] => {
    // An overview of files only repeats the tasks.
    const inTasks = items.filter((item) => taskOf(plan, item));
    return uniqueBy(inTasks.length ? inTasks : items, (item) => taskOf(plan, item)).map((item) => {
      const task = taskOf(plan, item);
      const title = redactor.line(task?.title ?? plainText(item), TITLE_LENGTH);
      return { line: item.line, name: redactor.line(task ? nameOfStep(task) : ''), title };
    });
  };
  return {
    files: paths.map((path) => ({
      path: redactor.text(path),
      change: byPath.get(path)?.change ?? 'none',
      steps: stepsOf(byPath.get(path)?.items ?? []),
      broken: broken.get(path),
      work: touched.includes(path) ? work?.get(path) : undefined,
    })),
    imports: imports
      .filter(({ from }) => paths.includes(from))
      .map(({ from, to }) => ({ from: redactor.text(from), to: redactor.text(to) })),
    notes,
    texts,
  };
}

async function contextOf(input: PlanInput, codebase: Codebase, signal: AbortSignal | undefined): Promise<Context> {
  const plan = readPlan(input.text, input.path);
  const planPath = input.path && pathWithin(codebase.root, input.path);
  return openContext({
    plan,
    planPath,
    codebase,
    tree: await codebase.tree(),
    past: openPast(codebase, input),
    signal,
  });
}

function brokenFiles(report: Report): Map<string, MapFile['broken']> {
  return new Map(
    alarmsOf(report)
      .filter(({ code }) => BREAKS.has(code))
      .flatMap(({ evidence, message }) =>
        evidence.flatMap((place) =>
          place.kind === 'code' ? [[place.file, { message, line: place.line }] as const] : [],
        ),
      ),
  );
}
