import { languageOf } from '../../../base/languages';
import { textOf } from '../../../codebase/codebase';
import { lineAt, readCode, wordOffsets } from '../../../codebase/lexical';
import { isSchemaFile, spellingsOfTable } from '../../../codebase/project/schema';
import { isTestCode } from '../../../codebase/project/tests';
import { type ColumnDrop, columnDropsOf } from '../../../plan/column-drops';
import type { Context } from '../../context/context';
import type { User } from '../../dry-run/breakage';
import { seesTo } from '../../dry-run/mending';
import { sweptBy } from '../../dry-run/sweeps';
import { type Check, type Draft, judgeEach } from '../check';
import { tableOf } from '../project/database';
import { draftOf } from './ripple';

/** Queries that still name a column which the plan's migration drops. */
export const droppedColumns: Check = {
  run: (context) => judgeEach(columnDropsOf(context.plan), (drop) => checkDrop(context, drop)),
};

async function checkDrop(context: Context, drop: ColumnDrop): Promise<Draft | undefined> {
  const { item, at, table, column } = drop;
  if (!(await tableOf(context, table))?.has(column)) return undefined;
  const isSwept = sweptBy(context, drop, [column]);
  const run = await context.dryRun();
  // A test may build a table of its own, or try the migration itself.
  const files = (await context.names.filesWith(column)).filter(
    (file) =>
      languageOf(file) &&
      !isSchemaFile(file) &&
      !isTestCode(file) &&
      !isSwept(file) &&
      !seesTo(context, run, file, drop, [column]),
  );
  const users = await Promise.all(
    files.map(async (file): Promise<User[]> => {
      const text = (await textOf(context.codebase, file)) ?? '';
      const use = queryOf(text, file, drop);
      return use === undefined ? [] : [{ file, name: column, line: lineAt(text, use) }];
    }),
  );
  const what = `The column ${column} of ${table} is dropped, but is still queried in`;
  return draftOf(item, at, `${table}.${column}`, 'dropped-column-in-use', what, { users: users.flat(), unchecked: 0 });
}

/** Where a statement names the table in SQL, or calls on its model, and then or before has the column. */
function queryOf(text: string, file: string, { table, column }: ColumnDrop): number | undefined {
  const models = spellingsOfTable(table).filter((one) => /^[A-Z][a-z]/.test(one));
  const onTable = new RegExp(
    String.raw`\b(?:from|FROM|join|JOIN|update|UPDATE|into|INTO|table\()\s*["'\x60]?${table}\b|\b(?:${models.join('|')})(?:::|\.)(?:where|query|objects|find_by|order|pluck|create|select)`,
  );
  const code = readCode(text, languageOf(file)).uncommented();
  const ends = languageOf(file) === 'php' ? /;/g : /;|\n\s*\n|\n(?![\s.)]*(?:[.)]|[A-Z]{2,}\b))/g;
  const bounds = [0, ...[...code.matchAll(ends)].map(({ index }) => index), code.length];
  return wordOffsets(code, column).find((at) =>
    onTable.test(
      code.slice(
        bounds.findLast((one) => one <= at),
        bounds.find((one) => one > at),
      ),
    ),
  );
}
