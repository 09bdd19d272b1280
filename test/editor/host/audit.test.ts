import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { scratchFolder } from '../../support/scratch';
import { closeEditors, eventually, lensesOf, root, show, uriOf, write } from '../support/host';

const { executeCommand } = vscode.commands;
const PAGE = join(root, 'diagrams/plan-review.html');
const TAX = 'export const RATE = 0.2;\n\nexport function taxFor(net: number) {\n  return net * RATE;\n}\n';
const PLAN = '# Tax\n\n1. Modify `taxFor()` in `till/tax.ts`.\n2. Modify `till/nowhere.ts`.\n';

const problemsOf = (document: vscode.TextDocument) =>
  vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source === 'Planproof');
const hasLens = (document: vscode.TextDocument, pattern: RegExp) =>
  eventually(async () => assert.match((await lensesOf(document)).join('\n'), pattern));
const positionOf = (document: vscode.TextDocument, text: string) =>
  document.positionAt(document.getText().indexOf(text) + 1);

async function replace(document: vscode.TextDocument, old: string, text: string) {
  const [start, edit] = [document.getText().indexOf(old), new vscode.WorkspaceEdit()];
  edit.replace(
    document.uri,
    new vscode.Range(document.positionAt(start), document.positionAt(start + old.length)),
    text,
  );
  assert.ok(await vscode.workspace.applyEdit(edit));
}

let plans = 0;
function showPlan(text: string | Buffer) {
  write({ [`till/plans/${++plans}.md`]: text });
  return show(`till/plans/${plans}.md`);
}

describe('the audit in the editor', () => {
  before(async () => {
    write({ 'till/tax.ts': TAX });
    await vscode.extensions.getExtension('planproof.planproof')!.activate();
  });
  beforeEach(() => rmSync(PAGE, { force: true }));
  afterEach(closeEditors);

  it('puts lenses and exact problems on a plan by itself, and writes nothing', async () => {
    const plan = await showPlan(PLAN);
    await hasLens(plan, /^1: Reject: 1 missing · 2 of 3 items checked\n3: correct\n4: missing: \S/);
    assert.deepEqual(
      problemsOf(plan).map(({ range, severity, code }) => [plan.getText(range), severity, code]),
      [['till/nowhere.ts', vscode.DiagnosticSeverity.Error, 'file-not-found']],
    );
    assert.ok(!existsSync(PAGE));
  });

  it('gives the same ranges in a plan saved as UTF-16 with CRLF', async () => {
    const plan = await showPlan(
      Buffer.from(`\uFEFF${PLAN.replace('2. ', '2. 🧾 ').replaceAll('\n', '\r\n')}`, 'utf16le'),
    );
    await hasLens(plan, /^4: missing/m);
    assert.deepEqual(
      problemsOf(plan).map(({ range }) => plan.getText(range)),
      ['till/nowhere.ts'],
    );
  });

  it('leaves other markdown alone until it is audited', async () => {
    write({ 'till/plans/README.md': PLAN, 'till/notes.md': PLAN });
    assert.deepEqual(await lensesOf(await show('till/plans/README.md')), []);
    const notes = await show('till/notes.md');
    assert.deepEqual(await lensesOf(notes), []);
    await executeCommand('planproof.audit', notes.uri);
    await hasLens(notes, /^1: Reject/);
    assert.match(readFileSync(PAGE, 'utf8'), /<title>Reject: Tax</);
  });

  it('follows typing in the plan, unsaved code, and files that come and go', async () => {
    const plan = await showPlan(PLAN);
    await replace(plan, 'till/nowhere.ts', 'till/later.ts');
    await eventually(() =>
      assert.deepEqual(
        problemsOf(plan).map(({ range }) => plan.getText(range)),
        ['till/later.ts'],
      ),
    );
    write({ 'till/later.ts': 'export {};\n' });
    await hasLens(plan, /^1: Approve/);
    const code = await vscode.workspace.openTextDocument(uriOf('till/tax.ts'));
    await replace(code, 'taxFor', 'levy');
    await hasLens(plan, /^3: (missing|stale)/m);
    await replace(code, 'levy', 'taxFor');
    await hasLens(plan, /^1: Approve/);
    rmSync(join(root, 'till/later.ts'));
    await hasLens(plan, /^4: missing/m);
  });

  it('has a hover and a definition for a reference that resolves, and none for one that does not', async () => {
    const plan = await showPlan(PLAN);
    const definitions = (text: string) =>
      executeCommand<vscode.LocationLink[]>('vscode.executeDefinitionProvider', plan.uri, positionOf(plan, text));
    assert.deepEqual(
      (await definitions('taxFor')).map((link) => [link.targetUri.fsPath, link.targetRange.start.line]),
      [[join(root, 'till/tax.ts'), 2]],
    );
    assert.deepEqual(await definitions('till/nowhere'), []);
    const hovers = await executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      plan.uri,
      positionOf(plan, 'taxFor'),
    );
    assert.match(
      hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join(),
      /export function taxFor/,
    );
  });

  it('offers a quick fix that changes only the wrong text', async () => {
    const plan = await showPlan('# Tax\n\n1. Update `taxFor()` at `till/tax.ts:40` to round.\n');
    await hasLens(plan, /^3: stale/m);
    // The editor soon drops the commands of actions that it listed, so on a busy machine one may arrive without.
    const fix = await eventually(async () => {
      const actions = await executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        plan.uri,
        problemsOf(plan)[0].range,
        'quickfix',
      );
      const command = actions.find(({ isPreferred }) => isPreferred)?.command;
      assert.equal(command?.command, 'planproof.remedy');
      return command;
    });
    await executeCommand(fix.command, ...fix.arguments!);
    assert.equal(plan.getText(), '# Tax\n\n1. Update `taxFor()` at `till/tax.ts:3` to round.\n');
  });

  it('finds no fault in a ticked step, and shows that it was built', async () => {
    const plan = await showPlan('# Tax\n\n- [x] Create `till/tax.ts`.\n- [ ] Create `till/receipt.ts`.\n');
    await hasLens(plan, /^1: Approve.*\n1: 1 of 2 steps built · 1 gap\n3: done\n4: not started: .*$/);
    assert.deepEqual(problemsOf(plan), []);
  });

  it('audits an untitled buffer, a YAML plan, and a plan outside the workspace', async () => {
    write({ 'till/plan.yaml': 'steps:\n  - Modify `till/nowhere.ts`\n' });
    await hasLens(await show('till/plan.yaml'), /^2: missing/m);
    const outside = vscode.Uri.file(scratchFolder({ 'brave-otter.md': PLAN }).path('brave-otter.md'));
    for (const document of [
      await vscode.workspace.openTextDocument({ content: PLAN, language: 'markdown' }),
      await vscode.workspace.openTextDocument(outside),
    ]) {
      await executeCommand('planproof.audit', document.uri);
      await hasLens(document, /^3: correct\n4: missing/m);
    }
  });

  it('audits a selection on its own lines, also as they move', async () => {
    write({ 'till/chat.md': '1. Modify `till/not-selected.ts`.\n\n- Modify `till/nowhere.ts`.\n\nThanks.\n' });
    const chat = await show('till/chat.md');
    vscode.window.activeTextEditor!.selection = new vscode.Selection(2, 4, 3, 0);
    await executeCommand('planproof.auditSelection');
    await replace(chat, '1. ', 'Hello.\n\n1. ');
    await hasLens(chat, /^5: Reject \(selection only\): 1 missing.*\n5: missing.*$/);
  });

  it("keeps a plan's own decision and problems beside a selection's", async () => {
    const plan = await showPlan(PLAN);
    await hasLens(plan, /^1: Reject/);
    vscode.window.activeTextEditor!.selection = new vscode.Selection(2, 0, 3, 0);
    await executeCommand('planproof.auditSelection');
    await hasLens(plan, /^1: Reject: .*\n3: Approve \(selection only\).*\n3: correct\n4: missing/);
    assert.equal(problemsOf(plan).length, 1);
    await executeCommand('planproof.audit', plan.uri);
    await hasLens(plan, /^1: Reject: .*\n3: correct\n4: missing/);
  });

  it('shows as many lenses as the setting asks for', async () => {
    const plan = await showPlan(PLAN);
    const settings = vscode.workspace.getConfiguration('planproof');
    await settings.update('lenses', 'problems', true);
    await hasLens(plan, /^1: Reject.*\n4: missing.*$/).finally(() => settings.update('lenses', undefined, true));
  });

  it('opens nothing where the page cannot be written', async () => {
    write({ 'diagrams/plan-review.html': '<p>Mine</p>', 'till/draft.md': PLAN });
    await executeCommand('planproof.audit', uriOf('till/draft.md'));
    assert.equal(readFileSync(PAGE, 'utf8'), '<p>Mine</p>');
    assert.deepEqual(
      vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label)),
      [],
    );
  });
});
