/** Cells are markdown already; only their pipes are escaped. */
export function tableRow(cells: readonly (string | number)[]): string {
  return `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
}

export function tableRows(headers: readonly string[], rows: readonly (readonly (string | number)[])[]): string[] {
  return [headers, headers.map(() => '---'), ...rows].map(tableRow);
}
