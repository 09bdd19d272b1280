import { nameOf } from '../file-tree';

export type TestTool = 'go' | 'cargo' | 'maven' | 'gradle' | 'pytest' | 'node' | 'php' | 'ruby';

interface Convention {
  /** The files that may hold tests. */
  readonly files: RegExp;
  /** Declarations of tests and their groups. The last group that matches is the name. */
  readonly names: RegExp;
  /** A filter may also select a test by its file's name. */
  readonly byFileName?: boolean;
}

const TITLE = String.raw`\b(?:describe|context|suite|it|test|specify|scenario|arch)(?:\.\w+)*[( ]\s*(["'\x60])((?:\\.|(?!\1).){1,300})\1`;
const JVM: Convention = {
  files: /(?:^|\/)src\/\w*(?:[tT]est|it)\w*\/.*\.(?:java|kt|groovy|scala)$|(?:Tests?|IT|Spec)\.(?:java|kt|groovy)$/,
  names: /\b(?:class|void|fun) +(\w+)/g,
  byFileName: true,
};
const CONVENTIONS: Readonly<Record<TestTool, Convention>> = {
  go: { files: /_test\.go$/, names: /\bfunc +((?:Test|Benchmark|Example|Fuzz)\w*)/g },
  cargo: { files: /\.rs$/, names: /#\[[\w:]*test\b[^]{0,300}?\bfn +(\w+)|\bmod +(\w+)/g },
  maven: JVM,
  gradle: JVM,
  pytest: {
    files: /(?:^|\/)(?:test[^/]*|[^/]*_tests?)\.py$/,
    names: /\bdef +(test\w*)|\bclass +(\w*Test\w*)/g,
    byFileName: true,
  },
  node: {
    files: /(?:[._-](?:test|spec|e2e|cy)\b[^/]*|(?:^|\/)(?:__tests__|tests?|e2e|spec)\/.*)\.[cm]?[jt]sx?$/,
    names: new RegExp(TITLE, 'g'),
  },
  php: {
    files: /Test\.php$|(?:^|\/)tests\/.*\.php$/i,
    names: new RegExp(String.raw`${TITLE}|\bfunction +(test\w*|it_\w+)`, 'g'),
    byFileName: true,
  },
  ruby: { files: /_(?:spec|test)\.rb$/, names: new RegExp(String.raw`${TITLE}|\bdef +(test_\w+)`, 'g') },
};

export function mayHoldTests(tool: TestTool, path: string): boolean {
  return CONVENTIONS[tool].files.test(path);
}

/** Whether a file is one of tests or their helpers, in any language. */
export function isTestCode(path: string): boolean {
  return /(?:^|[/._-])(?:tests?|testing|specs?|e2e|__tests__|__mocks__|mocks?|fixtures|factories|conftest|benches|stories)[/._-]|(?:Tests?|Spec)\.\w+$/.test(
    path,
  );
}

/** The names that a filter can select in this code, with their offsets. */
export function testNamesIn(tool: TestTool, text: string, path?: string): { name: string; at: number }[] {
  const { names, byFileName } = CONVENTIONS[tool];
  const declared = [...text.matchAll(names)].map((match) => ({
    name: (match.findLast(Boolean) ?? '').replace(/\\(.)/g, '$1'),
    at: match.index,
  }));
  return path && byFileName ? [...declared, { name: nameOf(path).replace(/\.\w+$/, ''), at: 0 }] : declared;
}

/** Whether a filter, in which `*` stands for any text, selects a name. */
export function fits(tool: TestTool, pattern: string, name: string): boolean {
  const [own, other] =
    tool === 'go' || tool === 'cargo' ? [pattern, name] : [pattern.toLowerCase(), name.toLowerCase()];
  const parts = own.split('*');
  let at = 0;
  for (const part of parts) {
    at = other.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return other.startsWith(parts[0] ?? '') && other.endsWith(parts.at(-1) ?? '');
}
