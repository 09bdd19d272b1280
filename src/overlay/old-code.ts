import { type Language, languageOf } from '../base/languages';
import { readCode } from '../codebase/lexical';
import type { CodeEdit } from '../plan/edit';
import { declaredNames, type Option } from './choose-file';
import { findQuote, squash } from './quote';
import type { Workspace } from './workspace';

/** A shorter line may be there by chance, and be meant for a second place too. */
const LEAST_QUOTED = 40;
const FROM_FILE = /^\W*From\b[^:]*:\W*$/;

/**
 * The file whose present code a block only shows: it stands there word for word, or under "From `a.ts`:", the file has
 * all that it declares. Such a block changes nothing, and what other edits do to it is not its fault.
 */
export function quotedFile(
  { today }: Workspace,
  { code, old, kind }: CodeEdit,
  language: Language,
  options: readonly Option[],
): string | undefined {
  if (!code || old || kind === 'insert' || kind === 'create') return undefined;
  const shown = readCode(code.text, language);
  const wanted = squash(shown.uncommented());
  return options.find(({ path, place, item, reference }) => {
    const content = languageOf(path) === language ? today.read(path) : undefined;
    if (content?.status !== 'text') return false;
    if (place === 'lead' && reference.intent === 'use' && FROM_FILE.test(item.text)) {
      const [declared, file] = [declaredNames(shown), readCode(content.text, language)];
      return declared.length > 0 && declared.every((name) => file.declarationOf(name) !== undefined);
    }
    return (
      kind === 'patch' &&
      wanted.length >= LEAST_QUOTED &&
      mayStandIn(content.text, shown.uncommented()) &&
      findQuote(content.text, code.text, language)
    );
  })?.path;
}

/** A quick test, which spares most files the search. */
function mayStandIn(text: string, code: string): boolean {
  return (code.match(/\w+/g) ?? []).every((word) => text.includes(word));
}
