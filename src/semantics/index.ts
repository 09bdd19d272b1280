import type { Language } from '../base/languages';
import type { Outliner } from './outline';

/** Loads the parser that this language needs, and no other. */
export async function loadOutliner(language: Language): Promise<Outliner | undefined> {
  if (language === 'typescript') return (await import('./typescript/outline')).outline;
  return (await import('./resolver/index')).loadOutliner(language);
}
