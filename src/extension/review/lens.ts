import type * as vscode from 'vscode';
import { causeOf } from '../../base/errors';
import { readApproval } from '../../review/approval';
import { marked } from '../job-lenses';

export async function approvalLens(document: vscode.TextDocument, root: string): Promise<vscode.Command[]> {
  const show = { command: 'planproof.showOverview', arguments: [document.uri] };
  try {
    const { state, message } = await readApproval(
      root,
      document.uri.fsPath,
      document.isDirty ? document.getText() : undefined,
    );
    if (state === 'none') return [];
    return [
      {
        ...show,
        title:
          state === 'approved'
            ? marked('verified', 'Approved by you')
            : marked('unverified', 'Approval void: edited since'),
        tooltip: message,
      },
    ];
  } catch (error) {
    return [{ ...show, title: marked('warning', 'Approval cannot be read'), tooltip: causeOf(error) }];
  }
}
