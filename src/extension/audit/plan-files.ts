import picomatch from 'picomatch';
import * as vscode from 'vscode';
import { PLAN_SELECTOR } from '../documents';

/** Whether the settings take this document for a plan. Only its name is looked at. */
export function isPlanByName(document: vscode.TextDocument): boolean {
  if (!vscode.languages.match(PLAN_SELECTOR, document)) return false;
  const settings = vscode.workspace.getConfiguration('planproof.plans', document);
  // Folders above the workspace say nothing about the files in it.
  const path = vscode.workspace.asRelativePath(document.uri, false).replaceAll('\\', '/').replace(/^\/+/, '');
  const matches = (key: string): boolean =>
    picomatch.isMatch(path, settings.get<string[]>(key, []).filter(Boolean), { dot: true, nocase: true });
  return matches('include') && !matches('exclude');
}
