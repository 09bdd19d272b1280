import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { PlanproofError } from '../base/errors';
import { gitOutput } from '../codebase/git';
import { inputOf } from './documents';
import type { Engine } from './engine';

export interface Roots {
  /**
   * The folder that a plan is checked against. It asks nothing: the person's choice, else the plan's workspace folder,
   * else the open folder in which most of the plan resolves, else the repository or folder that the plan lies in.
   */
  of(document: vscode.TextDocument): Promise<string>;
  choose(document: vscode.TextDocument, root: string): void;
}

export function workspaceRoots(): string[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri }) => uri.fsPath);
}

export function createRoots(engine: Engine): Roots {
  const chosen = new Map<string, string>();
  const guessed = new WeakMap<vscode.TextDocument, string>();

  async function guess(document: vscode.TextDocument, roots: readonly string[]): Promise<string> {
    const input = await inputOf(document);
    const scores = await Promise.all(
      roots.map((root) =>
        engine.audit(input, root).then(
          (report) =>
            report.items
              .flatMap((item) => item.findings)
              .filter((one) => one.evidence.some(({ kind }) => kind === 'code')).length,
          () => 0,
        ),
      ),
    );
    const best = Math.max(...scores);
    const root = roots[scores.indexOf(best)] ?? '';
    if (best) guessed.set(document, root);
    return root;
  }

  return {
    choose: (document, root) => void chosen.set(document.uri.toString(), root),
    async of(document) {
      const { uri } = document;
      const roots = workspaceRoots();
      const known = chosen.get(uri.toString()) ?? vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath;
      if (known !== undefined) return known;
      if (roots.length > 1) return roots.find((root) => root === guessed.get(document)) ?? guess(document, roots);
      if (roots[0] !== undefined) return roots[0];
      if (uri.scheme !== 'file')
        throw new PlanproofError('codebase-unreachable', 'No folder is open. Open the folder that the plan is about.');
      const folder = dirname(uri.fsPath);
      return vscode.Uri.file((await gitOutput(folder, ['rev-parse', '--show-toplevel']))?.trim() || folder).fsPath;
    },
  };
}
