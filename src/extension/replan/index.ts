import * as vscode from 'vscode';
import { once } from '../../base/collections';
import type { Host } from '../host';
import type { Session } from './session';

const MARKDOWN = { language: 'markdown', scheme: 'file' };
const TYPING_PAUSE_MS = 250;

const isLedger = ({ uri }: vscode.TextDocument): boolean =>
  uri.scheme === 'file' && /\/review-findings\.md$/i.test(uri.path);
const isSpec = ({ uri }: vscode.TextDocument): boolean => uri.scheme === 'file' && /\/spec\.md$/i.test(uri.path);

export function registerReplan(host: Host): void {
  const view = host.panel.view('replan', {
    onAction: async (action) => (await session()).act(action),
    onOpen: async () => (await session()).act({ type: 'refresh' }),
  });
  const session: () => Promise<Session> = once(async () => (await import('./session')).createSession(host, view));
  host.command('planproof.replan', async (target?: unknown) => (await session()).replan(target));
  host.command('planproof.route', async (target?: unknown) => (await session()).route(target));

  const diagnostics = vscode.languages.createDiagnosticCollection('planproof-phases');
  const lensesChanged = new vscode.EventEmitter<void>();
  const timers = new Map<vscode.TextDocument, NodeJS.Timeout>();

  async function check(document: vscode.TextDocument): Promise<void> {
    const { ledgerDiagnostics, specDiagnostics } = await import('./annotations');
    if (document.isClosed) return diagnostics.delete(document.uri);
    diagnostics.set(document.uri, (isSpec(document) ? specDiagnostics : ledgerDiagnostics)(document));
    if (isSpec(document)) lensesChanged.fire();
  }

  function checkSoon(document: vscode.TextDocument): void {
    if (!isSpec(document) && !isLedger(document)) return;
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => timers.delete(document) && void check(document), TYPING_PAUSE_MS),
    );
  }

  const checkAll = (): void => vscode.workspace.textDocuments.forEach(checkSoon);
  const saved = vscode.workspace.createFileSystemWatcher('**/{SPEC,spec,review-findings}.md');
  host.context.subscriptions.push(
    diagnostics,
    lensesChanged,
    saved,
    ...[saved.onDidCreate, saved.onDidChange, saved.onDidDelete].map((listen) =>
      listen((uri) => {
        lensesChanged.fire();
        void session().then((current) => current.fileChanged(uri));
      }),
    ),
    vscode.workspace.onDidOpenTextDocument(checkSoon),
    vscode.workspace.onDidCloseTextDocument(checkSoon),
    vscode.workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('planproof.units') && checkAll()),
    vscode.languages.registerCodeLensProvider(MARKDOWN, {
      onDidChangeCodeLenses: lensesChanged.event,
      provideCodeLenses: async (document) =>
        isLedger(document) ? (await import('./annotations')).ledgerLenses(document) : [],
    }),
  );
  checkAll();
}
