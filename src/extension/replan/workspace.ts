import { basename, dirname, join, posix } from 'node:path';
import * as vscode from 'vscode';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { unitSettings } from '../../replan/settings';
import { listUnits, SPEC_FILE, targetOf, type UnitWorkspace } from '../../replan/units';
import { asPlainText } from '../feedback';
import { workspaceRoots } from '../roots';

export interface UnitTarget {
  readonly workspace: UnitWorkspace;
  /** As `routeUnit` takes it. */
  readonly name: string;
}

export function workspaceAt(root: string): UnitWorkspace {
  const settings = vscode.workspace.getConfiguration('planproof.units', vscode.Uri.file(root));
  return { root, settings: unitSettings((name) => settings.get(name)) };
}

export function workspaceOf(uri: vscode.Uri): UnitWorkspace {
  return workspaceAt(vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? dirname(uri.fsPath));
}

/** The unit in whose folder a file stands. */
export function unitOf(uri: vscode.Uri): UnitTarget | undefined {
  if (uri.scheme !== 'file') return undefined;
  const workspace = workspaceOf(uri);
  const { featuresFolder, fixFolder } = workspace.settings;
  const folder = pathWithin(workspace.root, dirname(uri.fsPath)) ?? '';
  return folder && [featuresFolder, fixFolder].includes(posix.dirname(folder))
    ? { workspace, name: `./${folder}` }
    : undefined;
}

export function isUnitSpec(uri: vscode.Uri): boolean {
  return unitOf(uri) !== undefined && basename(uri.fsPath).toLowerCase() === SPEC_FILE.toLowerCase();
}

/** The unit of the file that a menu or lens passed, else of one in view, else the one that the person picks. */
export async function chooseUnit(target: unknown): Promise<UnitTarget | undefined> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const uris =
    target instanceof vscode.Uri
      ? [target]
      : [activeTextEditor, ...visibleTextEditors].flatMap((editor) => editor?.document.uri ?? []);
  const known = uris.map(unitOf).find(Boolean);
  if (known) return known;
  const workspaces = workspaceRoots().map(workspaceAt);
  const items = (
    await Promise.all(
      workspaces.map(async (workspace) =>
        (await listUnits(workspace)).map((unit) => ({
          label: asPlainText(unit.slug),
          description: asPlainText(vscode.workspace.asRelativePath(join(workspace.root, unit.folder ?? ''))),
          workspace,
          name: targetOf(unit),
        })),
      ),
    )
  ).flat();
  if (items.length && !(target instanceof vscode.Uri))
    return vscode.window.showQuickPick(items, { title: 'Which unit?', matchOnDescription: true });
  const { featuresFolder, fixFolder } = workspaces[0]?.settings ?? unitSettings();
  const what = target instanceof vscode.Uri ? 'This file is not part of a unit' : 'This workspace has no unit';
  throw new PlanproofError(
    'unit-unknown',
    `${what}. A unit is a folder in ${featuresFolder} or ${fixFolder}; the planproof.units settings name other folders.`,
  );
}
