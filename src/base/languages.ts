export type Language = 'typescript' | 'python' | 'go' | 'rust' | 'java' | 'c-sharp' | 'cpp' | 'ruby' | 'php';

/** File extensions and fence tags. JavaScript and the scripts of components are read as TypeScript, and C as C++. */
const NAMES: Readonly<Record<Language, string>> = {
  typescript: 'ts tsx mts cts js jsx mjs cjs typescript javascript vue svelte astro',
  python: 'py pyi python python3',
  go: 'go golang',
  rust: 'rs rust',
  java: 'java',
  'c-sharp': 'cs csharp c#',
  cpp: 'c h cc cpp cxx hh hpp hxx c++',
  ruby: 'rb rake ruby',
  php: 'php',
};
const BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([language, names]) => names.split(' ').map((name) => [name, language as Language])),
);

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function languageNamed(tag: string): Language | undefined {
  return BY_NAME.get(tag.toLowerCase());
}

export function languageOf(path: string): Language | undefined {
  return languageNamed(extensionOf(path));
}

/** Writing about code, where a name proves nothing. */
export function isProse(path: string): boolean {
  return /\.(?:md|mdx|mdc|markdown|rst|adoc|txt)$/i.test(path);
}
