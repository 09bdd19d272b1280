import { ts } from 'ts-morph';
import type { Files } from '../../codebase/codebase';
import { openModules } from './project/modules';
import { textIn } from './project/packages';
import { scriptOf } from './scripts';

/** The project's files that a file imports, requires or exports from. It needs no checker. */
export function importedFiles(files: Files): (importer: string) => string[] {
  const modules = openModules(files);
  return (importer) =>
    ts
      .preProcessFile(scriptOf(importer, textIn(files, importer) ?? ''), true, true)
      .importedFiles.map(({ fileName }) => modules.resolve(fileName, importer))
      .flatMap((resolution) => (resolution.kind === 'source' ? resolution.path : []));
}
