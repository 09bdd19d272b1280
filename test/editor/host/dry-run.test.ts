import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { createAudits } from '../../../src/extension/audit/audits';
import { closeEditors, eventually } from '../support/host';

describe('look-ups before the dry run', () => {
  const subscriptions: vscode.Disposable[] = [];
  after(async () => {
    vscode.Disposable.from(...subscriptions).dispose();
    await closeEditors();
  });

  it('publishes them first when cold, and audits only once for typing where that was quick', async () => {
    const calls: boolean[] = [];
    let endDryRun = (): void => undefined;
    const engine = {
      prepare: () => undefined,
      onDidChangeCode: new vscode.EventEmitter().event,
      async audit({ origin }: { origin: string }, _root: string, { lookUpsOnly }: { lookUpsOnly: boolean }) {
        if (origin === 'untitled') calls.push(lookUpsOnly);
        if (origin === 'untitled' && calls.length === 2) await new Promise<void>((resolve) => (endDryRun = resolve));
        return { items: [], pending: lookUpsOnly };
      },
    };
    const audits = createAudits(engine as any, { of: async () => '/shop' } as any, subscriptions);
    const plan = await vscode.workspace.openTextDocument({ content: '1. Round.\n', language: 'markdown' });
    // The clock stands still, so that the dry run counts as quick on any machine.
    const now = Object.getOwnPropertyDescriptor(performance, 'now');
    Object.defineProperty(performance, 'now', { value: () => 0, configurable: true });
    try {
      let isWhole = false;
      const whole = audits.start(plan).finally(() => (isWhole = true));
      assert.equal((await audits.earliest(plan))?.report?.pending, true);
      await eventually(() => assert.deepEqual(calls, [true, false]));
      assert.deepEqual([isWhole, audits.latest(plan)?.report?.pending], [false, true]);
      endDryRun();
      assert.equal((await whole).pending, false);
    } finally {
      if (now) Object.defineProperty(performance, 'now', now);
      else Reflect.deleteProperty(performance, 'now');
    }

    const edit = new vscode.WorkspaceEdit();
    edit.insert(plan.uri, new vscode.Position(1, 0), '2. Print.\n');
    await vscode.workspace.applyEdit(edit);
    assert.equal((await audits.earliest(plan))?.report?.pending, false);
    assert.deepEqual(calls, [true, false, false]);
  });
});
