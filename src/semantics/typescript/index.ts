import { setImmediate as nextTurn } from 'node:timers/promises';
import { ts } from 'ts-morph';
import { groupBy, once, unique, uniqueBy } from '../../base/collections';
import { causeOf } from '../../base/errors';
import { overlaps, type Span } from '../../base/text-edit';
import type { Codebase } from '../../codebase/codebase';
import type { Checked, Definition, Region, Semantics } from '../semantics';
import { callProblems } from './calls';
import { classProblems, heirsIn, membersOf, typeSymbolAt } from './classes';
import type { Context, Suspicion } from './context';
import { findFreeNames, type FreeNames, globalsFor, holdersOf } from './free-names';
import { importProblems } from './imports';
import { memberProblems } from './members';
import { openModules } from './modules';
import { isReference, nameProblems, symbolNamed } from './names';
import { textIn } from './packages';
import { createProgram, definitionOf, type Program, targetOf } from './program';
import { isExcused, spanOf, walk } from './syntax';
import { typedValueProblems } from './values';
import { confirmed } from './unseen';

/** For one call of `check`. The files that are left then are skipped. */
const TIME_LIMIT_MS = 10_000;

/** Each asks the checker about one node. The compiler's own diagnostics stop at a literal's first fault, and take unknown types for known. */
const NAME_RULES = [nameProblems, importProblems, memberProblems];
const SHAPE_RULES = [callProblems, typedValueProblems, classProblems];

export function openSemantics(codebase: Codebase, timeLimitMs = TIME_LIMIT_MS): Semantics {
  const opened = once(async () => {
    const files = await codebase.files();
    const modules = openModules(files);
    return { files, modules, plain: createProgram(files, modules) };
  });

  async function check(regions: readonly Region[], signal?: AbortSignal): Promise<Checked> {
    const deadline = performance.now() + timeLimitMs;
    const { files, modules, plain } = await opened();
    const spansByFile = new Map(
      [...groupBy(regions, ({ file }) => file)].map(([file, own]) => [file, own.flatMap(({ spans }) => spans)]),
    );
    const wanted = new Map([...spansByFile].map(([file, spans]) => [file, freeNamesIn(plain, file, spans)]));
    const freeNames = await findFreeNames(codebase, plain, wanted, signal);
    const globals = globalsFor(plain, freeNames);

    const suspicions: Suspicion[] = [];
    const resolved: Checked['resolved'][number][] = [];
    const skipped: Checked['skipped'][number][] = [];
    let program: Program | undefined;
    for (const [file, spans] of spansByFile) {
      await nextTurn(undefined, { signal });
      program ??= createProgram(files, modules, globals);
      try {
        const found = checkFile(program, freeNames, file, spans, deadline);
        suspicions.push(...found.suspicions);
        resolved.push(...found.resolved);
      } catch (error) {
        const reason = error instanceof ts.OperationCanceledException ? 'time ran out' : causeOf(error);
        skipped.push({ file, reason });
        // A checker that was stopped halfway keeps half-made types.
        program = undefined;
      }
    }
    return { problems: await confirmed(codebase, modules, suspicions, signal), resolved, skipped };
  }

  async function implementersOf(type: Definition): Promise<Definition[]> {
    const { plain } = await opened();
    const symbol = typeSymbolAt(plain, type);
    const family = new Set(symbol ? [symbol] : []);
    const implementers: Definition[] = [];
    let names = symbol ? [type.name] : [];
    while (names.length) {
      const holding = await holdersOf(codebase, names);
      const { files } = await opened();
      const heirs = unique(names.flatMap(holding))
        .filter((path) => /\b(?:extends|implements)\b/.test(textIn(files, path) ?? ''))
        .flatMap((path) => plain.load(path) ?? [])
        .flatMap((file) => heirsIn(plain, file, family))
        .filter((heir) => !family.has(heir.symbol));
      for (const heir of heirs) family.add(heir.symbol);
      implementers.push(...heirs.flatMap(({ concrete }) => concrete ?? []));
      names = heirs.map((heir) => definitionOf(heir.symbol.declarations?.[0])?.name ?? heir.symbol.name);
    }
    return implementers;
  }

  return {
    check,
    implementersOf,
    async membersOf(type) {
      const { plain } = await opened();
      const symbol = typeSymbolAt(plain, type);
      return symbol && membersOf(plain, symbol);
    },
  };
}

function freeNamesIn(program: Program, path: string, spans: readonly Span[]): string[] {
  const names = new Set<string>();
  const file = program.load(path);
  if (!file) return [];
  walk(file, spans, (node) => {
    if (isReference(node) && !symbolNamed(program.checker, node)) names.add(node.text);
  });
  return [...names];
}

function checkFile(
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
