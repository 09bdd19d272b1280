import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { lineAt, readCode, wordOffsets } from '../../codebase/lexical';
import { isSchemaFile, spellingsOfTable } from '../../codebase/project/schema';
import { isTestCode } from '../../codebase/project/tests';
import { type ColumnDrop, columnDropsOf } from '../../plan/column-drops';
import { type Check, type Draft, judgeEach } from '../check';
import { tableOf } from '../database';
import type { User } from '../dry-run/breakage';
import { seesTo, sweeps } from '../dry-run/mending';
import type { Scene } from '../scene';
import { draftOf } from './ripple';

/** Queries that still name a column which the plan's migration drops. */
export const droppedColumns: Check = {
  run: (scene) => judgeEach(columnDropsOf(scene.plan), (drop) => judge(scene, drop)),
};

async function judge(scene: Scene, drop: ColumnDrop): Promise<Draft | undefined> {
  const { item, at, table, column } = drop;
  if (!(await tableOf(scene, table))?.has(column) || sweeps(scene, drop, [column])) return undefined;
  const run = await scene.dryRun();
  // A test may build a table of its own, or try the migration itself.
  const files = (await scene.names.filesWith(column)).filter(
    (file) => languageOf(file) && !isSchemaFile(file) && !isTestCode(file) && !seesTo(scene, run, file, drop, [column]),
  );
  const users = await Promise.all(
    files.map(async (file): Promise<User[]> => {
      const text = (await textOf(scene.codebase, file)) ?? '';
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
