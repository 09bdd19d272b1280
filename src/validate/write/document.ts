import { blocks, inline, table } from '../../base/markdown';

/** A title and its sections, whose bodies are markdown already. An empty one says "None." */
export function document(title: string, sections: Readonly<Record<string, string>>): string {
  const parts = Object.entries(sections).flatMap(([heading, body]) => [`## ${heading}`, body || 'None.']);
  return `${blocks(`# ${inline(title)}`, parts)}\n`;
}

/** Empty where there is no row. */
export const tableIfAny: typeof table = (headers, rows) => (rows.length ? table(headers, rows) : '');
