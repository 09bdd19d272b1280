import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { codebaseAround, isHomeOrTop, otherRepositoryOf } from '../agents/root';
import type { Finding } from '../audit/report';
import { PlanproofError } from '../base/errors';
import { inputOf } from './documents';
import type { Engine } from './engine';
import { showMessage } from './feedback';

export interface Roots {
  /**
   * The folder that a plan is checked against. It asks nothing: the person's choice, else the plan's workspace folder,
   * else the open folder or the plan's own repository, whichever holds most of what the plan names.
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
  const warned = new WeakSet<vscode.TextDocument>();

  /** How many of the plan's references each folder holds. Asked anew each time, since the plan and the code change. */
  async function scoresOf(document: vscode.TextDocument, roots: readonly string[]): Promise<number[]> {
    const input = await inputOf(document);
    const isResolved = ({ classification, evidence }: Finding): boolean =>
      classification !== 'missing' && evidence[0]?.kind === 'code';
    return Promise.all(
      roots.map((root) =>
        engine.audit(input, root).then(
          (report) => report.items.flatMap((item) => item.findings).filter(isResolved).length,
          () => 0,
        ),
      ),
    );
  }

  async function guess(document: vscode.TextDocument, open: readonly [string, ...string[]]): Promise<string> {
    const own = document.uri.scheme === 'file' ? await otherRepositoryOf(document.uri.fsPath, open) : undefined;
    const roots = own ? [own, ...open] : open;
    if (roots.length === 1) return open[0];
    const scores = await scoresOf(document, roots);
    const best = Math.max(...scores);
    // Where nothing resolves, the plan's repository may be one of notes.
    const root = (best ? roots[scores.indexOf(best)] : undefined) ?? open[0];
    if (own && root !== own && !warned.has(document)) {
      warned.add(document);
      void showMessage(
        `${basename(document.fileName)} lies in the repository ${basename(own)}, and is checked against ${basename(root)}. To change that, click the folder's name in the panel.`,
      );
    }
    return root;
  }

  return {
    choose: (document, root) => void chosen.set(document.uri.toString(), root),
    async of(document) {
      const { uri } = document;
      const known = chosen.get(uri.toString()) ?? vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath;
      if (known !== undefined) return known;
      const [first, ...others] = workspaceRoots();
      if (first !== undefined) return guess(document, [first, ...others]);
      const around = uri.scheme === 'file' ? await codebaseAround(dirname(uri.fsPath)) : undefined;
      if (around !== undefined && !isHomeOrTop(around)) return around;
      throw new PlanproofError('codebase-unreachable', 'No folder is open. Open the folder that the plan is about.');
    },
  };
}
