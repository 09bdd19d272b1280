import { cached } from '../../base/collections';
import { isProse, languageOf } from '../../base/languages';
import { type Codebase, codeOf } from '../../codebase/codebase';
import { isCopy, isGenerated } from '../../codebase/derived';
import { type Code, isOnlyKey, lineAt } from '../../codebase/lexical';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations, type Outline } from '../../semantics/outline';

/** Where a name is declared. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** The offset of the name. */
  readonly at: number;
}

const outlines = new WeakMap<Code, Promise<Outline | undefined>>();

/** A file that people write. A vendored, built or generated one is no evidence, and nothing to suggest. */
export async function ownCode(codebase: Codebase, file: string): Promise<Code | undefined> {
  const code = isProse(file) || isCopy(file) ? undefined : await codeOf(codebase, file);
  return code && !isGenerated(file, code.text) ? code : undefined;
}

export function placeAt(file: string, { text }: Pick<Code, 'text'>, at: number): Place {
  return { file, at, line: lineAt(text, at) };
}

/** By the text alone, or the editor's symbol providers. For a function or type, a key of that name will not do. */
export async function declarationIn(
  codebase: Codebase,
  file: string,
  name: string,
  isCode = false,
): Promise<Place | undefined> {
  const code = await ownCode(codebase, file);
  if (!code?.text.includes(name)) return undefined;
  const plain = code.declarationOf(name);
  if (plain !== undefined) return isCode && isOnlyKey(code, plain) ? undefined : placeAt(file, code, plain);
  const provided = code.language ? undefined : (await codebase.symbols(file)).find((one) => one.name === name);
  const at = provided && code.offsetsOf(name).find((offset) => lineAt(code.text, offset) >= provided.line);
  return at === undefined ? undefined : placeAt(file, code, at);
}

/** This loads a parser, so ask only before an alarm or in doubt. */
export async function outlineOf(codebase: Codebase, file: string): Promise<Outline | undefined> {
  const [language, code] = [languageOf(file), await ownCode(codebase, file)];
  return language && code && cached(outlines, code, async () => (await loadOutliner(language))?.(file, code.text));
}

export async function parsedDeclarationIn(codebase: Codebase, file: string, name: string): Promise<Place | undefined> {
  const [outline, code] = await Promise.all([outlineOf(codebase, file), codeOf(codebase, file)]);
  const declaration = allDeclarations(outline?.declarations ?? []).find((one) => one.name === name);
  return code && declaration && placeAt(file, code, declaration.nameAt);
}
