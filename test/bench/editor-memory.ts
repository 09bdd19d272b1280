// npm run test:host -- test/bench/editor-memory.ts
import * as vscode from 'vscode';
import { show } from '../editor/support/host';
import { fillWorkspace, lensesFor, print } from './editor-host';

describe('the editor, on 1,000 TypeScript files', () => {
  before(fillWorkspace);

  it('keeps its memory over 1,000 edits', async function () {
    this.timeout(600_000);
    const plan = await show('plans/small.md');
    for (let edits = 1; edits <= 1000; edits++) {
      await vscode.window.activeTextEditor!.edit((edit) =>
        edit.replace(plan.lineAt(2).range, `- Modify \`total${edits % 50}()\` in \`src/new${edits}.ts\`.`),
      );
      await lensesFor(plan);
      if (edits % 200 === 0) print(`${edits} edits: ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB resident`);
    }
  });
});
