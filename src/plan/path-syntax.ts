import { expand } from 'brace-expansion';
import { extensionOf, languageOf } from '../base/languages';

const EXTENSIONS = new Set(
  (
    'md mdx mdc rst adoc txt json jsonc jsonl json5 yaml yml toml ini cfg conf xml html htm css scss sass less svg png jpg jpeg gif ico pdf ' +
    'sh bash zsh fish ps1 bat cmd sql prisma graphql gql proto vue svelte astro kt kts swift scala dart lua ex exs erl hs ml clj zig nim jl pl ' +
    'gradle properties csproj sln mod sum lock mk cmake tf tfvars csv tsv ftl vm jsp tld erb haml hbs ejs j2 tmpl tpl snap ipynb'
  ).split(' '),
);
const BARE_NAMES =
  /^(?:Makefile|Dockerfile|Gemfile|Rakefile|Procfile|Justfile|LICENSE|CODEOWNERS|\.[a-z]+ignore|\.[a-z]+rc|\.env(?:\.\w+)?|\.gitattributes|\.editorconfig)$/;
/** `config.toml.example` is the model of a `config.toml`. */
const MODEL_OF_FILE = /(?<=\w\.\w+)\.(?:example|sample|template|dist)$/;
const PATH_CHARACTERS = /^(?:[A-Za-z]:\/)?[\p{L}\p{M}\p{N}_@~$.*?{}[\]<>()+%#,…/ -]+$/u;
const PLACEHOLDER =
  /[<>…]|\$\{|\{[^,}]*\}|(?:^|\/)\.{3}|\.{3}\/|#{2}|^\$|\bpath\/to\/|\b(?:N{2,}|X{2,}|x{3,}|YYYY|test_[xy])\b/;

/** A longer list in braces stays a pattern. */
const MOST_IN_BRACES = 24;

/** Forward slashes, composed accents, and none of markdown's escapes. */
export function normalizePath(written: string): string {
  const unescaped = /\\[^_*[\]()]/.test(written) ? written : written.replace(/\\(?=[_*[\]()])/g, '');
  return unescaped
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/{2,}/g, '/')
    .replace(/^(?:\.\/)+(?=.)/, '')
    .normalize();
}

/** Whether the last part of a path reads as the name of a file. */
export function namesFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (BARE_NAMES.test(name)) return true;
  if (MODEL_OF_FILE.test(name)) return namesFile(path.replace(MODEL_OF_FILE, ''));
  // A lone suffix such as `.test.ts`, and products such as Node.js, name no file.
  if (name === path && /^(?:\.(?:\w+|(?:test|spec|d)\.\w+)|[A-Z][a-z0-9]+\.js|\w+\.[ch])$/.test(name))
    return /^[a-z_]{3,}\.[ch]$/.test(name);
  return EXTENSIONS.has(extensionOf(name)) || languageOf(name) !== undefined || /\.\{[\w,]+\}$/.test(name);
}

export function looksLikePath(path: string): boolean {
  if (
    path.length > 400 ||
    !PATH_CHARACTERS.test(path) ||
    !/[\p{L}*]/u.test(path) ||
    /^www\.|^[\w-]+\.(?:com|org|io|dev|net)\//.test(path)
  )
    return false;
  if (path.includes(' '))
    return (
      /^(?:[^ /]+|\p{Lu}[\p{L}\d]*(?: \p{Lu}[\p{L}\d]*){1,3})\/\S/u.test(path) &&
      !/ [-/]|\/ |\.\w+ |,/.test(path) &&
      namesFile(path)
    );
  if (/\((?![\w.-]+\)\/)/.test(path) || /,(?![^{]*\})/.test(path)) return false;
  return namesFile(path) || path.includes('/');
}

export function isPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path);
}

/** The files that `src/{a,b}.ts` or `a.go/b.go` lists, or else the path itself. */
export function filesListed(path: string): string[] {
  const parts = path.split('/');
  if (languageOf(path) && parts.every((part) => extensionOf(part) === extensionOf(path))) return parts;
  if (!/\{[^{}]*,[^{}]*\}/.test(path) || /[*?]/.test(path) || isPlaceholder(path)) return [path];
  const files = expand(path, { max: MOST_IN_BRACES + 1 });
  return files.length <= MOST_IN_BRACES && files.every(namesFile) ? files : [path];
}

export function isGlob(path: string): boolean {
  return /[*?]|\{.*,.*\}/.test(path);
}
