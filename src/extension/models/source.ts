import * as vscode from 'vscode';
import type { ModelSource } from '../../models/model';
import { isNoModel, type SettingsStore } from '../../models/settings';
import type { Host } from '../host';

export const SECTION = 'planproof.model';

export const EDITOR_SETTINGS: SettingsStore = {
  valueOf: (setting) => vscode.workspace.getConfiguration(SECTION).get(setting),
  labelOf: (setting) => `${SECTION}.${setting}`,
};

/** A key is kept under its server, so that a change of endpoint never sends it to another. */
export function keyNameOf(url: string): string {
  return `${SECTION}.key ${new URL(url).origin}`;
}

/** The endpoint or agent that the person's settings name, else one of the editor's own models. */
export function editorModels(host: Host): ModelSource {
  return async (mode, signal, forecast) => {
    if (!vscode.workspace.isTrusted && !isNoModel(EDITOR_SETTINGS.valueOf('name')))
      return { reason: 'In Restricted Mode nothing is sent to a model, and no agent is started.' };
    const [{ modelSource }, { hasConsent }, { editorOffer }] = await Promise.all([
      import('../../models/source'),
      import('../../models/consent'),
      import('./editor-chat'),
    ]);
    return modelSource({
      ...EDITOR_SETTINGS,
      env: process.env,
      apiKey: (url) => host.context.secrets.get(keyNameOf(url)),
      consent: (destination) => hasConsent(destination, host.asker, signal, forecast),
      ownModel: (settings) => editorOffer(settings, signal),
    })(mode, signal, forecast);
  };
}
