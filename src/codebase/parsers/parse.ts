import { languageOf } from '../../base/languages';
import type { Outline } from '../outline';

/** Loads the parser that this file needs, and no other. */
export async function parseOutline(path: string, text: string): Promise<Outline | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  if (language === 'typescript') return (await import('./typescript')).outlineTypeScript(path, text);
  return (await import('./tree-sitter')).outlineWithTreeSitter(language, text);
}
