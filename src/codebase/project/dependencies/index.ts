import { type Language, languageOf } from '../../../base/languages';
import { escapeRegExp } from '../../../base/words';
import { type Codebase, textOf } from '../../codebase';
import { isCopy } from '../../derived';
import { cargo } from './cargo';
import type { Ecosystem } from './ecosystem';
import { bundler, composer, go, jvm } from './lists';
import { npm } from './npm';
import { python } from './python';

export const ECOSYSTEMS: Readonly<Partial<Record<Language, Ecosystem>>> = {
  typescript: npm,
  python,
  rust: cargo,
  go,
  java: jvm,
  php: composer,
  ruby: bundler,
};

/** The first of the files that `counts` admits to import the package. What the code imports already is there somehow. */
export async function importerOf(
  codebase: Codebase,
  language: Language,
  name: string,
  counts: (file: string) => boolean,
): Promise<string | undefined> {
  const hits = [...(await codebase.search(name.match(/\w+/g) ?? [])).values()];
  const [fewest = []] = hits.sort((a, b) => a.length - b.length);
  const pattern = new RegExp(`${ECOSYSTEMS[language]?.importPrefix}${escapeRegExp(name)}(?![\\w-])`, 'm');
  for (const file of fewest.filter(
    (one) => (languageOf(one) ?? (/\.(?:vue|svelte|astro)$/.test(one) && 'typescript')) === language,
  )) {
    if (!isCopy(file) && counts(file) && pattern.test((await textOf(codebase, file)) ?? '')) return file;
  }
  return undefined;
}
