import type { Span } from '../base/text-edit';
import type { Item } from './item';
import type { Plan } from './plan';

export interface ColumnDrop {
  readonly kind: 'delete';
  readonly item: Item;
  /** The column's name. */
  readonly at: Span;
  readonly table: string;
  readonly column: string;
}

/** In SQL, Laravel, Rails, Alembic and Knex. */
const DROPS = [
  /\balter table (?:if exists )?["`]?(?<table>\w+)["`]?\s+drop column (?:if exists )?["`]?(?<column>\w+)/dgi,
  /\b(?:Schema::table|alterTable)\((?:\$\w+ ?\. ?)?['"](?<table>\w+)['"][^}]*?\bdropColumn\(\[?['"](?<column>\w+)/dg,
  /\b(?:remove|drop)_column[( ]['":](?<table>\w+)['"]?, ?['":](?<column>\w+)/dg,
];
/** What follows undoes the migration. */
const ROLLBACK =
  /\b(?:function|def|async|const) down(?:grade)?\b|exports\.down\b|(?:--|#|\/\/).*\b(?:down|rollback)\b/i;
const ADDS = String.raw`(?:\badd(?: column)?(?: if not exists)? ["\x60]?|\badd_column\b.*|\brename\w*\b.*|\$table->(?!drop)\w+\(['"])`;

/** The columns that the plan's migrations drop, and do not add again. */
export function columnDropsOf({ items, text: whole }: Plan): ColumnDrop[] {
  return items
    .filter(({ shape, done, references }) => shape === 'code' && !done && !references.some(({ mention }) => mention))
    .flatMap((item) => {
      const [forward = ''] = item.text.split(ROLLBACK);
      return DROPS.flatMap((pattern) => [...forward.matchAll(pattern)]).flatMap((match): ColumnDrop[] => {
        const { table = '', column = '' } = match.groups ?? {};
        const start = item.start + (match.indices?.groups?.column?.[0] ?? 0);
        const rest = whole.slice(0, item.start) + forward + whole.slice(item.end);
        const isAdded = new RegExp(`${ADDS}\\b${column}\\b`, 'i').test(rest);
        return isAdded ? [] : [{ kind: 'delete', item, at: { start, end: start + column.length }, table, column }];
      });
    });
}
