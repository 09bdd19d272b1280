import type { Language } from '../base/languages';
import type { CodeEdit, SymbolEdit } from '../plan/edit';
import type { Outline, Outliner } from '../semantics/outline';
import type { MappedText } from './mapped-text';

/** How a part of the plan's code came to stand in a file. */
export interface Placement {
  readonly edit: CodeEdit | SymbolEdit;
  /**
   * `exact`: all that is around it is known. `hosted`: it stands somewhere in the function that its step names.
   * `loose`: its place is a guess, so a local that is unknown there may well exist.
   */
  readonly scope: 'exact' | 'hosted' | 'loose';
  /** False where the plan leaves the file in doubt, or names none. */
  readonly isFileSure: boolean;
}

/** Today's text of the file, or the plan. */
export type Origin = 'file' | Placement;

export type FileText = MappedText<Origin>;

/** A file while the plan's edits are applied to it. */
export interface WorkFile {
  readonly path: string;
  readonly language: Language;
  content: FileText;
  outline(): Outline;
  /** Takes the first version that has no more syntax errors than the file has now. */
  tryEach(versions: Iterable<FileText>): boolean;
}

export function workFile(path: string, language: Language, content: FileText, outliner: Outliner): WorkFile {
  let known: { text: string; outline: Outline } | undefined;
  const file: WorkFile = {
    path,
    language,
    content,
    outline() {
      if (known?.text !== file.content.text)
        known = { text: file.content.text, outline: outliner(path, file.content.text) };
      return known.outline;
    },
    tryEach(versions) {
      const errors = file.outline().errors.length;
      for (const version of versions) {
        const outline = outliner(path, version.text);
        if (outline.errors.length > errors) continue;
        [file.content, known] = [version, { text: version.text, outline }];
        return true;
      }
      return false;
    },
  };
  return file;
}
