import { languageOf } from '../../../base/languages';
import { blank } from '../../../base/words';
import { textOf } from '../../../codebase/codebase';
import { columnKey, isSchemaFile, readTable, spellingsOfTable, type Table } from '../../../codebase/project/schema';
import { MIGRATION } from '../../../plan/lexicon/project';
import type { Plan } from '../../../plan/plan';
import { queriesOf } from '../../../plan/queries';
import { says } from '../../../plan/sentences';
import type { Context } from '../../context/context';

const DEFINES_SCHEMA =
  /\b(?:create|alter)\s+(?:\w+\s+){0,3}(?:table|view)\b|add[_ ]?column|create_?table|Schema::|\bmodels\.\w|\bmigrations\.|Column\b|Table\(|^model \w+ \{|gorm:"/im;
/** Tables that the database, or a migration tool, keeps for itself. */
const SYSTEM_TABLE =
  /^(?:pg_|sqlite_|_|dual$|goose_|flyway_|alembic_|knex_|django_|auth_|schema_|databasechangelog)|migrations$/;

export function schemaOf({ remember, codebase }: Context, table: string): ReturnType<typeof readTable> {
  return remember(`table ${table}`, () => readTable(codebase, table));
}

export async function tableOf(context: Context, name: string): Promise<Table | undefined> {
  const schema = await schemaOf(context, name);
  return schema && 'reason' in schema ? undefined : schema;
}

/** Whether the plan, or one that it builds on, may add a table or column of this name. */
export async function isPlannedInSchema(context: Context, name: string): Promise<boolean> {
  const forms = [name, name.replace(/_id$|s$/, ''), name.replace(/ies$/, 'y')].map(columnKey);
  const holds = (key: string, text: () => string): boolean => {
    const keys = context.remember(`schema words ${key}`, () => new Set(text().match(/\w+/g)?.map(columnKey)));
    return forms.some((form) => keys.has(form));
  };
  return (
    holds('', () => schemaText(context.plan)) ||
    (await context.companions()).some(
      ({ path, text, plan }) => holds(`all ${path}`, () => text) && holds(`of ${path}`, () => schemaText(plan())),
    )
  );
}

/** The parts of a plan that may add to a schema, without their queries. */
function schemaText(plan: Plan): string {
  const migrates = MIGRATION.test(plan.text) || DEFINES_SCHEMA.test(plan.text);
  const queries = queriesOf(plan);
  return plan.items
    .filter(({ shape, text, index }) => {
      if (shape !== 'code') return migrates || says(text, 'add', 'added', 'create', 'created', 'rename');
      const lead = plan.items[index - 1]?.references ?? [];
      return (
        DEFINES_SCHEMA.test(text) ||
        lead.some((one) => one.kind === 'path' && (isSchemaFile(one.path) || /model|entit/i.test(one.path)))
      );
    })
    .map((item) =>
      queries
        .filter((query) => query.item === item)
        .reduce((text, query) => text.replace(query.text, blank), item.text),
    )
    .join('\n');
}

/** No file of the project has the table's name, nor a model from which an ORM would make it. */
export async function lacksTable(context: Context, name: string): Promise<boolean> {
  if (SYSTEM_TABLE.test(name)) return false;
  const spellings = spellingsOfTable(name);
  await context.codebase.search(spellings, context.signal);
  const [own, models] = [
    spellings.filter((one) => !/^[A-Z][a-z]/.test(one)),
    spellings.filter((one) => /^[A-Z][a-z]/.test(one)),
  ];
  for (const word of own) if ((await context.names.filesWith(word)).length) return false;
  for (const model of models) if ((await context.names.declarationsOf(model)).length) return false;
  // Full-text search and extensions make tables whose names begin with that of one in the schema.
  return (
    !(await context.names.filesWith(name.replace(/_[a-z]+$/, ''))).length ||
    !/_(?:data|idx|config|docsize|content|rowids|chunks)$/.test(name)
  );
}

/** A statement of the project that has both words shows a column that its schema does not. */
export async function isUsedWith(context: Context, column: string, table: string): Promise<boolean> {
  const withTable = new Set(await context.names.filesWith(table));
  const holds = (statement: string, word: string): boolean => new RegExp(`\\b${word}\\b`).test(statement);
  for (const file of (await context.names.filesWith(column)).filter(
    (one) => withTable.has(one) && (languageOf(one) || isSchemaFile(one)),
  )) {
    const statements = (await textOf(context.codebase, file))?.split(/;|\n\n/) ?? [];
    if (statements.some((statement) => holds(statement, column) && holds(statement, table))) return true;
  }
  return false;
}
