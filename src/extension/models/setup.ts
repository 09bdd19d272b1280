import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import { plural } from '../../base/words';
import { findAgents } from '../../models/agents/offer';
import { allowedDestinations, withdrawConsent } from '../../models/consent';
import { endpointProblem, isNoModel, NO_MODEL, readSettings, type SettingName } from '../../models/settings';
import { asPlainText, showMessage } from '../feedback';
import type { Host } from '../host';
import { listEditorModels } from './editor-chat';
import { EDITOR_SETTINGS, keyNameOf, SECTION } from './source';

async function save(values: Partial<Record<SettingName, string>>): Promise<void> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  for (const [name, value] of Object.entries(values))
    await settings.update(name, value, vscode.ConfigurationTarget.Global);
}

interface Row extends vscode.QuickPickItem {
  /** For the setting; an endpoint's model is asked for next. */
  readonly name?: string;
}

async function modelRows(): Promise<Row[]> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const [models, agents] = await Promise.all([
    listEditorModels().catch(() => []),
    findAgents(settings.get('agentCli'), { ...EDITOR_SETTINGS, env: process.env }),
  ]);
  const rows: Row[] = [
    ...models.map(({ name, vendor, id }) => ({
      label: asPlainText(name),
      description: asPlainText(vendor),
      name: `${vendor}/${id}`,
    })),
    ...agents.map(({ name, path }) => ({ label: name, description: asPlainText(`your agent, at ${path}`), name })),
    { label: 'An endpoint…', description: 'OpenAI-compatible or Anthropic, on this computer or elsewhere' },
    { label: 'No model', description: 'the built-in checks alone; nothing is sent', name: NO_MODEL },
  ];
  const current = settings.get('endpoint') && !isNoModel(settings.get('name')) ? undefined : settings.get('name');
  return rows.map((row) => (row.name === current ? { ...row, description: `${row.description} · in use` } : row));
}

export async function chooseModel(host: Host): Promise<void> {
  const row = await vscode.window.showQuickPick(modelRows(), {
    title: 'Which model should Planproof use?',
    placeHolder: 'Nothing is sent until you agree to it',
  });
  if (!row) return;
  if (!row.name) return chooseEndpoint(host);
  await save({ endpoint: undefined, name: row.name });
  void showMessage(`Planproof will use ${row.name === NO_MODEL ? 'no model' : row.label}.`);
}

async function chooseEndpoint(host: Host): Promise<void> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  const before = settings.get<string>('endpoint');
  const endpoint = (
    await vscode.window.showInputBox({
      title: 'Endpoint (1 of 3)',
      prompt: 'The base URL of the API.',
      placeHolder: 'http://localhost:11434/v1',
      value: before,
      ignoreFocusOut: true,
      validateInput: (text) => (endpointProblem(text.trim()) ? `It ${endpointProblem(text.trim())}.` : undefined),
    })
  )?.trim();
  if (!endpoint) return;
  const name = (
    await vscode.window.showInputBox({
      title: 'Model (2 of 3)',
      prompt: "The model's id at that endpoint.",
      value: endpoint === before ? settings.get('name') : '',
      ignoreFocusOut: true,
      validateInput: (text) => (text.trim() ? undefined : 'Name a model.'),
    })
  )?.trim();
  if (!name || (await askForKey(host, endpoint, 'API key (3 of 3)', 'keep')) === undefined) return;
  await save({ endpoint, name, ...(endpoint !== before && { protocol: undefined }) });
  void showMessage(`Planproof will use ${name} at ${new URL(endpoint).host}.`);
}

export async function setModelKey(host: Host): Promise<void> {
  const { endpoint } = readSettings(EDITOR_SETTINGS);
  if (!endpoint)
    throw new PlanproofError(
      'no-endpoint',
      'A key belongs to an endpoint, and none is set. Run "Planproof: Choose model" first.',
    );
  const key = await askForKey(host, endpoint, 'API key', 'remove');
  if (key !== undefined) void showMessage(`The key for ${new URL(endpoint).host} is ${key ? 'stored' : 'removed'}.`);
}

/** Stores what the person types. Undefined where they cancelled. */
async function askForKey(
  { context: { secrets } }: Host,
  endpoint: string,
  title: string,
  ifEmpty: 'keep' | 'remove',
): Promise<string | undefined> {
  const empty = (await secrets.get(keyNameOf(endpoint))) ? `to ${ifEmpty} the stored one` : 'if none is needed';
  const prompt = `For ${new URL(endpoint).host}, kept in the editor's secret storage. Leave it empty ${empty}.`;
  const key = (await vscode.window.showInputBox({ title, prompt, password: true, ignoreFocusOut: true }))?.trim();
  if (key) await secrets.store(keyNameOf(endpoint), key);
  else if (key === '' && ifEmpty === 'remove') await secrets.delete(keyNameOf(endpoint));
  return key;
}

export async function forgetConsent(): Promise<void> {
  const rows = (await allowedDestinations()).map((id) => ({ id, label: asPlainText(id), picked: true }));
  if (!rows.length) return void showMessage('No destination is always allowed. Planproof asks before each run.');
  const picked = await vscode.window.showQuickPick(rows, {
    title: 'Withdraw consent to these destinations',
    canPickMany: true,
  });
  if (!picked?.length) return;
  await withdrawConsent(picked.map(({ id }) => id));
  void showMessage(
    `Planproof will ask again before it sends to ${picked.length === 1 ? picked[0]?.id : plural(picked.length, 'destination')}.`,
  );
}
