import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { claude } from '../../../src/agents/adapters/claude';
import { scratchFolder } from '../../support/scratch';
import { closeEditors, eventually, root, show, uriOf, write } from '../support/host';

const GOOD = '1. Modify `tool/cart.ts` to round totals.\n';
const WAIVED =
  '1. Modify `tool/till.ts` to round totals. <!-- planproof: waive file-not-found "tool/till.ts": trust me -->\n';

async function callTool(input: object) {
  const { content } = await vscode.lm.invokeTool('planproof_audit_plan', { input, toolInvocationToken: undefined });
  return (content[0] as vscode.LanguageModelTextPart).value;
}

describe('the audit as a language-model tool', () => {
  before(() => write({ 'tool/cart.ts': 'export const total = 0;\n', 'tool/steps.md': GOOD }));
  after(closeEditors);

  it('audits text, ignores waivers, and writes no page', async () => {
    const hadPage = existsSync(uriOf('diagrams').fsPath);
    await eventually(async () =>
      assert.match(await callTool({ plan: GOOD, root }), /: approve\.[^]*only the user can approve/),
    );
    assert.match(await callTool({ plan: WAIVED }), /: reject\.[^]*plan:1: missing: .*\[file-not-found\]/);
    assert.equal(existsSync(uriOf('diagrams').fsPath), hadPage);
  });

  it('audits a file as it stands in the editor', async () => {
    await eventually(async () => assert.match(await callTool({ path: 'tool/steps.md' }), /: approve\./));
    await show('tool/steps.md');
    await vscode.window.activeTextEditor!.edit((edit) =>
      edit.insert(new vscode.Position(1, 0), '2. Modify `tool/till.ts` too.\n'),
    );
    assert.match(await callTool({ path: 'tool/steps.md' }), /plan:2: missing/);
  });

  it('refuses a file or a root outside the workspace', async () => {
    const outside = scratchFolder({ 'plan.md': GOOD });
    await assert.rejects(callTool({ path: outside.path('plan.md') }), /outside the workspace/);
    await assert.rejects(callTool({ plan: GOOD, root: outside.root }), /one of the open folders/);
  });
});

describe('the hook, from the palette', () => {
  /** Takes the first row of each pick until the command ends, since nothing tells when a quick pick has opened. */
  async function eventsAfter(command: string) {
    let isDone = false;
    void vscode.commands.executeCommand(command).then(() => (isDone = true));
    await eventually(async () =>
      assert.ok(isDone || void (await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem'))),
    );
    return Object.keys(JSON.parse(readFileSync(claude.settingsPath(), 'utf8')).hooks ?? {});
  }

  it('is installed in the agent that is picked, with the check at its stop, and taken out again', async () => {
    assert.deepEqual(await eventsAfter('planproof.installHook'), ['PreToolUse', 'Stop']);
    assert.deepEqual(await eventsAfter('planproof.uninstallHook'), []);
  });
});
