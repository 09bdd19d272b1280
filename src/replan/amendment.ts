import type { TextEdit } from '../base/text-edit';
import { table, tableRow } from '../base/markdown';
import type { Section, Spec } from './spec';
import { tableLines } from './tables';

export interface Amendment {
  readonly date: string;
  readonly revision: string;
  readonly change: string;
}

const HEADER = ['date', 'artifact revision', 'change', 'authority'];
const AUTHORITY = 'user, through Planproof replan';
const REVISION_FIELD =
  /(?:^[\s>|]{0,8}(?:[-*+] )?| · )[*_`]{0,3}artifactRevisionId[*_`]{0,3} {0,40}[:=|][*_]{0,2} {0,40}[`"']?([\w-]+(?:\.[\w-]+)*)/di;

/** The row for `## Amendments`, in the order of that table's own columns. The table and its heading are added where they are missing. */
export function amendmentLines(
  text: string,
  spec: Spec,
  amendment: Amendment,
  lastWritten: (line: number) => number,
): Insertion {
  const section = spec.amendmentsSection;
  const rows = tableLines(text).filter(
    ({ line, isQuoted }) => section && !isQuoted && line > section.line && line <= section.endLine,
  );
  const header = rows.findLast((row) => row.isHeader);
  const cells = header && cellsFor(header.cells, amendment);
  if (header && cells) return { after: Math.max(header.line + 1, rows.at(-1)?.line ?? 0), lines: [tableRow(cells)] };
  const lines = table(HEADER, [cellsFor(HEADER, amendment) ?? []]).split('\n');
  return {
    after: lastWritten(section?.endLine ?? spec.lineCount),
    lines: [...(section ? [] : ['', '## Amendments']), '', ...lines],
  };
}

/** Undefined for a table that has no column for the change. */
function cellsFor(header: readonly string[], { date, revision, change }: Amendment): string[] | undefined {
  const column = (name: RegExp): number => header.findIndex((cell) => name.test(cell));
  const [revisionAt, changeAt] = [column(/revision/i), column(/change|amendment|summary|description|what/i)];
  if (changeAt < 0 || changeAt === revisionAt) return undefined;
  const values = new Map([
    [column(/date|when/i), date],
    [column(/authori|approv|who|\bby\b/i), AUTHORITY],
    [revisionAt, `\`${revision}\``],
    [changeAt, revisionAt < 0 ? `${change} Artifact revision \`${revision}\`.` : change],
  ]);
  return header.map((_, index) => values.get(index) ?? '—');
}

/** Sets the SPEC's own `artifactRevisionId`, where it has such a field. One that a phase, an amendment or a code block quotes is history. */
export function revisionEdit(lines: readonly string[], spec: Spec, revision: string): TextEdit[] {
  const code = spec.blocks.filter((block) => block.shape === 'code');
  const quoted: readonly (Omit<Section, 'level'> | undefined)[] = [...code, ...spec.phases, spec.amendmentsSection];
  const open = [...lines];
  for (const part of quoted) if (part) open.fill('', part.line - 1, part.endLine);
  for (const { line, isHeader } of tableLines(open.join('\n'))) if (isHeader) open[line - 1] = '';
  for (const [index, text] of open.entries()) {
    const [from, to] = REVISION_FIELD.exec(text)?.indices?.[1] ?? [];
    if (from === undefined || to === undefined) continue;
    return [
      {
        range: { start: { line: index + 1, column: from + 1 }, end: { line: index + 1, column: to + 1 } },
        newText: revision,
      },
    ];
  }
  return [];
}

/** Whole lines that go in after a 1-based line. */
export interface Insertion {
  readonly after: number;
  readonly lines: readonly string[];
}
