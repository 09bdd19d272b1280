import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { ReplanView } from '../../../src/replan/view';
import { ledger, LEDGER_PATH, ROUNDING, row, SPEC, SPEC_PATH, unitFiles } from '../../replan/fixtures';
import { closeEditors, eventually, lensesOf, show, uriOf, write } from '../support/host';

const run = (command: string, file: string) =>
  vscode.commands.executeCommand<ReplanView | undefined>(`planproof.${command}`, uriOf(file));
const warnings = (file: string) =>
  vscode.languages
    .getDiagnostics(uriOf(file))
    .filter(({ code, message }) => /^box-/.test(String(code)) || /\brow\b/i.test(message))
    .map(({ range, code }) => `${range.start.line + 1}: ${code ?? 'row'}`);

async function insert(document: vscode.TextDocument, line: number, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.lineAt(line - 1).range.end, text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

describe('replan in the extension host', () => {
  before(() => write(unitFiles()));
  afterEach(closeEditors);

  it('lints a SPEC as it is typed, and leaves the spec.md of another workflow alone', async () => {
    write({ 'specs/login/spec.md': '## Phases\n\n### Phase 1: Design and build\n' });
    await show('specs/login/spec.md');
    const document = await show(SPEC_PATH);
    await insert(document, 17, ' or a part');
    await eventually(() => assert.deepEqual(warnings(SPEC_PATH), ['17: box-5']));
    assert.deepEqual(warnings('specs/login/spec.md'), []);
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(() => assert.deepEqual(warnings(SPEC_PATH), []));
  });

  it('follows the layer setting', async () => {
    await show(SPEC_PATH);
    const settings = vscode.workspace.getConfiguration('planproof.units');
    await settings.update('layers', { ui: ['src/domain/**'] }, vscode.ConfigurationTarget.Global);
    try {
      await eventually(() => assert.deepEqual(warnings(SPEC_PATH), ['11: box-2']));
    } finally {
      await settings.update('layers', undefined, vscode.ConfigurationTarget.Global);
    }
  });

  it('puts a lens on the open plan-owned rows, and a warning on a row that cannot be read', async () => {
    const file = 'docs/fix/7-rounding/review-findings.md';
    write({
      [file]: ledger(
        row('F1', 'plan owner', { folded: 'yes' }),
        row('F2', 'fold'),
        ROUNDING,
        row('F4', 'plan owner'),
        '| F5 | broken |',
      ),
      'docs/fix/7-rounding/SPEC.md': SPEC.replace('- [x] Add', '- [ ] Fix F4\n- [x] Add'),
    });
    const document = await show(file);
    await eventually(async () =>
      assert.deepEqual(await lensesOf(document), ['5: Replan findings', '6: Planned in P1']),
    );
    await eventually(() => assert.deepEqual(warnings(file), ['7: row']));
  });

  it("shows the router's next step for another route, and writes nothing", async () => {
    write({ 'docs/fix/8-typo/review-findings.md': ledger(row('F1', 'fold')), 'docs/fix/8-typo/SPEC.md': SPEC });
    const view = await run('replan', 'docs/fix/8-typo/SPEC.md');
    assert.deepEqual([view?.route, view?.next, view?.proposal], ['fold', '/fold-findings', undefined]);
    assert.deepEqual(
      (await run('route', LEDGER_PATH))?.rows.map(({ id, route }) => `${id} ${route}`),
      ['F3 replan', 'F2 fold'],
    );
  });

  it('does not replan from a ledger with unsaved changes', async () => {
    await insert(await show(LEDGER_PATH), 5, ' ');
    assert.equal(await run('replan', LEDGER_PATH), undefined);
    assert.equal(readFileSync(uriOf(SPEC_PATH).fsPath, 'utf8'), SPEC);
  });
});
