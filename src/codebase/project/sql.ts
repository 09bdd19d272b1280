import { unique } from '../../base/collections';

/** What a query reads or writes, in lower case. */
export interface QueryNames {
  /** The tables of the default schema. */
  readonly tables: readonly string[];
  /** A column is in one of its `tables`. Those that a subquery, a function or an alias may supply are left out. */
  readonly columns: readonly { readonly name: string; readonly tables: readonly string[] }[];
}

const DIALECTS = {
  postgresql: () => import('node-sql-parser/build/postgresql'),
  sqlite: () => import('node-sql-parser/build/sqlite'),
  mysql: () => import('node-sql-parser/build/mysql'),
};
const PARAMETER = /\?\d*|\$\d+|[$#]?\{[^{}]*\}|%(?:\(\w+\))?[sdv]\b|(?<![:\w])[:@$][a-z_]\w*|\bsqlc\.\w+\([^()]*\)/gi;
/** What every table has, and words that the parser takes for columns. */
const BUILT_IN = /^(?:rowid|oid|ctid|xm(?:in|ax)|default|true|false|null|user|excluded|current_\w+|local\w+|sysdate)$/;
/** The parser backtracks, so its time grows quickly with nesting. */
const DEEPEST_NESTING = 5;

/** Undefined where no dialect can parse the statement. */
export async function readQuery(written: string): Promise<QueryNames | undefined> {
  const sql = written.replace(/\\n/g, ' ').replace(/\\"/g, '"').replace(PARAMETER, '1');
  if (nestingOf(sql) > DEEPEST_NESTING) return undefined;
  for (const [database, load] of Object.entries(DIALECTS)) {
    const { Parser } = (await load()).default;
    try {
      const { tableList, columnList } = new Parser().parse(sql, { database });
      return namesOf(sql.toLowerCase(), tableList, columnList);
    } catch {
      // The next dialect may know the syntax.
    }
  }
  return undefined;
}

function nestingOf(sql: string): number {
  let [depth, deepest] = [0, 0];
  for (const mark of sql.match(/[()]/g) ?? []) deepest = Math.max(deepest, (depth += mark === '(' ? 1 : -1));
  return deepest;
}

/** The parser lists each as `action::qualifier::name`. */
function namesOf(sql: string, tableList: readonly string[], columnList: readonly string[]): QueryNames {
  const split = (entry: string): string[] => entry.toLowerCase().split('::').slice(1);
  const aliases = new Set(
    [
      ...sql.matchAll(
        /\bas\s+["`]?(\w+)|(\w+)\s*(?:\([^()]*\)\s*)?\bas\s*(?:materialized\s*)?\(|(?:\)|\bend)\s+(?=(\w+))|\b(?:from|join)\s+\w+\s+(?=(\w+))/g,
      ),
    ].map((match) => match.findLast(Boolean)),
  );
  const sources = tableList.map(split);
  const isTable = ([schema, name = '']: readonly string[]): boolean =>
    /^(?:null|public|main)$/.test(schema ?? '') && !aliases.has(name);
  const tables = unique(sources.filter(isTable).map(([, name = '']) => name));
  const hasOtherSources =
    !sources.every(isTable) || /\b(?:from|join|lateral)\s+(?:\w+\s*)?\(|\b(?:json\w*_(?:each|tree)|unnest)\b/.test(sql);
  const columns = columnList.map(split).flatMap(([qualifier = '', name = '']) => {
    // SQLite reads a word in double quotes as text where no column has it.
    if (!/^[a-z_]\w*$/.test(name) || BUILT_IN.test(name) || new RegExp(`[=(,] ?"${name}"`).test(sql)) return [];
    if (qualifier !== 'null') return tables.includes(qualifier) ? { name, tables: [qualifier] } : [];
    return hasOtherSources || aliases.has(name) || tables.includes(name) || !tables.length ? [] : { name, tables };
  });
  return { tables, columns };
}
