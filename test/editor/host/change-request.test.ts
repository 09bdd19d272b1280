import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import * as vscode from 'vscode';
import { auditPlan } from '../../../src/audit/audit';
import { openCodebase } from '../../../src/codebase/codebase';
import type * as Validate from '../../../src/extension/validate/session';
import { setPreference, setSwitch } from '../../../src/tune/change';
import { tunedAsker } from '../../../src/tune/tuned-asker';
import { scriptedAsker } from '../../support/asker';
import { KIRO_REQUIREMENTS, KIRO_TASKS } from '../../validate/fixtures';
import { closeEditors, root, uriOf, write } from '../support/host';

/** A panel's action cannot be sent from here, so the test makes a session of its own. Its lazy imports need a bundle. */
function bundledSession(): typeof Validate {
  const project = join(__dirname, '../../..');
  const outfile = join(project, '.cache/validate-session.cjs');
  const entryPoints = [join(project, 'src/extension/validate/session.ts')];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    supported: { 'dynamic-import': false },
  });
  return createRequire(__filename)(outfile);
}

describe('"Change request" under "Never ask"', () => {
  const subscriptions: { dispose(): void }[] = [];
  const setModel = (name?: string) => vscode.workspace.getConfiguration('planproof.model').update('name', name, true);
  before(async () => await setModel('none'));
  after(async () => {
    await setModel();
    for (const one of subscriptions) one.dispose();
    await setPreference('validate.request', 'always-ask');
    await setSwitch('tuning', false);
    await closeEditors();
  });

  it('asks for the request that the first run took unasked', async () => {
    write({ 'change/tasks.md': KIRO_TASKS, 'change/requirements.md': KIRO_REQUIREMENTS });
    await setSwitch('tuning', true);
    await setPreference('validate.request', 'never-ask');
    const person = scriptedAsker({
      'validate.request': undefined,
      'validate.overwrite': ({ choices }) => choices[0]!.value,
    });
    const stored = new Map<string, unknown>();
    const update = async (key: string, value: unknown) => void stored.set(key, value);
    const host: any = {
      context: {
        subscriptions,
        workspaceState: { get: (key: string, absent: unknown) => stored.get(key) ?? absent, update },
      },
      roots: { of: async () => root },
      codebase: openCodebase,
      audit: (input: any) => auditPlan(input, openCodebase(root)),
      panelAsker: () => tunedAsker(person, () => undefined),
    };
    const show = (state: unknown) => stored.set('view', state);
    const session = bundledSession().createSession(host, {
      show,
      update: show,
      state: async () => stored.get('view'),
    } as any);
    const requestsAsked = () => person.asked.filter(({ kind }) => kind.id === 'validate.request').length;

    const first = await session.start(uriOf('change/tasks.md'), {});
    assert.ok(first?.requirements.length, first?.reason);
    assert.equal(requestsAsked(), 0);
    await session.act({ type: 'change-request' });
    assert.equal(requestsAsked(), 1);
  });
});
