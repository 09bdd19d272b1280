import { ts } from 'ts-morph';
import { uniqueBy } from '../../base/collections';
import { overlaps, type Span } from '../../base/text-edit';
import type { Checked } from '../semantics';
import type { FreeNames } from './name-source';
import { definitionOf, type Program, targetOf } from './project/program';
import { callProblems } from './rules/calls';
import { classProblems } from './rules/classes';
import type { Context, Suspicion } from './rules/context';
import { importProblems } from './rules/imports';
import { memberProblems } from './rules/members';
import { nameProblems } from './rules/names';
import { refusals } from './rules/refusals';
import { typedValueProblems } from './rules/typed-values';
import { isExcused, spanOf, walk } from './syntax';

// Each rule asks the checker about one node. The compiler's own diagnostics would not do: they stop at a literal's first
// fault, and take a type with an absent base for one that is known in full.
const NAME_RULES = [nameProblems, importProblems, memberProblems];
const SHAPE_RULES = [callProblems, typedValueProblems, classProblems, refusals];

/** Throws `ts.OperationCanceledException` at the deadline. */
export function checkFile(
  program: Program,
  freeNames: FreeNames,
  path: string,
  spans: readonly Span[],
  deadline: number,
): { suspicions: Suspicion[]; resolved: Checked['resolved'] } {
  const file = program.load(path);
  if (!file) throw new Error('it cannot be read');
  const isAsked = (span: Span): boolean => spans.some((one) => overlaps(one, span));
  const suspicions: Suspicion[] = [];
  const resolved: Checked['resolved'][number][] = [];
  const context: Context = {
    ...program,
    freeNames,
    resolved(name, symbol) {
      const definition = definitionOf(targetOf(program.checker, symbol).declarations?.[0]);
      if (definition && isAsked(spanOf(name))) resolved.push({ ...spanOf(name), file: path, definition });
    },
  };
  const token: ts.CancellationToken = {
    isCancellationRequested: () => performance.now() >= deadline,
    throwIfCancellationRequested() {
      if (token.isCancellationRequested()) throw new ts.OperationCanceledException();
    },
  };
  program.checker.runWithCancellationToken(token, () =>
    walk(file, spans, (node) => {
      token.throwIfCancellationRequested();
      for (const rule of NAME_RULES) suspicions.push(...rule(context, node).filter(isAsked));
      for (const rule of SHAPE_RULES) suspicions.push(...rule(context, node));
    }),
  );
  return {
    suspicions: uniqueBy(
      suspicions.filter(({ start }) => !isExcused(file, start)),
      ({ kind, start, detail, names }) => `${kind} ${start} ${detail} ${names?.join()}`,
    ).sort((a, b) => a.start - b.start),
    resolved: uniqueBy(resolved, ({ start, definition }) => `${start} ${definition.file} ${definition.at}`),
  };
}
