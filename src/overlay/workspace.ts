import { cached } from '../base/collections';
import { type Language, languageOf } from '../base/languages';
import type { Codebase, Files } from '../codebase/codebase';
import type { Edit } from '../plan/edit';
import type { Item } from '../plan/item';
import { loadOutliner } from '../semantics/index';
import type { Outliner } from '../semantics/outline';
import { mapped } from './mapped-text';
import type { Version } from './overlay';
import { type FileText, type WorkFile, workFile } from './work-file';

/** The files that a path may mean where an item says it: those that are there, or else the one that would be created. */
export type Resolve = (path: string, item: Item) => readonly string[];

/** The files of a codebase while a plan's edits are applied to them. */
export interface Workspace {
  readonly codebase: Codebase;
  readonly today: Files;
  readonly resolve: Resolve;
  /** Those that have changed so far. */
  readonly files: Map<string, FileText | undefined>;
  readonly versions: Map<string, Version[]>;
  /** It throws `OutOfTime` once the workspace's time is up. */
  outlinerOf(language: Language): Promise<Outliner | undefined>;
  contentOf(path: string): FileText | undefined;
  write(path: string, content: FileText | undefined, edit: Edit): void;
  /** Lets `change` work on a file that a parser knows, which is empty where there is none yet. */
  edit<Result>(path: string, edit: Edit, change: (file: WorkFile) => Result): Promise<Result | undefined>;
}

export class OutOfTime extends Error {}

export async function openWorkspace(codebase: Codebase, resolve: Resolve, seconds: number): Promise<Workspace> {
  const today = await codebase.files();
  const deadline = performance.now() + 1000 * seconds;
  const files = new Map<string, FileText | undefined>();
  const versions = new Map<string, Version[]>();
  const open = new Map<string, WorkFile>();

  // A file is parsed again after each change, so many changes to a long file are what takes time.
  async function outlinerOf(language: Language): Promise<Outliner | undefined> {
    const outliner = await loadOutliner(language);
    const inTime = (): void => {
      if (performance.now() >= deadline) throw new OutOfTime();
    };
    inTime();
    return outliner && ((path, text) => (inTime(), outliner(path, text)));
  }

  function contentOf(path: string): FileText | undefined {
    if (files.has(path)) return files.get(path);
    const content = today.read(path);
    return content.status === 'text' ? mapped(content.text, 'file') : undefined;
  }

  function write(path: string, content: FileText | undefined, edit: Edit): void {
    files.set(path, content);
    cached(versions, path, (): Version[] => []).push({ edit, content });
  }

  return {
    codebase,
    today,
    resolve,
    files,
    versions,
    outlinerOf,
    contentOf,
    write,
    async edit(path, edit, change) {
      const language = languageOf(path);
      const outliner = language && (await outlinerOf(language));
      if (!language || !outliner) return undefined;
      const content = contentOf(path) ?? mapped('', 'file');
      const file = cached(open, path, () => workFile(path, language, content, outliner));
      file.content = content;
      const result = change(file);
      if (file.content !== content) write(path, file.content, edit);
      return result;
    },
  };
}
