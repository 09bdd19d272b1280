import { cached } from '../base/collections';
import type { Language } from '../base/languages';
import type { Codebase } from '../codebase/codebase';
import type { Outliner } from './outline';
import type { Semantics } from './semantics';

/** Loads the parser that this language needs, and no other. */
export async function loadOutliner(language: Language): Promise<Outliner | undefined> {
  const outliner =
    language === 'typescript'
      ? (await import('./typescript/outline')).outline
      : await (await import('./resolver/index')).loadOutliner(language);
  return (path, text) => {
    try {
      return outliner(path, text);
    } catch (error) {
      // Code that nests deeper than the stack allows is one long syntax error.
      if (!(error instanceof RangeError)) throw error;
      return { declarations: [], imports: [], preamble: [], errors: [{ start: 0, end: text.length }] };
    }
  };
}

/** Whether JavaScript or a browser declares the name. It loads no parser. */
export async function isStandardName(name: string): Promise<boolean> {
  return (await import('./typescript/project/standard-library')).PLATFORM_NAMES.includes(` ${name} `);
}

/** The semantics of each language, for a codebase that does not change meanwhile. Each is loaded when it is first asked for. */
export function openSemantics(codebase: Codebase): (language: Language) => Promise<Semantics> {
  const opened = new Map<Language, Promise<Semantics>>();
  return (language) =>
    cached(opened, language, async () =>
      language === 'typescript'
        ? (await import('./typescript/index')).openSemantics(codebase)
        : (await import('./resolver/index')).openSemantics(codebase, language),
    );
}
