import { join } from 'node:path';
import * as vscode from 'vscode';
import { alarmsOf, decisionFor } from '../../audit/decision';
import type { Finding } from '../../audit/report';
import { rangeOf } from '../documents';
import type { Audits } from './audits';

const { Error: Severe, Warning, Information } = vscode.DiagnosticSeverity;
const SEVERITIES = { reject: Severe, revise: Warning, approve: Information };

export function registerDiagnostics(audits: Audits): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('planproof');
  return vscode.Disposable.from(
    collection,
    audits.onDidChange((document) => {
      const report = audits.latest(document)?.report;
      collection.set(
        document.uri,
        report && alarmsOf(report).map((finding) => diagnosticOf(finding, report.root, document.uri)),
      );
    }),
  );
}

export function locationOf(uri: vscode.Uri, line: number): vscode.Location {
  return new vscode.Location(uri, new vscode.Position(line - 1, 0));
}

function diagnosticOf(finding: Finding, root: string, plan: vscode.Uri): vscode.Diagnostic {
  const { message, waiver, model } = finding;
  const text = [message, waiver && `Accepted: ${waiver.reason}`, model && `Judged by ${model}.`]
    .filter(Boolean)
    .join(' ');
  const diagnostic = new vscode.Diagnostic(rangeOf(finding.range), text, SEVERITIES[decisionFor(finding)]);
  diagnostic.source = 'Planproof';
  diagnostic.code = finding.code;
  diagnostic.relatedInformation = finding.evidence.flatMap((evidence) => {
    if (evidence.kind === 'plan') return [{ location: locationOf(plan, evidence.line), message: evidence.text }];
    if (evidence.kind !== 'code') return [];
    const quoted = evidence.excerpt?.text.split('\n')[evidence.line - evidence.excerpt.line]?.trim();
    return [
      {
        location: locationOf(vscode.Uri.file(join(root, evidence.file)), evidence.line),
        message: quoted || evidence.file,
      },
    ];
  });
  return diagnostic;
}
