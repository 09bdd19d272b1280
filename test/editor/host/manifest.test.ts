import assert from 'node:assert/strict';
import * as vscode from 'vscode';

describe('the manifest', () => {
  it('activates', async () => {
    await vscode.extensions.getExtension('planproof.planproof')!.activate();
    assert.ok((await vscode.commands.getCommands()).includes('planproof.showPanel'));
  });
});
