import { join } from 'node:path';
import * as vscode from 'vscode';
import { withExcerpt } from '../../audit/findings/excerpt';
import type { Finding, ShownEvidence } from '../../audit/report';
import { extensionOf } from '../../base/languages';
import { redactorFor } from '../../base/redact';
import { isProblem } from '../../report/looks';
import { rangeOf } from '../documents';
import type { Host } from '../host';
import { locationOf } from './diagnostics';

interface Target {
  readonly root: string;
  readonly finding: Finding;
  readonly code: Extract<ShownEvidence, { kind: 'code' }>;
  readonly location: vscode.Location;
}

/** Hovers and go-to-definition for the references that the audit resolved. */
export function navigationProvider({ audits, codebase }: Host): vscode.HoverProvider & vscode.DefinitionProvider {
  async function targetAt(document: vscode.TextDocument, position: vscode.Position): Promise<Target | undefined> {
    const report = (await audits.earliest(document))?.report;
    const targets = report?.items
      .flatMap((item) => item.findings)
      .flatMap((finding) => {
        const code = finding.evidence.find((evidence) => evidence.kind === 'code');
        // What a missing target's evidence shows is a suggestion, not the thing named.
        if (!code || finding.classification === 'missing' || !rangeOf(finding.range).contains(position)) return [];
        return [
          {
            root: report.root,
            finding,
            code,
            location: locationOf(vscode.Uri.file(join(report.root, code.file)), code.line),
          },
        ];
      });
    return targets?.reduce<Target | undefined>(
      (best, next) => (!best || rangeOf(best.finding.range).contains(rangeOf(next.finding.range)) ? next : best),
      undefined,
    );
  }

  return {
    async provideDefinition(document, position) {
      const target = await targetAt(document, position);
      return (
        target && [
          {
            originSelectionRange: rangeOf(target.finding.range),
            targetUri: target.location.uri,
            targetRange: target.location.range,
          },
        ]
      );
    },
    async provideHover(document, position) {
      const target = await targetAt(document, position);
      if (!target) return undefined;
      const { root, finding, code } = target;
      const quoted = await withExcerpt(code, codebase(root), redactorFor([{ text: document.getText() }]));
      const text = new vscode.MarkdownString();
      // A problem's message is in its diagnostic's hover already.
      text.appendText(
        isProblem(finding)
          ? `${code.file}:${code.line}`
          : finding.waiver
            ? `Waived: ${finding.waiver.reason}`
            : finding.message,
      );
      if (quoted.excerpt) text.appendCodeblock(quoted.excerpt.text, extensionOf(code.file).replace(/\W/g, ''));
      return new vscode.Hover(text, rangeOf(finding.range));
    },
  };
}
