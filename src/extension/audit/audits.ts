import * as vscode from 'vscode';
import { decide } from '../../audit/decision';
import type { Finding, Report } from '../../audit/report';
import { cached, groupBy } from '../../base/collections';
import { pathWithin } from '../../base/paths';
import type { RunOptions } from '../../base/run';
import type { PlanInput } from '../../plan/input';
import { inputOf } from '../documents';
import type { Engine } from '../engine';
import { isCancellation } from '../feedback';
import type { Roots } from '../roots';
import { isPlanByName } from './plan-files';

const TYPING_PAUSE_MS = 150;

/** The outcome of auditing one version of a document. */
export interface Audit {
  readonly version: number;
  readonly lines?: Lines;
  readonly report?: Report;
  readonly error?: unknown;
}

/** First and last line, 0-based. */
export type Lines = readonly [number, number];

/** Keeps the audits of the plans in view up to date with typing and with the code. It writes nothing. */
export interface Audits {
  /** Audits a document, or only some of its lines, and follows it from then on. */
  start(document: vscode.TextDocument, lines?: Lines, options?: RunOptions): Promise<Report>;
  /** The audit of the text as it is now. Undefined for a document that is not followed. */
  current(document: vscode.TextDocument): Promise<Audit | undefined>;
  /** The last audit, which may be of an earlier text. */
  latest(document: vscode.TextDocument): Audit | undefined;
  /** Shows this report of the document's present text, such as one with a model's findings, until the plan is edited. */
  replace(document: vscode.TextDocument, report: Report): void;
  readonly onDidChange: vscode.Event<vscode.TextDocument>;
}

interface Session {
  /** Whether a person asked for it, so that it stays whatever the file is called. */
  asked: boolean;
  lines?: Lines;
  root?: string;
  latest?: Audit;
  outdated: boolean;
  /** The code changed while an audit ran. That one may finish, or a file that is written all the time would hold up every verdict. */
  overtaken?: boolean;
  /** The audit that is due or under way. */
  run?: { readonly controller: AbortController; readonly done: Promise<void> };
}

export function createAudits(engine: Engine, roots: Roots, subscriptions: vscode.Disposable[]): Audits {
  const sessions = new Map<vscode.TextDocument, Session>();
  const changed = new vscode.EventEmitter<vscode.TextDocument>();
  const open = (document: vscode.TextDocument): Session =>
    cached(sessions, document, () => ({ asked: false, outdated: true }));

  function stop(session: Session): void {
    session.run?.controller.abort();
    session.run = undefined;
  }

  function close(document: vscode.TextDocument): void {
    const session = sessions.get(document);
    if (!session) return;
    stop(session);
    sessions.delete(document);
    changed.fire(document);
  }

  async function audit(
    document: vscode.TextDocument,
    session: Session,
    { signal, progress }: RunOptions,
  ): Promise<void> {
    const [{ version }, { lines, latest }] = [document, session];
    session.overtaken = false;
    const outcome = await (async () => {
      const input = lines ? selectionOf(document, lines) : await inputOf(document);
      session.root = await roots.of(document);
      const report = await engine.audit(input, session.root, { signal, progress });
      return {
        report: latest?.version === version && latest.report ? withJudgementsOf(latest.report, report) : report,
      };
    })().catch((error: unknown) => ({ error }));
    if (signal?.aborted || ('error' in outcome && isCancellation(outcome.error))) return;
    Object.assign(session, { latest: { version, lines, ...outcome }, outdated: false, run: undefined });
    changed.fire(document);
    if (session.overtaken)
      setTimeout(() => sessions.get(document) === session && !session.run && outdate(document, session));
  }

  /** A newer audit cancels an older one. */
  function run(document: vscode.TextDocument, session: Session, pause = 0, progress?: RunOptions['progress']): void {
    stop(session);
    const controller = new AbortController();
    const { signal } = controller;
    const done = new Promise((resolve) => setTimeout(resolve, pause)).then(() =>
      signal.aborted ? undefined : audit(document, session, { signal, progress }),
    );
    session.run = { controller, done };
  }

  /** A plan out of sight waits until it is looked at. */
  function outdate(document: vscode.TextDocument, session: Session): void {
    session.outdated = true;
    if (session.asked || isVisible(document)) run(document, session, TYPING_PAUSE_MS);
    else stop(session);
  }

  async function current(document: vscode.TextDocument): Promise<Audit | undefined> {
    const session =
      sessions.get(document) ?? (!document.isClosed && isPlanByName(document) ? open(document) : undefined);
    while (session?.outdated && sessions.get(document) === session) {
      if (!session.run) run(document, session);
      await session.run?.done;
    }
    return session?.latest;
  }

  function followVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) void current(document);
  }

  /** A document opens well before its editor is drawn, and the worker loads meanwhile. */
  function opened(document: vscode.TextDocument): void {
    if (isPlanByName(document)) engine.prepare();
    followVisible();
  }

  subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors(followVisible),
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidCloseTextDocument(close),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const session = sessions.get(document);
      if (!session || !contentChanges.length) return;
      session.lines &&= contentChanges.reduce(shifted, session.lines);
      outdate(document, session);
    }),
    engine.onDidChangeCode(({ root, change }) => {
      const paths = change.kind === 'listing' ? undefined : change.kind === 'buffer' ? [change.path] : change.paths;
      for (const [document, session] of sessions) {
        const own = pathWithin(root, document.uri.fsPath);
        if ((session.root ?? root) !== root || paths?.every((path) => path === own)) continue;
        if (session.run) session.overtaken = true;
        else outdate(document, session);
      }
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(() =>
      sessions.forEach((session, document) => outdate(document, session)),
    ),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration('planproof.plans')) return;
      for (const [document, session] of sessions) if (!session.asked && !isPlanByName(document)) close(document);
      followVisible();
    }),
    new vscode.Disposable(() => [...sessions.keys()].forEach(close)),
  );
  vscode.workspace.textDocuments.forEach(opened);

  return {
    onDidChange: changed.event,
    current,
    latest: (document) => sessions.get(document)?.latest,
    async start(document, lines, { signal, progress } = {}) {
      const session = Object.assign(open(document), { asked: true, outdated: true, lines, latest: undefined });
      signal?.addEventListener('abort', () => close(document));
      run(document, session, 0, progress);
      const outcome = await current(document);
      if (session.outdated || !outcome) throw new vscode.CancellationError();
      if (!outcome.report) throw outcome.error;
      return outcome.report;
    },
    replace(document, report) {
      const session = open(document);
      stop(session);
      Object.assign(session, {
        asked: true,
        outdated: false,
        lines: undefined,
        root: report.root,
        latest: { version: document.version, report },
      });
      changed.fire(document);
    },
  };
}

/** A model's findings on a text outlast a change to the code. */
function withJudgementsOf(earlier: Report, report: Report): Report {
  const judged = groupBy(
    earlier.items.filter((item) => item.findings.some(({ model }) => model)),
    (item) => item.line,
  );
  if (!judged.size) return report;
  const judgementsAt = (line: number): Finding[] =>
    judged.get(line)?.flatMap((item) => item.findings.filter(({ model }) => model)) ?? [];
  return {
    ...report,
    ...decide(report.items.map((item) => ({ ...item, findings: [...item.findings, ...judgementsAt(item.line)] }))),
  };
}

function isVisible(document: vscode.TextDocument): boolean {
  return vscode.window.visibleTextEditors.some((editor) => editor.document === document);
}

/** Blank lines stand in for what comes before, so that the report's lines are the document's. */
function selectionOf(document: vscode.TextDocument, [first, last]: Lines): PlanInput {
  return { text: '\n'.repeat(first) + document.getText(new vscode.Range(first, 0, last + 1, 0)), origin: 'selection' };
}

function shifted([first, last]: Lines, { range, text }: vscode.TextDocumentContentChangeEvent): Lines {
  const added = text.split('\n').length - 1 - (range.end.line - range.start.line);
  const moved = (line: number): number => Math.max(range.start.line, line + added);
  return [range.start.line < first ? moved(first) : first, range.start.line <= last ? moved(last) : last];
}
