import { setImmediate as nextTurn } from 'node:timers/promises';
import { groupBy, uniqueBy } from '../../base/collections';
import { encloses, overlaps, type Span } from '../../base/text-edit';
import type { Checked, Problem, Region } from '../semantics';
import type { SourceFile, Use } from './forms';
import { definitionFor, problemsOf } from './problems';
import type { Project } from './project';

/** One check stops after this long, and reports the files that it has not finished. */
const TIME_LIMIT_MS = 20_000;
/** It lets other work run this often. */
const TURN_MS = 30;

interface Task {
  readonly file: string;
  readonly use: Use;
}

export async function checkRegions(
  project: Project,
  regions: readonly Region[],
  signal?: AbortSignal,
): Promise<Checked> {
  const { resolver } = project;
  const problems: Problem[] = [];
  const resolved: Checked['resolved'][number][] = [];
  const skipped = new Map<string, string>();
  const deadline = performance.now() + TIME_LIMIT_MS;
  let turnEnds = 0;

  async function hasTime(file: string): Promise<boolean> {
    if (performance.now() < turnEnds) return true;
    await nextTurn(undefined, { signal });
    const isInTime = performance.now() < deadline;
    if (isInTime) turnEnds = performance.now() + TURN_MS;
    else skipped.set(file, `the check took more than ${TIME_LIMIT_MS / 1000} seconds`);
    return isInTime;
  }

  /** Code that nests deeper than the stack allows is not checked. */
  function shallow<Answer>(file: string, question: () => Answer): Answer | undefined {
    try {
      return question();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      skipped.set(file, 'its code is nested too deeply');
      return undefined;
    }
  }

  /** False where it must wait for a search. */
  function run({ file, use }: Task): boolean {
    const answer = project.attempt(() => ({
      faults: problemsOf(resolver, use),
      definition: definitionFor(resolver, use),
    }));
    if (!answer) return false;
    problems.push(...answer.faults.map((fault) => ({ ...fault, file })));
    if (answer.definition) resolved.push({ file, start: use.start, end: use.end, definition: answer.definition });
    return true;
  }

  let waiting: Task[] = [];
  const files = [...groupBy(regions, ({ file }) => file)].map(([file, parts]) => ({
    file,
    spans: parts.flatMap(({ spans }) => spans),
  }));
  // Before any of them is read as another's import, without its bodies.
  for (const { file, spans } of files) if (await hasTime(file)) shallow(file, () => resolver.file(file, spans));
  for (const { file, spans } of files) {
    if (!(await hasTime(file)) || skipped.has(file)) continue;
    const source = resolver.file(file);
    const uses = source && shallow(file, () => usesIn(source, spans));
    if (!source) skipped.set(file, 'it could not be read');
    else if (source.errors.some((error) => spans.some((span) => encloses(error, span))))
      skipped.set(file, 'it could not be parsed');
    for (const use of uses ?? [])
      if ((await hasTime(file)) && shallow(file, () => run({ file, use })) === false) waiting.push({ file, use });
  }
  while (waiting.length) {
    await project.search(signal);
    const tasks = waiting;
    waiting = [];
    for (const task of tasks)
      if ((await hasTime(task.file)) && shallow(task.file, () => run(task)) === false) waiting.push(task);
  }
  return {
    problems: inOrder(problems, ({ kind, name }) => `${kind} ${name}`),
    resolved: inOrder(resolved, () => ''),
    skipped: [...skipped].map(([file, reason]) => ({ file, reason })),
  };
}

/** Reads the parts of a file that the spans touch, and no other. */
function usesIn(file: SourceFile, spans: readonly Span[]): Use[] {
  const isWanted = (part: Span): boolean => spans.some((span) => overlaps(span, part));
  for (const part of file.deferred) if (isWanted(part)) part.read();
  return file.uses.filter((use) => isWanted((use.kind === 'conformance' && use.whole) || use));
}

function inOrder<Place extends Span & { file: string }>(places: Place[], keyOf: (place: Place) => string): Place[] {
  return uniqueBy(places, (place) => `${place.file} ${place.start} ${keyOf(place)}`).sort(
    (a, b) => a.file.localeCompare(b.file) || a.start - b.start,
  );
}
