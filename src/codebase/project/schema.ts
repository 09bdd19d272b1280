import { unique } from '../../base/collections';
import { isProse } from '../../base/languages';
import { LIMITS } from '../../base/limits';
import { thousands } from '../../base/words';
import { type Codebase, textOf } from '../codebase';
import { isCopy } from '../derived';
import { lineAt } from '../lexical';
import { isTestCode } from './tests';

/** A table whose every column is known. */
export interface Table {
  readonly file: string;
  readonly line: number;
  /** The words of all that defines or alters it, which include its columns. */
  readonly words: readonly string[];
  has(column: string): boolean;
}

/** A statement or call that defines a table, or changes it. */
interface Definition {
  readonly at: number;
  readonly text: string;
  /** `open` creates it with columns that the text does not show. */
  readonly effect: 'create' | 'open' | 'alter';
  /** An ORM adds columns by convention. */
  readonly isOrm?: boolean;
  /** It goes on past the limit. */
  readonly isCut?: boolean;
}

/** A schema that is past a limit. */
export interface Unread {
  /** As a clause. */
  readonly reason: string;
}

const SQL_WORDS = ['TABLE', 'table', 'VIEW', 'view'];
const ORM_WORDS = [
  'Schema',
  'create_table',
  'createTable',
  'pgTable',
  'sqliteTable',
  'mysqlTable',
  '__tablename__',
  'Table',
];
const SCHEMA_PATH = /migrat|schema|changelog|alembic|\.(?:sql|prisma)$/i;
/** Where the definition of a table begins: Laravel, Rails, Alembic, Knex, Sequelize, Drizzle, Ecto and Prisma. */
const ORM_CREATES =
  /(?:Schema::create|\bcreate_table|\bcreateTable|\b(?:pg|sqlite|mysql)Table|\bcreate table(?=\(:))[( ]\s*(?:\$\w+ ?\. ?)?["':](\w+)|^model (\w+) \{/gm;
const BY_CONVENTION = /^(?:id|uuid|ulid|type|(?:created|updated|deleted|inserted)_at|remember_token)$/;
/** A spread, or a helper that is handed the table, adds columns from elsewhere. */
const ADDS_UNSEEN = /\.\.\.\w|[(,] ?\*\w|\w\((?:t|\$?table)[,)](?!\s*(?:=>|\{))/;

export function isSchemaFile(path: string): boolean {
  return SCHEMA_PATH.test(path);
}

/** Lower case with no underscores, since ORMs map `createdAt` to `created_at`. */
export function columnKey(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** The ways in which code spells a table that a query names in any case, or its ORM's model. */
export function spellingsOfTable(name: string): string[] {
  const words = name.split('_').map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const models = [words, words.slice(1), words.slice(2)].map((rest) => rest.join('')).filter(Boolean);
  const singular = (model: string): string[] => [
    model,
    model.replace(/ies$/, 'y'),
    model.replace(/e?s$/, ''),
    model.replace(/s$/, ''),
  ];
  return unique([name, name.toLowerCase(), name.toUpperCase(), ...models.flatMap(singular)]).filter(Boolean);
}

/** Undefined where no file shows the table whole. Columns that a later migration drops still count. */
export async function readTable(codebase: Codebase, name: string): Promise<Table | Unread | undefined> {
  const found = await definitionsOf(codebase, name, new Set());
  if ('reason' in found) return found;
  if (found.some(({ isCut }) => isCut))
    return { reason: `its definition is longer than the limit of ${thousands(LIMITS.tableCharacters)} characters` };
  const created = found.find(({ effect, file }) => effect === 'create' && !isTestCode(file));
  if (!created || found.some(({ effect }) => effect === 'open')) return undefined;
  const words = unique(found.flatMap(({ text }) => text.match(/[A-Za-z_]\w*/g) ?? []));
  const keys = new Set(words.map(columnKey));
  const isOrm = found.some((definition) => definition.isOrm);
  const hasConventions = Boolean(created.isOrm) || words.some((word) => /^(?:add_)?timestamps|^softDeletes/.test(word));
  return {
    file: created.file,
    line: lineAt((await textOf(codebase, created.file)) ?? '', created.at),
    words,
    has: (column) =>
      keys.has(columnKey(column)) ||
      (hasConventions && BY_CONVENTION.test(column)) ||
      (isOrm && keys.has(columnKey(column.replace(/(?:_ptr)?_(?:id|type)$/, '')))),
  };
}

async function definitionsOf(
  codebase: Codebase,
  name: string,
  seen: Set<string>,
): Promise<(Definition & { readonly file: string })[] | Unread> {
  seen.add(name);
  const spellings = spellingsOfTable(name).slice(0, 4);
  const hits = await codebase.search([...spellings, ...SQL_WORDS, ...ORM_WORDS]);
  const marked = new Set([...SQL_WORDS, ...ORM_WORDS].flatMap((word) => hits.get(word) ?? []));
  const holders = spellings
    .flatMap((word) => hits.get(word) ?? [])
    .filter((file) => marked.has(file) || isSchemaFile(file));
  const ofDjango = (await codebase.tree()).files.filter((file) => djangoModelOf(file, name));
  const files = unique([...holders, ...ofDjango]).filter((file) => !isProse(file) && !isCopy(file));
  if (files.length > LIMITS.schemaFiles)
    return { reason: `more files of schema name it than the limit of ${LIMITS.schemaFiles}` };
  const found: (Definition & { readonly file: string })[] = [];
  for (const file of files) {
    const text = await textOf(codebase, file);
    if (text === undefined) return { reason: `${file} is too large, or cannot be read` };
    const model = djangoModelOf(file, name);
    const own = [...inSql(text, name), ...(model ? inDjango(text, model) : inOrm(text, name, file))];
    found.push(...own.map((definition) => ({ ...definition, file })));
    // SQLite changes a table by building another and renaming it.
    for (const [, former = ''] of text.matchAll(new RegExp(String.raw`(\w+)\W?\s+rename\s+to\s+\W?${name}\b`, 'gi'))) {
      const earlier = seen.has(former) ? [] : await definitionsOf(codebase, former, seen);
      if ('reason' in earlier) return earlier;
      found.push(...earlier);
    }
  }
  return found;
}

function inSql(text: string, name: string): Definition[] {
  const opening = String.raw`\b(create|alter)\s+((?:\w+\s+){0,3}?)(table|view)\s+(?:if\s+(?:not\s+)?exists\s+)?(?:only\s+)?(?:\W?\w+\W?\.)?\W{0,2}${name}\b`;
  return [...text.matchAll(new RegExp(opening, 'gi'))].map(
    ({ 0: head, 1: verb = '', 2: kind = '', 3: noun = '', index: at }) => {
      const rest = text
        .slice(at + head.length, at + LIMITS.tableCharacters)
        .replace(/--.*|\bdefault\s+'[^'\n]*'/gi, '');
      const body = rest.split(/;|\b(?:create|alter)\s+table\b/i, 1)[0] ?? '';
      const isCut = body === rest && at + LIMITS.tableCharacters < text.length;
      const isComputed = /\$\{|\{\w*\}|%[sv]|["'`]\s*\+|\+\s*["'`]/.test(body);
      // The columns that a loop adds are listed somewhere in its file.
      if (/alter/i.test(verb)) return { at, text: isComputed ? text : body, effect: 'alter', isCut };
      const isWhole =
        /table/i.test(noun) &&
        !/virtual/i.test(kind) &&
        /^\W{0,2}\s*\(/.test(body) &&
        !/\(\s*like\b|\binherits\b/i.test(body);
      return { at, text: body, effect: isWhole && !isComputed ? 'create' : 'open', isCut };
    },
  );
}

function inOrm(text: string, name: string, file: string): Definition[] {
  const creates = [...text.matchAll(ORM_CREATES)];
  const isModel = /__tablename__|@Table\b|@Entity\b/.test(text);
  if (file.endsWith('.sql') || (!creates.length && !isSchemaFile(file) && !isModel)) return [];
  const names = new RegExp(`\\b${name}\\b`, 'i');
  const starts = [0, ...creates.map(({ index }) => index)];
  return starts.flatMap((at, index): Definition[] => {
    const part = text.slice(at, starts[index + 1]);
    const [, table, model] = creates[index - 1] ?? [];
    const created = (/@@map\("(\w+)"/.exec(part)?.[1] ?? table ?? model)?.toLowerCase();
    if (!names.test(part) || /\bcreate\s+table\s+[^(]/i.test(part)) return [];
    if (created !== name.toLowerCase())
      return [
        {
          at,
          text: part,
          effect: /\brename_?(?:table)?\(/i.test(part) && !/column/i.test(part) ? 'open' : 'alter',
          isOrm: true,
        },
      ];
    return [
      {
        at,
        text: part,
        effect: ADDS_UNSEEN.test(part.replace(/function ?\([^()]*\)/g, '')) ? 'open' : 'create',
        isOrm: true,
      },
    ];
  });
}

/** Django names a table by its app and its model, and keeps each app's migrations in the app. */
function djangoModelOf(file: string, table: string): string | undefined {
  const app = /([^/]+)\/migrations\/\d\w*\.py$/.exec(file)?.[1];
  return app && table.startsWith(`${app}_`) ? table.slice(app.length + 1) : undefined;
}

function inDjango(text: string, model: string): Definition[] {
  const names = new RegExp(`name=["']${model}["']`, 'i');
  return [...text.matchAll(/\bmigrations\.(\w+)\((?:(?!\bmigrations\.[A-Z])[^])*/g)]
    .filter(([operation]) => names.test(operation))
    .map(({ 0: operation, 1: kind, index: at }) => ({
      at,
      text: operation,
      effect: kind === 'RenameModel' ? 'open' : kind === 'CreateModel' ? 'create' : 'alter',
      isOrm: true,
    }));
}
