import { diffArrays } from 'diff';
import * as vscode from 'vscode';
import type { Validation } from '../../validate/result';
import { findingText } from '../../validate/write/report-text';

const SEVERITIES = {
  critical: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Hint,
};
const MOST_EDITS = 500;

export interface Marks {
  /** `text` is the plan as it was validated. */
  show(document: vscode.TextDocument, text: string, validation: Validation): void;
}

/** Findings and open questions on a plan's lines. Each follows its line through edits, and goes when that line is changed. */
export function createMarks(subscriptions: vscode.Disposable[]): Marks {
  const collection = vscode.languages.createDiagnosticCollection('planproof-validate');
  const shown = new WeakMap<vscode.TextDocument, { text: string; validation: Validation }>();

  function draw(document: vscode.TextDocument): void {
    const last = shown.get(document);
    if (!last) return;
    const rows = rowsNow(last.text, document.getText());
    const marks = [
      ...last.validation.findings.map((finding) => ({
        line: finding.line,
        message: findingText(finding),
        severity: SEVERITIES[finding.severity],
        code: finding.auditor,
      })),
      ...last.validation.questions.map(({ line, prompt, topic }) => ({
        line,
        message: `Open question: ${prompt}`,
        severity: vscode.DiagnosticSeverity.Information,
        code: topic,
      })),
    ];
    collection.set(
      document.uri,
      marks.flatMap(({ line, message, severity, code }) => {
        // What the plan as a whole lacks stands on its first line.
        const row = line === undefined ? 0 : rows[line - 1];
        if (row === undefined) return [];
        const { range, firstNonWhitespaceCharacterIndex: start } = document.lineAt(row);
        return Object.assign(new vscode.Diagnostic(range.with(new vscode.Position(row, start)), message, severity), {
          source: 'Planproof validate',
          code,
        });
      }),
    );
  }

  subscriptions.push(
    collection,
    vscode.workspace.onDidChangeTextDocument(({ document }) => draw(document)),
    vscode.workspace.onDidCloseTextDocument((document) => collection.delete(document.uri)),
  );
  return {
    show(document, text, validation) {
      shown.set(document, { text, validation });
      draw(document);
    },
  };
}

/** For each row of `before`, its row in `after`, where it is still there. */
function rowsNow(before: string, after: string): (number | undefined)[] {
  let next = 0;
  return (diffArrays(before.split(/\r?\n/), after.split(/\r?\n/), { maxEditLength: MOST_EDITS }) ?? []).flatMap(
    ({ value, added, removed }) => {
      const rows = value.map(() => (removed ? undefined : next++));
      return added ? [] : rows;
    },
  );
}
