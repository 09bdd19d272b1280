import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { redactLine } from '../../base/redact';
import { writeTextFile } from '../../base/safe-write';
import { readSections, sectionsNamed } from '../../plan/sections';
import { ADR_FOLDER, GLOSSARY_FILE, termsIn } from '../background';
import { inline } from '../../base/markdown';
import { appended, kebab, rewriteFile } from '../workspace-file';
import { blocksOf } from './draft';
import { rootPath } from './endeavor';

const ENTRY_LENGTH = 1000;

export interface SettledTerm {
  readonly term: string;
  readonly definition: string;
  readonly avoid?: readonly string[];
}

/** Adds a term at the end of CONTEXT.md's Language section. False where the term is there already: its entry stays. */
export async function recordTerm(root: string, { term, definition, avoid = [] }: SettledTerm): Promise<boolean> {
  const name = inline(redactLine(term.replace(/[*:]/g, ''), 80));
  const entry = [
    `**${name}**:`,
    inline(redactLine(definition, ENTRY_LENGTH)),
    ...(avoid.length ? [`_Avoid_: ${inline(redactLine(avoid.join(', '), ENTRY_LENGTH))}`] : []),
  ].join('\n');
  let isNew = false;
  await rewriteFile(await rootPath(root, GLOSSARY_FILE), root, (found) => {
    isNew = Boolean(name) && !termsIn(found).some((known) => known.name.toLowerCase() === name.toLowerCase());
    if (!isNew) return found;
    const text = found.trim() ? found : `# ${basename(root)}\n\nThe terms that this project has settled on.\n`;
    const section = sectionsNamed(readSections(blocksOf(text)), /^language$/i)[0];
    if (!section) return appended(text, `## Language\n\n${entry}`);
    return text
      .split('\n')
      .toSpliced((section.body.at(-1) ?? section.heading).endLine, 0, '', entry)
      .join('\n');
  });
  return isNew;
}

/** Writes the next ADR, and returns its path from the root. */
export async function recordAdr(root: string, title: string, text: string): Promise<string> {
  const names = await readdir(join(root, ADR_FOLDER)).catch((): string[] => []);
  const highest = Math.max(0, ...names.map((name) => Number(/^(\d{1,6})-/.exec(name)?.[1] ?? 0)));
  const path = `${ADR_FOLDER}/${String(highest + 1).padStart(4, '0')}-${kebab(title) || 'decision'}.md`;
  await writeTextFile(
    join(root, path),
    `# ${inline(redactLine(title, 120))}\n\n${inline(redactLine(text, ENTRY_LENGTH))}\n`,
    { replaces: undefined, within: root },
  );
  return path;
}
