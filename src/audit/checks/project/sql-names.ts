import { textOf } from '../../../codebase/codebase';
import type { QueryNames } from '../../../codebase/project/sql';
import { queriesOf, type Query } from '../../../plan/queries';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { didYouMean, nearestName } from '../../findings/likeness';
import { type Check, type Draft, inCode, judgeEach, notChecked, searched } from '../check';
import { isPlannedInSchema, isUsedWith, lacksTable, schemaOf, tableOf } from './database';

/** The tables and columns of the plan's queries are in the project's schema, or the plan adds them. */
export const sqlNames: Check = {
  async run(context) {
    const queries = queriesOf(context.plan).filter(
      ({ item }) => !item.done && !item.references.some(({ mention }) => mention),
    );
    if (!queries.length) return [];
    const { readQuery } = await import('../../../codebase/project/sql');
    const read = await Promise.all(queries.map(async (query) => ({ query, names: await readQuery(query.text) })));
    const tables = await Promise.all(
      read.flatMap(({ names }) => names?.tables ?? []).map((name) => tableOf(context, name)),
    );
    return judgeEach(read, async ({ query, names }) =>
      names
        ? [
            ...(await checkTables(context, query, names, tables.some(Boolean))),
            ...(await checkColumns(context, query, names)),
          ]
        : [],
    );
  },
};

/** `isOurs`: some query of the plan is on a table of this project, so the others are not examples or another database's. */
function checkTables(context: Context, query: Query, { tables }: QueryNames, isOurs: boolean): Promise<Draft[]> {
  return judgeEach(tables, async (name) => {
    const at = aboutWord(query, name);
    const table = await schemaOf(context, name);
    if (!at) return undefined;
    if (table && 'reason' in table) return notChecked(at, `The table ${name} was not looked up: ${table.reason}.`);
    if (table) {
      const [message, evidence] = [`${table.file} defines the table ${name}.`, [inCode(table.file, table.line)]];
      return { ...at, code: 'table-found', classification: 'correct', summary: 'exists', message, evidence };
    }
    if (!(isOurs || (await isForSchemaFile(context, query))) || (await isPlannedInSchema(context, name)))
      return undefined;
    if (!(await lacksTable(context, at.target))) return undefined;
    return {
      ...at,
      code: 'table-not-found',
      classification: 'missing',
      summary: 'no such table',
      message: `No schema, migration or model has a table ${at.target}, and no step adds it.`,
      evidence: [searched(`${at.target} as a whole word, outside documents`)],
    };
  });
}

async function isForSchemaFile({ replay, codebase }: Context, { item }: Query): Promise<boolean> {
  const [nearest] = replay.filesAround(item);
  const file = nearest && fileOf(nearest);
  return file !== undefined && /\bcreate table\b/i.test((await textOf(codebase, file)) ?? '');
}

function checkColumns(context: Context, query: Query, { columns }: QueryNames): Promise<Draft[]> {
  return judgeEach(columns, async ({ name, tables: names }) => {
    const at = aboutWord(query, name);
    const tables = await Promise.all(names.map((table) => tableOf(context, table)));
    const [first] = tables;
    if (!at || !first || tables.some((table) => !table || table.has(name))) return undefined;
    // A plan that defines a table anew may show queries on the new one.
    if (await isPlannedInSchema(context, name)) return undefined;
    for (const table of names) if (await isUsedWith(context, at.target, table)) return undefined;
    const meant = nearestName(
      name,
      first.words.filter((word) => word.includes('_')),
    );
    return {
      ...at,
      code: 'column-not-found',
      classification: 'missing',
      summary: 'no such column',
      message: `The table ${names.join(' or ')} has no column ${at.target}, and no step adds it.${didYouMean(meant)}`,
      evidence: [inCode(first.file, first.line)],
    };
  });
}

function aboutWord({ item, start, text }: Query, word: string): Pick<Draft, 'item' | 'at' | 'target'> | undefined {
  const match = /^\w+$/.test(word) ? new RegExp(`\\b${word}\\b`, 'i').exec(text) : undefined;
  if (!match) return undefined;
  return { item, at: { start: start + match.index, end: start + match.index + word.length }, target: match[0] };
}
