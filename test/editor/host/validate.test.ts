import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Validation } from '../../../src/validate/result';
import { KIRO_REQUIREMENTS, KIRO_TASKS, without } from '../../validate/fixtures';
import { closeEditors, eventually, show, uriOf, write } from '../support/host';

describe('validate in the editor', () => {
  after(closeEditors);

  it('validates the unsaved text, and marks lines until they are changed', async () => {
    const saved = without(KIRO_TASKS, /- \[ \] 1\.2.*\n.*\n/);
    write({ 'validate/tasks.md': saved });
    const document = await show('validate/tasks.md');
    const edit = (change: (builder: vscode.WorkspaceEdit) => void) => {
      const builder = new vscode.WorkspaceEdit();
      change(builder);
      return vscode.workspace.applyEdit(builder);
    };
    const marks = () =>
      vscode.languages
        .getDiagnostics(document.uri)
        .filter(({ source }) => source === 'Planproof validate')
        .map(({ range, severity, code }) => `${range.start.line + 1} ${vscode.DiagnosticSeverity[severity]} ${code}`);

    await edit((builder) =>
      builder.insert(document.uri, new vscode.Position(7, 0), '- [ ] 3. Add a registry, for future formats\n'),
    );
    const result = await vscode.commands.executeCommand<Validation>('planproof.validate', document.uri, {
      request: KIRO_REQUIREMENTS,
    });
    assert.equal(result.status, 'BLOCKED');
    assert.deepEqual(marks(), ['1 Error traceability', '8 Information scope']);
    assert.match(readFileSync(uriOf('validate/tasks.audit.md').fsPath, 'utf8'), /^AUDIT: BLOCKED$/m);
    assert.equal(readFileSync(document.uri.fsPath, 'utf8'), saved);

    await edit((builder) => builder.insert(document.uri, new vscode.Position(1, 0), '\n\n'));
    await eventually(() => assert.deepEqual(marks(), ['1 Error traceability', '10 Information scope']));
    await edit((builder) => builder.delete(document.uri, document.lineAt(9).range));
    await eventually(() => assert.deepEqual(marks(), ['1 Error traceability']));
  });
});
