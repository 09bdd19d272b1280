import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Asker, Question } from '../../base/ask';
import { reveal } from '../documents';
import { reportingErrors } from '../feedback';
import { recentIn } from '../recent';
import { fillWebview } from './html';
import type { ActionOf, Drafts, PanelQuestion, StateOf, ToPanel, ViewName } from './protocol';

const VIEW_TYPE = 'planproof';
const MOST_DRAFTS = 200;

export interface ViewHandlers<Name extends ViewName> {
  /** A failure is shown to the person. */
  onAction(action: ActionOf<Name>): unknown;
  /** The view came into sight by its tab or after a reload: bring its state up to date. */
  onOpen?(): unknown;
  /** False for a state that is too large to store and that `onOpen` can rebuild. */
  readonly stored?: boolean;
}

export interface PanelView<Name extends ViewName> {
  /** Opens the panel on this view. */
  show(state?: StateOf<Name>): void;
  /** Changes the state without opening anything. Undefined empties the view. */
  update(state: StateOf<Name> | undefined): void;
  isInSight(): boolean;
  /** The last state, also from before a reload. */
  state(): Promise<StateOf<Name> | undefined>;
}

export interface Panel {
  view<Name extends ViewName>(name: Name, handlers: ViewHandlers<Name>): PanelView<Name>;
  show(): void;
  /**
   * Asks for the job of `view` about `subject`, such as a plan's path. What is typed and not sent comes back with the same question on it.
   * `earlier` is an earlier answer, which the box offers for editing.
   */
  asker(view: ViewName, subject: string, earlier?: string): Asker;
}

export function createPanel({ extensionUri, subscriptions, workspaceState }: vscode.ExtensionContext): Panel {
  const handlers = new Map<ViewName, ViewHandlers<ViewName>>();
  const states = new Map<ViewName, unknown>();
  const drafts = recentIn(workspaceState, 'panel.drafts', MOST_DRAFTS);
  const inTurn = pLimit(1);
  let panel: vscode.WebviewPanel | undefined;
  let current = workspaceState.get<ViewName>('panel.view', 'overview');
  /** Whether `current` was given its state for this showing, and so needs no `onOpen`. */
  let isFresh = false;
  let pending: { question: PanelQuestion; answer: (value?: string) => void } | undefined;
  let asked = 0;

  const post = reportingErrors(async (message: unknown) => {
    if (!panel?.visible) return;
    const { toPanelSchema } = await import('./protocol');
    await panel?.webview.postMessage(toPanelSchema.parse(message) satisfies ToPanel);
  });

  async function stateOf(view: ViewName): Promise<unknown> {
    const { toPanelSchema } = await import('./protocol');
    if (states.has(view)) return states.get(view);
    // What another version stored may no longer fit.
    const state: unknown = workspaceState.get(`panel.${view}`);
    const { data } = toPanelSchema.safeParse({ type: 'state', view, state });
    return data?.type === 'state' ? data.state : undefined;
  }

  /** What was typed while the action ran stays. */
  async function dropUsed(used: Drafts): Promise<void> {
    for (const [key, text] of Object.entries(used)) if (drafts.get(key) === text) drafts.set(key, undefined);
    await post({ type: 'drafts-used', drafts: used });
  }

  async function select(view: ViewName): Promise<void> {
    current = view;
    void workspaceState.update('panel.view', view);
    // A state from before a reload is checked against the files before it is shown.
    if (!states.has(view) && (await stateOf(view))) await reportingErrors(() => handlers.get(view)?.onOpen?.())();
    await post({ type: 'state', view, state: await stateOf(view) });
    await post({ type: 'select', view: current });
  }

  async function receive(data: unknown): Promise<unknown> {
    const message = (await import('./protocol')).fromPanelSchema.parse(data);
    switch (message.type) {
      case 'ready': {
        const wasFresh = isFresh;
        isFresh = false;
        await post({ type: 'drafts', drafts: Object.fromEntries(drafts.entries()) });
        await select(current);
        await post({ type: 'question', question: pending?.question });
        return wasFresh || handlers.get(current)?.onOpen?.();
      }
      case 'selected':
        await select(message.view);
        return handlers.get(message.view)?.onOpen?.();
      case 'action':
        await handlers.get(message.view)?.onAction(message.action);
        return dropUsed(message.drafts);
      case 'draft':
        return drafts.set(message.key, message.text || undefined);
      case 'start':
        return vscode.commands.executeCommand(`planproof.${message.command}`);
      case 'open':
        return reveal(
          message.path.startsWith('untitled:') ? vscode.Uri.parse(message.path) : vscode.Uri.file(message.path),
          message.line,
        );
      case 'answer':
        if (message.id !== pending?.question.id) return undefined;
        pending.answer(message.value);
        return dropUsed(message.drafts);
    }
  }

  function adopt(opened: vscode.WebviewPanel): void {
    panel?.dispose();
    panel = opened;
    opened.iconPath = vscode.Uri.joinPath(extensionUri, 'media/icon.png');
    opened.webview.onDidReceiveMessage(reportingErrors(receive));
    opened.onDidDispose(() => {
      panel = undefined;
      pending?.answer();
    });
    fillWebview(opened.webview, extensionUri);
  }

  function show(preserveFocus = true): void {
    if (panel) revealBesideEditor(panel, preserveFocus);
    else
      adopt(
        vscode.window.createWebviewPanel(
          VIEW_TYPE,
          'Planproof',
          { viewColumn: vscode.ViewColumn.Beside, preserveFocus },
          { enableFindWidget: true },
        ),
      );
  }

  async function ask(question: Omit<PanelQuestion, 'id'>, signal?: AbortSignal): Promise<string | undefined> {
    signal?.throwIfAborted();
    const dismiss = (): void => pending?.answer();
    signal?.addEventListener('abort', dismiss);
    const value = await new Promise<string | undefined>((answer) => {
      pending = { question: { ...question, id: ++asked }, answer };
      show(false);
      void post({ type: 'question', question: pending.question });
    });
    pending = undefined;
    signal?.removeEventListener('abort', dismiss);
    await post({ type: 'question' });
    signal?.throwIfAborted();
    return value;
  }

  subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (opened) => Promise.resolve(adopt(opened)),
    }),
  );

  return {
    show() {
      if (!panel) current = 'overview';
      show(false);
    },
    asker: (view, subject, earlier) => ({
      ask: <Value extends string>(question: Question<Value>, signal?: AbortSignal) =>
        inTurn(ask, { ...question, view, draft: draftOf(question, subject, earlier) }, signal) as Promise<
          Value | undefined
        >,
    }),
    view<Name extends ViewName>(name: Name, own: ViewHandlers<Name>): PanelView<Name> {
      handlers.set(name, own);
      const keep = (state: unknown): void => {
        states.set(name, state);
        if (own.stored !== false) void workspaceState.update(`panel.${name}`, state);
      };
      return {
        state: () => stateOf(name) as Promise<StateOf<Name> | undefined>,
        isInSight: () => current === name && Boolean(panel?.visible),
        update(state) {
          keep(state);
          if (current === name) void post({ type: 'state', view: name, state });
        },
        show(state) {
          if (state !== undefined) keep(state);
          isFresh = state !== undefined && !panel?.visible;
          show();
          void select(name);
        },
      };
    },
  };
}

/** A recommended answer that is none of the choices stands in the box. */
function draftOf(
  { prompt, choices, recommended }: Question,
  subject: string,
  earlier?: string,
): PanelQuestion['draft'] {
  const suggested = choices.some(({ value }) => value === recommended) ? undefined : recommended;
  return { key: `answer ${subject} ${prompt}`, initial: earlier ?? suggested ?? '' };
}

/** A file that is opened while the panel has the focus lands on top of it. The two are parted, so that neither hides the other. */
function revealBesideEditor(panel: vscode.WebviewPanel, preserveFocus: boolean): void {
  const editor = vscode.window.activeTextEditor;
  const column = panel.viewColumn;
  if (panel.visible || column === undefined || editor?.viewColumn !== column)
    return panel.reveal(undefined, preserveFocus);
  if (column === vscode.ViewColumn.One) return panel.reveal(vscode.ViewColumn.Two, preserveFocus);
  void vscode.window.showTextDocument(editor.document, {
    viewColumn: column - 1,
    selection: editor.selection,
    preserveFocus: true,
  });
  panel.reveal(undefined, preserveFocus);
}
