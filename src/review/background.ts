import { type Codebase, textOf } from '../codebase/codebase';
import type { ModelDocument } from '../models/model';

export const GLOSSARY_FILE = 'CONTEXT.md';
export const ADR_FOLDER = 'docs/adr';

export interface Term {
  readonly name: string;
  readonly avoid: readonly string[];
}

/** What a project has settled: its terms and its recorded decisions. */
export interface Background {
  readonly terms: readonly Term[];
  readonly adrs: readonly string[];
  readonly documents: readonly ModelDocument[];
}

const MOST_ADRS_SENT = 30;
const TERM = /^[ \t]*(?:[-*+][ \t]+)?\*\*([^*\n]{1,80}?)(?::\*\*|\*\*[ \t]*(?::|$))/;
const AVOID = /(?:^[ \t]*(?:[-*+][ \t]+)?[_*]{0,2}|[_*])avoid[_*]{0,2}[ \t]?:[_*]{0,2}(.*)/i;

export function termsIn(glossary: string): Term[] {
  const terms: { name: string; avoid: string[] }[] = [];
  for (const line of glossary.split('\n')) {
    const name = TERM.exec(line)?.[1]?.trim();
    if (name && name.toLowerCase() !== 'avoid') terms.push({ name, avoid: [] });
    const words =
      AVOID.exec(line)?.[1]
        ?.slice(0, 1000)
        .replace(/\([^()]*\)/g, '')
        .split(/[,;、]/) ?? [];
    terms.at(-1)?.avoid.push(
      ...words
        .map((word) =>
          word
            .replace(/["“”`*]/g, '')
            .trim()
            .replace(/\.$/, ''),
        )
        .filter(Boolean),
    );
  }
  return terms;
}

/** A file at the root, under its name in any letter case. */
export async function rootFile(codebase: Codebase, name: string): Promise<string> {
  const found = (await codebase.tree()).filesNamedLike(name).filter((path) => !path.includes('/'));
  return found.includes(name) ? name : (found[0] ?? name);
}

export async function readBackground(codebase: Codebase): Promise<Background> {
  const glossary = await rootFile(codebase, GLOSSARY_FILE);
  const adrs = (await codebase.tree())
    .filesIn(ADR_FOLDER)
    .filter((path) => /\/\d+-[^/]*\.md$/i.test(path))
    .toSorted();
  const files = await Promise.all(
    [glossary, ...adrs.slice(-MOST_ADRS_SENT)].map(async (label) => ({
      label,
      text: (await textOf(codebase, label)) ?? '',
    })),
  );
  return { terms: termsIn(files[0]?.text ?? ''), adrs, documents: files.filter(({ text }) => text) };
}
