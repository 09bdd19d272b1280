import { unwatchFile, watchFile } from 'node:fs';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { declareTrait, setPreference, setSwitch } from '../../tune/change';
import { inspectTuning } from '../../tune/inspect';
import { profileFile, registryFile, switchesFile } from '../../tune/state';
import type { TuneAction } from '../../tune/view';
import { asPlainText, showError } from '../feedback';
import type { PanelView } from '../panel/panel';

const WATCH_INTERVAL_MS = 1000;
const CONFIRMATION_MS = 8000;

export interface TuneSession {
  refresh(): Promise<void>;
  act(action: TuneAction): Promise<void>;
}

/** Keeps the view true to the files, which the CLI and other windows change too. */
export function tuneSession(view: PanelView<'tune'>, subscriptions: vscode.Disposable[]): TuneSession {
  const inTurn = pLimit(1);
  const refresh = (): Promise<void> => inTurn(async () => view.update(await inspectTuning()));
  const onChange = (): void => void refresh().catch(showError);
  // Polling also sees a file whose folder does not exist yet.
  for (const { path } of [switchesFile(), registryFile(), profileFile()]) {
    watchFile(path, { interval: WATCH_INTERVAL_MS, persistent: false }, onChange);
    subscriptions.push(new vscode.Disposable(() => unwatchFile(path, onChange)));
  }
  return {
    refresh,
    async act(action) {
      const line = await inTurn(change, action).finally(refresh);
      if (line) vscode.window.setStatusBarMessage(`$(check) ${asPlainText(line)}`, CONFIRMATION_MS);
    },
  };
}

async function change(action: TuneAction): Promise<string | undefined> {
  switch (action.type) {
    case 'refresh':
      return undefined;
    case 'switch':
      return setSwitch(action.name, action.on);
    case 'set':
      return setPreference(action.id, action.preference);
    case 'declare':
      return declareTrait(action.trait, String(action.value));
  }
}
