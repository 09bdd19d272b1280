import { posix } from 'node:path';
import { cached } from '../base/collections';
import { type Codebase, codeOf } from './codebase';
import { folderOf } from './file-tree';
import type { Code } from './lexical';
import { pathAliases } from './manifests';

/** One import of a module. Offsets are into the code that holds it. */
export interface Import {
  readonly specifier: string;
  readonly at: number;
  /** The names that it takes, as the module exports them. */
  readonly names: readonly { readonly name: string; readonly at: number }[];
  /** The whole statement. */
  readonly start: number;
  readonly end: number;
}

const STATEMENTS: Partial<Record<NonNullable<Code['language']>, RegExp>> = {
  typescript:
    /\b(?:(?:import|export)\s(?<names>[\w\s,*${}]{0,2000}?)\bfrom\s*|(?:import|require|mock|doMock)\s*\(\s*|import\s+)['"](?<module>[^'"\n]+)['"]/dg,
  python: /^[ \t]*(?:from (?<module>[\w.]+) import (?<names>\([^)]*\)|.*)|import (?<whole>[\w.]+).*)/dgm,
  go: /^(?:import )?[ \t]*(?:[\w.]+ )?"(?<module>[\w./-]+)"$/dgm,
  rust: /^[ \t]*(?:pub(?:\(\w+\))? )?(?:use (?<module>[\w:]+)::(?<names>\{[^;]*\}|\w+[^;\n]*|\*)|mod (?<whole>\w+));/dgm,
  java: /^[ \t]*import (?:static )?(?<module>[\w.]+)\.(?<names>\w+|\*);/dgm,
  'c-sharp': /^[ \t]*using (?:static )?(?<module>[\w.]+);/dgm,
  cpp: /^[ \t]*#include "(?<module>[^"\n]+)"/dgm,
  ruby: /\brequire(?:_relative)? ['"](?<module>[^'"\n]+)['"]/dg,
  php: /^[ \t]*use (?<module>[\w\\]+)\\(?<names>\w+)[^;\n]*;/dgm,
};
const SCRIPT_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.d.ts', '.json'];
const imports = new WeakMap<Code, readonly Import[]>();

export function importsOf(code: Code): readonly Import[] {
  const pattern = code.language && STATEMENTS[code.language];
  if (!pattern) return [];
  return cached(imports, code, () =>
    [...code.uncommented().matchAll(pattern)]
      .filter((match) => isStatement(code, match))
      .map((match): Import => {
        const { module, whole, names = '' } = match.groups ?? {};
        const spans = match.indices?.groups ?? {};
        const listed =
          code.language === 'typescript' ? names.replace(/^[^{]*/, (head) => ' '.repeat(head.length)) : names;
        return {
          specifier: module ?? whole ?? '',
          at: (spans.module ?? spans.whole)?.[0] ?? match.index,
          names: [...listed.matchAll(/(?<!\bas )\b(?!(?:type|as|self)\b)\w+\b(?!::)/g)].map((name) => ({
            name: name[0],
            at: (spans.names?.[0] ?? 0) + name.index,
          })),
          start: match.index,
          end: match.index + match[0].length,
        };
      }),
  );
}

/** False for what only looks like an import inside a string. */
function isStatement(code: Code, match: RegExpExecArray): boolean {
  return (
    code
      .bare()
      .slice(match.index, match.index + match[0].length)
      .trim() !== ''
  );
}

/** The paths that a TypeScript or JavaScript import may mean. None where it names a dependency. */
export async function scriptCandidates(codebase: Codebase, importer: string, specifier: string): Promise<string[]> {
  const bases = specifier.startsWith('.')
    ? [posix.join(folderOf(importer), specifier)]
    : await pathAliases(codebase, importer, specifier);
  return bases.flatMap((written) => {
    const base = written.replace(/\/$|\?.*/, '');
    const stem = base.replace(/\.[cm]?[jt]sx?$/, '');
    return [base, ...SCRIPT_ENDINGS.flatMap((ending) => [stem + ending, posix.join(base, `index${ending}`)])];
  });
}

export async function resolveScript(
  codebase: Codebase,
  importer: string,
  specifier: string,
): Promise<string | undefined> {
  const tree = await codebase.tree();
  return (await scriptCandidates(codebase, importer, specifier)).find((path) => tree.hasFile(path));
}

/** Whether a module exports a name, through `export *` too. Undefined where that cannot be told. */
export async function exportsName(
  codebase: Codebase,
  file: string,
  name: string,
  seen = new Set<string>(),
): Promise<boolean | undefined> {
  const code = await codeOf(codebase, file);
  if (code?.language !== 'typescript') return undefined;
  if (code.offsetsOf(name).some((at) => /\bexport (?:[a-z*]+ )+$/.test(code.text.slice(Math.max(0, at - 40), at))))
    return true;
  const exports = (await codebase.outline(file))?.exports;
  if (!exports || exports.names.includes(name)) return exports && true;
  let answer: false | undefined = false;
  seen.add(file);
  for (const star of exports.stars) {
    const inner = await resolveScript(codebase, file, star);
    const found =
      inner === undefined ? undefined : !seen.has(inner) && (await exportsName(codebase, inner, name, seen));
    if (found) return true;
    if (found === undefined) answer = undefined;
  }
  return answer;
}
