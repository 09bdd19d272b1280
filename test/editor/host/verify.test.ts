import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import type { Verification } from '../../../src/verify/report';
import { closeEditors, eventually, lensesOf, show, write } from '../support/host';

const hasLenses = (document: vscode.TextDocument, pattern: RegExp) =>
  eventually(async () => assert.match((await lensesOf(document)).join('\n'), pattern));

describe('verify in the editor', () => {
  afterEach(closeEditors);

  it('shows progress once work begins, and follows it', async () => {
    write({ 'kiosk/plan.md': '# Kiosk\n\n- [ ] Create `kiosk/cart.ts`.\n- [ ] Create `kiosk/till.ts`.\n' });
    const plan = await show('kiosk/plan.md');
    await hasLenses(plan, /^1: Approve[^\n]*\n3: correct\n4: correct$/);

    write({ 'kiosk/cart.ts': 'export const items = [1];\n' });
    await hasLenses(plan, /^1: 1 of 2 steps built · 1 gap\n3: done[^]*\n4: not started: kiosk\/till.ts not created$/m);

    await vscode.window.activeTextEditor!.edit((edit) => edit.replace(new vscode.Range(3, 3, 3, 4), 'x'));
    await hasLenses(plan, /^4: ticked, but not started: /m);

    write({ 'kiosk/till.ts': 'export const due = 1;\n' });
    await hasLenses(plan, /^1: 2 of 2 steps built$/m);
  });

  it('verifies and then follows a file of any name, when asked', async () => {
    write({ 'booth/notes.md': '1. Create `booth/sign.ts`.\n2. Tell the team.\n' });
    const notes = await show('booth/notes.md');
    const report = await vscode.commands.executeCommand<Verification>('planproof.verify', notes.uri);
    assert.equal(report.decision, 'incomplete');
    await hasLenses(notes, /^1: 0 of 2 steps built · 1 not checked · 1 gap$[^]*^2: not checked$/m);

    const options = { input: { path: 'booth/notes.md', since: 'HEAD' }, toolInvocationToken: undefined };
    const { content } = await vscode.lm.invokeTool('planproof_verify_work', options);
    assert.match((content[0] as vscode.LanguageModelTextPart).value, /^incomplete\..*as asked[^]*booth\/sign\.ts/);
  });
});
