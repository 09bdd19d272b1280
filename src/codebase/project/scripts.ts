import { type Codebase, textOf } from '../codebase';
import { lineAt } from '../lexical';
import { readManifest } from '../manifests';
import { type Defined, filesNamed } from './files';

export type Runner = 'package' | 'make' | 'just' | 'composer';

/** A package.json, composer.json, makefile or justfile. */
export interface ScriptFile {
  readonly file: string;
  /** A package's name. */
  readonly name?: string;
  readonly scripts: readonly Defined[];
  /** It takes in the scripts of other files. */
  readonly includes?: boolean;
  /** It answers to names that no file shows. */
  readonly isOpen?: boolean;
}

export async function scriptFiles(codebase: Codebase, runner: Runner): Promise<ScriptFile[]> {
  const tree = await codebase.tree();
  const files = {
    package: () => filesNamed(tree, 'package.json'),
    composer: () => filesNamed(tree, 'composer.json'),
    make: () => tree.files.filter((file) => /(?:^|\/)(?:GNU)?makefile(?:\.\w+)?$|\.mk$/i.test(file)),
    just: () => tree.files.filter((file) => /(?:^|\/)\.?justfile$|\.just$/i.test(file)),
  }[runner]();
  return Promise.all(
    files.map(async (file) => {
      const text = (await textOf(codebase, file)) ?? '';
      if (runner === 'make') return readMakefile(file, text);
      if (runner === 'just') return readJustfile(file, text);
      const manifest = await readManifest(codebase, file);
      const scripts = Object.keys(manifest?.scripts ?? {}).map((name) => ({
        name,
        file,
        line: lineAt(text, text.indexOf(JSON.stringify(name), text.indexOf('"scripts"'))),
      }));
      return { file, name: manifest?.name, scripts, isOpen: !manifest && text.includes('"scripts"') };
    }),
  );
}

function readMakefile(file: string, text: string): ScriptFile {
  const scripts = [...text.matchAll(/^([^\s:=#][^:=#\n]*)::?(?!=)/gm)].flatMap((rule) =>
    (rule[1] ?? '')
      .trim()
      .split(/\s+/)
      .map((name) => ({ name, file, line: lineAt(text, rule.index) })),
  );
  const isOpen = scripts.some(({ name }) => name === '%' || name === '.DEFAULT');
  return { file, scripts, isOpen, includes: /^[-s]?include /m.test(text) };
}

function readJustfile(file: string, text: string): ScriptFile {
  const recipes = text.matchAll(/^(?:alias +|mod\?? +)([\w-]+)|^@?([\w-]+)(?: [^\n]*?)?:(?!=)/gm);
  const scripts = [...recipes].map((match) => ({
    name: match[1] ?? match[2] ?? '',
    file,
    line: lineAt(text, match.index),
  }));
  return { file, scripts, includes: /^import\b|^set fallback/m.test(text), isOpen: /^mod\b/m.test(text) };
}
