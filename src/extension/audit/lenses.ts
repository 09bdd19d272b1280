import * as vscode from 'vscode';
import { NOT_CHECKED } from '../../audit/checks/check';
import { CLASSES } from '../../audit/classes';
import { certainFixes } from '../../audit/findings/mend';
import type { Finding, Report, ReportItem } from '../../audit/report';
import { uniqueBy } from '../../base/collections';
import { errorCode } from '../../base/errors';
import { plural, shorten } from '../../base/words';
import { uncheckedNotes } from '../../report/coverage';
import { decisionLook, rationaleOf, isProblem, problemsFirst, STATUS_LOOKS, statusOf } from '../../report/looks';
import { asPlainText, messageOf } from '../feedback';
import type { Host } from '../host';
import { marked } from '../job-lenses';
import type { Audit, Scope } from './audits';

const REMINDER_MS = 5000;

type Filter = (item: ReportItem) => boolean;

/** By the setting `planproof.lenses`. */
const FILTERS: Readonly<Record<string, Filter>> = {
  all: () => true,
  steps: (item) => isProblem(item) || standsAlone(item),
  problems: isProblem,
  decision: () => false,
};

export function lensProvider({ audits, jobLenses, context }: Host): vscode.CodeLensProvider {
  const changed = new vscode.EventEmitter<void>();
  let reminder: NodeJS.Timeout | undefined;
  // VS Code waits before it asks for new lenses, and forgets to if the editor loses the focus meanwhile.
  const refresh = (): void => {
    clearTimeout(reminder);
    reminder = setTimeout(() => changed.fire(), REMINDER_MS);
    changed.fire();
  };
  context.subscriptions.push(
    audits.onDidChange(refresh),
    jobLenses.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor ?? refresh()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('planproof.lenses') && refresh()),
    new vscode.Disposable(() => clearTimeout(reminder)),
  );
  return {
    onDidChangeCodeLenses: changed.event,
    async provideCodeLenses(document) {
      clearTimeout(reminder);
      const audit = await audits.earliest(document);
      if (!audit) return [];
      const selection = await audits.earliest(document, 'selection');
      const setting = vscode.workspace.getConfiguration('planproof', document).get<string>('lenses', '');
      const isShown = FILTERS[setting] ?? isProblem;
      const others = (await jobLenses.commandsFor(document)).filter(
        ({ step }) => !step || (setting !== 'decision' && (step.isProblem || setting !== 'problems')),
      );
      const taken = new Set(others.map(({ step }) => step?.line));
      const items = uniqueBy(
        problemsFirst(
          audit.report?.items.filter((item) => isShown(item) && (addsToWork(item) || !taken.has(item.line))) ?? [],
        ),
        (item) => item.line,
      );
      return [
        ...(audit.lines ? [] : decisionLenses(audit, document.uri)),
        ...others.map(({ step, ...command }) => lensAt(step?.line ?? 1, command)),
        ...(selection ? decisionLenses(selection, document.uri) : []),
        ...items.map((item) => lensAt(item.line, itemCommand(item, document.uri))),
      ];
    },
  };
}

/** A step's lens from verify already says that its tick is false. */
function addsToWork({ findings }: ReportItem): boolean {
  return findings.some((finding) => isProblem(finding) && finding.code !== 'ticked-not-done');
}

function lensAt(line: number, command: vscode.Command): vscode.CodeLens {
  return new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), command);
}

/** A step, decision, assumption or constraint, or a block that the dry run speaks of, as against a title, running prose or the details under a step. */
function standsAlone({ shape, kind, checked, opensStep = false, text, findings }: ReportItem): boolean {
  if (shape === 'row') return false;
  if (shape === 'code') return findings.some(({ code }) => code === 'code-checked' || code === NOT_CHECKED);
  const isClaim = ['decision', 'assumption', 'constraint'].includes(kind) && shape !== 'heading' && !text.endsWith(':');
  return checked || isClaim || opensStep;
}

/** A decision stands on the first line of what it is about. */
function decisionLenses(audit: Audit, uri: vscode.Uri): vscode.CodeLens[] {
  return decisionCommands(audit, uri).map((command) => lensAt((audit.lines?.[0] ?? 0) + 1, command));
}

function decisionCommands({ report, error, lines }: Audit, uri: vscode.Uri): vscode.Command[] {
  const scope: Scope = lines ? 'selection' : 'plan';
  const show = { command: 'planproof.showPanel', arguments: [uri, undefined, scope] };
  // A plan that is still being started is no failure.
  if (!report)
    return errorCode(error) === 'plan-empty'
      ? []
      : [{ ...show, title: marked('error', asPlainText(shorten(messageOf(error), 120))) }];
  const { icon, label } = decisionLook(report);
  const fixes = certainFixes(report).length;
  return [
    { ...show, title: marked(icon, `${label}: ${tally(report)}`), tooltip: rationaleOf(report) },
    ...(fixes
      ? [
          {
            title: `Fix all (${fixes})`,
            command: 'planproof.fixAll',
            arguments: [uri, scope],
            tooltip: 'Apply the corrections that are certain',
          },
        ]
      : []),
  ];
}

function tally({ counts, checked, items }: Report): string {
  const problems = CLASSES.toReversed()
    .filter((name) => name !== 'correct' && counts[name])
    .map((name) => `${counts[name]} ${name}`);
  return [problems.join(', '), `${checked} of ${plural(items.length, 'item')} checked`].filter(Boolean).join(' · ');
}

function itemCommand(item: ReportItem, uri: vscode.Uri): vscode.Command {
  const status = statusOf(item);
  const { icon, label, meaning } = STATUS_LOOKS[status];
  const alarms = problemsFirst(item.findings.filter(isProblem));
  const reason = alarms[0]
    ? `: ${reasonOf(alarms[0])}${alarms.length > 1 ? `, and ${alarms.length - 1} more` : ''}`
    : '';
  const waived = !alarms.length && item.findings.some(({ waiver }) => waiver) ? ' (waived)' : '';
  const notes = uncheckedNotes(item);
  const partly = status === 'correct' && notes.length ? ', partly checked' : '';
  return {
    title: status === 'unchecked' ? label : marked(icon, label + reason + waived + partly),
    tooltip: [...alarms.map(({ message }) => message), ...notes].join('\n') || meaning,
    command: 'planproof.showPanel',
    arguments: [uri, item.line],
  };
}

function reasonOf({ summary, waiver, model }: Finding): string {
  return asPlainText(`${shorten(summary, 70)}${waiver ? ' (accepted)' : ''}${model ? ` (judged by ${model})` : ''}`);
}
