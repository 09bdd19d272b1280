import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';

describe('the manifest', () => {
  const extension = vscode.extensions.getExtension('planproof.planproof')!;
  const { commands, configuration, walkthroughs } = extension.packageJSON.contributes;

  it('declares no command that is not registered', async () => {
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      commands.map(({ command }: any) => command).filter((id: string) => !registered.includes(id)),
      [],
    );
  });

  it('lets no repository choose where code is sent, what is run or who approves', () => {
    const settings = Object.assign({}, ...configuration.map(({ properties }: any) => properties));
    const guarded = Object.keys(settings).filter((key) => /\.model\.|review\.mode|skipGate/.test(key));
    assert.ok(guarded.includes('planproof.model.endpoint'));
    for (const key of guarded) assert.match(settings[key].scope, /^(machine|application)$/, key);
  });

  it('ships what the walkthrough shows', () => {
    for (const { media } of walkthroughs[0].steps)
      assert.ok(existsSync(join(extension.extensionPath, media.image ?? media.markdown)));
  });
});
