import * as vscode from 'vscode';
import * as z from 'zod';
import type { Asker, Question } from '../../base/ask';
import { PlanproofError } from '../../base/errors';
import { VALIDATE_QUESTIONS } from '../../validate/questions';
import type { Validation } from '../../validate/result';
import type { Hints, ValidateInput } from '../../validate/run';
import { validatePlan } from '../../validate/validate';
import type { ValidateAction, ValidateView } from '../../validate/view';
import { planDocument } from '../documents';
import type { Host } from '../host';
import { editorModels } from '../models/source';
import type { PanelView } from '../panel/panel';
import { createMarks } from './marks';

export interface Session {
  /** `given` lets a key binding or another extension name the request and the context. */
  start(target: unknown, given: unknown): Promise<Validation | undefined>;
  act(action: ValidateAction): Promise<unknown>;
  refresh(): Promise<void>;
}

/** What "Run again" repeats. It stays in memory, since a typed request is not redacted yet. */
interface Setup extends Pick<ValidateInput, 'request' | 'requestFile' | 'context' | 'answers'> {
  requestAnswer?: string;
  /** The text that `answers` were given for. */
  readonly answered?: string;
}

const givenSchema = z
  .object({
    request: z.string().optional(),
    requestFile: z.string().optional(),
    context: z.array(z.string()).optional(),
  })
  .catch({});

const HINTS: Hints = {
  overwrite: 'Run again to overwrite, or to write under another name.',
  request: () => 'Change the request to pick or type one.',
};

export function createSession(host: Host, view: PanelView<'validate'>): Session {
  let state: ValidateView | undefined;
  let setup: Setup = {};
  let running: AbortController | undefined;
  const marks = createMarks(host.context.subscriptions);

  function change(part: Partial<ValidateView>): void {
    if (state) view.update((state = { ...state, ...part }));
  }

  host.context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length && state && !state.isStale && document.uri.fsPath === state.validation.plan.path)
        change({ isStale: true });
    }),
  );

  async function run(target: unknown, next: Setup): Promise<Validation | undefined> {
    const document = await planDocument(target);
    if (document.uri.scheme !== 'file')
      throw new PlanproofError('plan-unsaved', 'Save the plan first: its snapshot and report are written beside it.');
    const codebase = host.codebase(await host.roots.of(document));
    running?.abort();
    const controller = (running = new AbortController());
    const [planText, version] = [document.getText(), document.version];
    const own = (setup = { ...next, answers: next.answered === planText ? next.answers : undefined });
    const asker: Asker = {
      async ask<Value extends string>(question: Question<Value>, signal?: AbortSignal) {
        if (question.kind !== VALIDATE_QUESTIONS.request) return host.panelAsker.ask(question, signal);
        return (own.requestAnswer ??= await host.panelAsker.ask(question, signal)) as Value | undefined;
      },
    };
    let isShown = false;
    function onChange(validation: Validation): void {
      if (running !== controller) return;
      state = { validation, phase: validation.status ? 'finished' : 'running', isStale: document.version !== version };
      if (isShown) view.update(state);
      else view.show(state);
      isShown = true;
      marks.show(document, planText, validation);
    }
    try {
      const validation = await validatePlan(
        { ...own, plan: document.uri.fsPath, planText },
        {
          codebase,
          asker,
          hints: HINTS,
          models: editorModels(host),
          signal: controller.signal,
          onChange,
          audit: (input, { root }, options) => host.audit(input, root, options),
        },
      );
      // A request that led nowhere is asked for again.
      if (running === controller)
        setup = {
          ...own,
          answers: validation.answers,
          answered: planText,
          requestAnswer: validation.requirements.length ? own.requestAnswer : undefined,
        };
      return validation;
    } catch (error) {
      if (!controller.signal.aborted) throw error;
      if (running === controller) change({ phase: 'cancelled' });
      return undefined;
    } finally {
      if (running === controller) running = undefined;
    }
  }

  return {
    start: (target, given) => run(target, givenSchema.parse(given)),
    async act({ type }) {
      const path = (await view.state())?.validation.plan.path;
      if (type === 'cancel' || !path) return running?.abort();
      const plan = vscode.Uri.file(path);
      if (type === 'run-again') return run(plan, setup);
      if (type === 'change-request') return run(plan, { context: setup.context });
      if (type === 'clear-context') return run(plan, { ...setup, context: [] });
      const files = await vscode.window.showOpenDialog({
        title: 'Further requirements, or evidence',
        canSelectMany: true,
        defaultUri: vscode.Uri.joinPath(plan, '..'),
      });
      return files && run(plan, { ...setup, context: [...(setup.context ?? []), ...files.map((file) => file.fsPath)] });
    },
    async refresh() {
      const kept = await view.state();
      if (state || !kept) return;
      // From before a reload: the run is over, and the plan may have changed unseen.
      const [plan, report] = await Promise.all([kept.validation.plan.path, kept.validation.report].map(savedAt));
      state = kept;
      change({
        phase: kept.phase === 'running' ? 'cancelled' : kept.phase,
        isStale: kept.isStale || (plan ?? 0) > (report ?? Infinity),
      });
    },
  };
}

async function savedAt(path: string | undefined): Promise<number | undefined> {
  return path === undefined
    ? undefined
    : vscode.workspace.fs.stat(vscode.Uri.file(path)).then(
        (info) => info.mtime,
        () => undefined,
      );
}
