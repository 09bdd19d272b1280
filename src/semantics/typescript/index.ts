import { setImmediate as nextTurn } from 'node:timers/promises';
import { ts } from 'ts-morph';
import { groupBy, once, unique } from '../../base/collections';
import { causeOf } from '../../base/errors';
import type { Span } from '../../base/text-edit';
import type { Codebase } from '../../codebase/codebase';
import type { Checked, Definition, Region, Semantics } from '../semantics';
import { checkFile } from './check-file';
import { findFreeNames, globalsFor } from './free-names';
import { holdersOf } from './project/holders';
import { openModules } from './project/modules';
import { textIn } from './project/packages';
import { createProgram, definitionOf, type Program } from './project/program';
import { heirsIn, membersOf, typeSymbolAt } from './rules/classes';
import type { Suspicion } from './rules/context';
import { isReference, symbolNamed } from './rules/names';
import { walk } from './syntax';
import { confirmed } from './unseen';

/** For one call of `check`. The files that are left then are skipped. */
const TIME_LIMIT_MS = 10_000;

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
    const skipped: Checked['skipped'][number][] = [];
    /** The compiler recurses, so code that is nested deeply enough fails it. That costs one file. */
    function attempt(file: string, work: () => void): boolean {
      try {
        work();
        return true;
      } catch (error) {
        skipped.push({
          file,
          reason:
            error instanceof ts.OperationCanceledException
              ? `the check took more than ${timeLimitMs / 1000} seconds`
              : causeOf(error),
        });
        spansByFile.delete(file);
        return false;
      }
    }

    const wanted = new Map<string, string[]>();
    for (const [file, spans] of spansByFile) attempt(file, () => wanted.set(file, freeNamesIn(plain, file, spans)));
    const freeNames = await findFreeNames(codebase, plain, wanted, signal);
    const globals = globalsFor(plain, freeNames);

    const suspicions: Suspicion[] = [];
    const resolved: Checked['resolved'][number][] = [];
    let program = createProgram(files, modules, globals);
    for (const [file, spans] of spansByFile) {
      await nextTurn(undefined, { signal });
      const isDone = attempt(file, () => {
        const found = checkFile(program, freeNames, file, spans, deadline);
        suspicions.push(...found.suspicions);
        resolved.push(...found.resolved);
      });
      // A checker that was stopped halfway keeps half-made types.
      if (!isDone) program = createProgram(files, modules, globals);
    }
    return { problems: await confirmed(codebase, modules, suspicions, signal), resolved, skipped };
  }

  async function implementersOf(type: Definition): Promise<Definition[]> {
    const { files, plain } = await opened();
    const symbol = typeSymbolAt(plain, type);
    const family = new Set(symbol ? [symbol] : []);
    const implementers: Definition[] = [];
    let names = symbol ? [type.name] : [];
    while (names.length) {
      const holding = await holdersOf(codebase, names);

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
