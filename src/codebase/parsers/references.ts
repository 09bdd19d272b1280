import { ts } from 'ts-morph';
import { cached } from '../../base/collections';
import { type Codebase, codeOf } from '../codebase';
import type { Code } from '../lexical';
import { importsOf, resolveScript } from '../modules';
import { parseTypeScript } from './typescript';

interface Member {
  readonly name: string;
  readonly owner: string;
  readonly file: string;
}

const OPTIONS: ts.CompilerOptions = {
  noLib: true,
  allowJs: true,
  types: [],
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  noEmit: true,
};
const MOST_FILES = 80;
const parsed = new WeakMap<Code, ts.SourceFile>();

/**
 * Of the files that hold a member's name, those in which the type checker shows no use to be that member's. It sees the
 * files and what they import directly, so a use that it cannot type counts where the file names the member's type.
 */
export async function foreignUsers(
  codebase: Codebase,
  member: Member,
  users: readonly { readonly file: string; readonly offsets: readonly number[] }[],
): Promise<Set<string>> {
  const checked = users.slice(0, MOST_FILES);
  const program = await programOf(codebase, [member.file, ...checked.map(({ file }) => file)]);
  const checker = program.getTypeChecker();

  function isOurs(source: ts.SourceFile, offset: number): boolean {
    const node = nodeAt(source, offset);
    const symbol = ts.isObjectLiteralExpression(node.parent.parent)
      ? checker.getContextualType(node.parent.parent)?.getNonNullableType().getProperty(member.name)
      : checker.getSymbolAtLocation(node);
    return (
      symbol?.declarations?.some((declaration) => declaration.getSourceFile().fileName === `/${member.file}`) ??
      source.text.includes(member.owner)
    );
  }

  return new Set(
    checked
      .filter(({ file, offsets }) => {
        const source = program.getSourceFile(`/${file}`);
        return source && !offsets.some((offset) => isOurs(source, offset));
      })
      .map(({ file }) => file),
  );
}

function nodeAt(node: ts.Node, offset: number): ts.Node {
  const child = ts.forEachChild(node, (inner) => (inner.pos <= offset && offset < inner.end ? inner : undefined));
  return child ? nodeAt(child, offset) : node;
}

async function programOf(codebase: Codebase, roots: readonly string[]): Promise<ts.Program> {
  const texts = new Map<string, Code>();
  const resolutions = new Map<string, string>();
  for (const file of roots) {
    const code = await codeOf(codebase, file);
    if (!code) continue;
    texts.set(`/${file}`, code);
    for (const { specifier } of importsOf(code)) {
      const imported = await resolveScript(codebase, file, specifier);
      const other = imported === undefined ? undefined : await codeOf(codebase, imported);
      if (!other) continue;
      resolutions.set(`/${file} ${specifier}`, `/${imported}`);
      texts.set(`/${imported}`, other);
    }
  }
  return ts.createProgram(
    roots.map((file) => `/${file}`),
    OPTIONS,
    {
      fileExists: (path) => texts.has(path),
      readFile: (path) => texts.get(path)?.text,
      getSourceFile(path) {
        const code = texts.get(path);
        return code && cached(parsed, code, () => parseTypeScript(path, code.text));
      },
      resolveModuleNameLiterals: (literals, from) =>
        literals.map(({ text }) => {
          const resolvedFileName = resolutions.get(`${from} ${text}`);
          return {
            resolvedModule: resolvedFileName
              ? { resolvedFileName, extension: /\.\w+$/.exec(resolvedFileName)?.[0] ?? '' }
              : undefined,
          };
        }),
      getDefaultLibFileName: () => '',
      getCurrentDirectory: () => '/',
      getCanonicalFileName: (path) => path,
      getNewLine: () => '\n',
      useCaseSensitiveFileNames: () => true,
      writeFile: () => undefined,
    },
  );
}
