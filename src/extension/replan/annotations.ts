import { posix } from 'node:path';
import * as vscode from 'vscode';
import { redactorFor } from '../../base/redact';
import { plannedIn } from '../../replan/planned';
import { layerMap } from '../../replan/layers';
import { readLedger } from '../../replan/ledger';
import { lintPhases } from '../../replan/lint';
import { readSpec } from '../../replan/spec';
import { fileIn, readInside, SPEC_FILE } from '../../replan/units';
import { messageOf } from '../feedback';
import { unitOf, workspaceOf } from './workspace';

const MOST_MARKS = 500;

/** Other workflows have a `spec.md` too: outside a unit, only phases that declare a layer ask for this lint. */
export function specDiagnostics(document: vscode.TextDocument): vscode.Diagnostic[] {
  return orFailure(document, () => {
    const { phases } = readSpec(document.getText());
    if (!unitOf(document.uri) && !phases.some(({ layer }) => layer)) return [];
    const lints = lintPhases(
      phases,
      layerMap(workspaceOf(document.uri).settings.layers),
      redactorFor([{ text: document.getText() }]),
    );
    return lints.flatMap(({ phase, problems }) =>
      problems.map(({ box, reason, line, endLine }) =>
        Object.assign(diagnostic(document, line, endLine, `${phase}: ${reason}`), { code: `box-${box}` }),
      ),
    );
  });
}

export function ledgerDiagnostics(document: vscode.TextDocument): vscode.Diagnostic[] {
  return orFailure(document, () =>
    unitOf(document.uri)
      ? readLedger(document.getText()).notes.map(({ line, message }) => diagnostic(document, line, line, message))
      : [],
  );
}

export async function ledgerLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  const unit = unitOf(document.uri);
  if (!unit) return [];
  const { root } = unit.workspace;
  const rows = readLedger(document.getText())
    .open.filter(({ route }) => route === 'replan')
    .slice(0, MOST_MARKS);
  // A SPEC that cannot be read has no phases yet; the command then names the cause.
  const planned = await fileIn(root, posix.normalize(unit.name), SPEC_FILE)
    .then(async (path) => plannedIn(readSpec((path && (await readInside(root, path))?.text) ?? ''), rows))
    .catch(() => undefined);
  return rows.map(({ id, line }) => {
    const phases = planned?.get(id) ?? [];
    const command = phases.length
      ? { title: `$(check) Planned in ${phases.join(', ')}`, command: 'planproof.route' }
      : { title: '$(git-branch) Replan findings', command: 'planproof.replan' };
    return new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), { ...command, arguments: [document.uri] });
  });
}

/** A file that cannot be checked must not look clean. */
function orFailure(document: vscode.TextDocument, check: () => vscode.Diagnostic[]): vscode.Diagnostic[] {
  try {
    return check().slice(0, MOST_MARKS);
  } catch (error) {
    return [diagnostic(document, 1, 1, messageOf(error))];
  }
}

function diagnostic(document: vscode.TextDocument, line: number, endLine: number, message: string): vscode.Diagnostic {
  const start = new vscode.Position(line - 1, document.lineAt(line - 1).firstNonWhitespaceCharacterIndex);
  const range = new vscode.Range(start, document.lineAt(endLine - 1).range.end);
  return Object.assign(new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning), {
    source: 'Planproof',
  });
}
