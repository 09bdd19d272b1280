import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Asker, Question } from '../../base/ask';
import { PlanproofError } from '../../base/errors';
import { VALIDATE_QUESTIONS } from '../../validate/questions';
import { validateOnRecord } from '../../validate/recorded';
import type { Validation } from '../../validate/result';
import type { Hints, Judgement } from '../../validate/run';
import type { ValidateAction, ValidateView } from '../../validate/view';
import { type Basis, changedSince, currentDigest, currentText, followFiles } from '../basis';
import { planDocument } from '../documents';
import type { Host } from '../host';
import { editorModels } from '../models/source';
import type { PanelView } from '../panel/panel';
import { givenSchema, keptRuns, type Setup } from './kept';
import { createMarks } from './marks';

export interface Session {
  /** `given` lets a key binding or another extension name the request and the context. */
  start(target: unknown, given: unknown): Promise<Validation | undefined>;
  act(action: ValidateAction): Promise<unknown>;
  refresh(): Promise<void>;
}

const HINTS: Hints = {
  overwrite: 'Run again to overwrite, or to write under another name.',
  request: () => 'Change the request to pick or type one.',
};

const PICK_FILE = { value: 'pick a file', label: 'Choose a file…' };

export function createSession(host: Host, view: PanelView<'validate'>): Session {
  let state: ValidateView | undefined;
  let running: AbortController | undefined;
  /** That of the last run, so that an answer costs no further call to a model. */
  let judged: Judgement | undefined;
  const kept = keptRuns(host.context.workspaceState);
  const marks = createMarks(host.context.subscriptions);
  const files = followFiles(check);
  host.context.subscriptions.push(files);

  function draw(next: ValidateView): void {
    files.follow(Object.keys(basisOf(next)));
    view.update((state = next));
  }

  async function check(): Promise<void> {
    const before = state;
    const changed = before && (await changedNames(before));
    if (state && changed && state.basis === before.basis) draw({ ...state, changed });
  }

  /** Shows a run that is over, once it is known whether its files still read the same. */
  async function drawEnded(ended: ValidateView): Promise<void> {
    const changed = await changedNames(ended);
    if (!running) draw({ ...ended, changed });
  }

  /** After a run that came to no result of its own, the plan's last one is shown again. */
  async function fallBack(ended: ValidateView): Promise<void> {
    const { result } = kept.of(ended.validation.plan.path);
    const notice = `The last run did not finish, so this is the result before it. ${ended.validation.reason}`;
    await drawEnded(result ? { ...result, notice } : ended);
  }

  /** Answers the question for the request from `setup` where it can, and notes a new answer there. */
  function askerFor(plan: string, setup: Setup, onRequest: () => void, isChange: boolean): Asker {
    async function askRequest(question: Question, signal?: AbortSignal): Promise<string | undefined> {
      const choices = [...question.choices, PICK_FILE];
      // A preference would take the recommended request, which is the one that the person wants to change.
      const recommended = isChange ? undefined : question.recommended;
      const answer = await host
        .panelAsker('validate', plan, kept.of(plan).typed)
        .ask({ ...question, choices, recommended }, signal);
      if (answer === PICK_FILE.value) {
        const [file] = await pickFiles(plan, 'The request', false);
        return file ? (setup.pickedRequest = file) : askRequest(question, signal);
      }
      if (choices.some(({ value }) => value === answer)) setup.pickedRequest = answer;
      else if (answer !== undefined) kept.change(plan, { typed: (setup.typedRequest = answer) });
      return answer;
    }
    return {
      async ask<Value extends string>(question: Question<Value>, signal?: AbortSignal) {
        // The view itself shows the proposals, and keeps them after the run.
        if (question.kind === VALIDATE_QUESTIONS.proposals) return undefined;
        if (question.kind !== VALIDATE_QUESTIONS.request)
          return host.panelAsker('validate', plan).ask(question, signal);
        const answer = setup.pickedRequest ?? setup.typedRequest ?? (await askRequest(question, signal));
        onRequest();
        return answer as Value | undefined;
      },
    };
  }

  /** A setup that is given anew takes the place of the kept one only once it has led to a result. */
  async function run(
    target: unknown,
    anew?: Setup,
    judgement?: Judgement,
    { isChange = false } = {},
  ): Promise<Validation | undefined> {
    const document = await planDocument(target);
    if (document.uri.scheme !== 'file')
      throw new PlanproofError('plan-unsaved', 'Save the plan first: its snapshot and report are written beside it.');
    const plan = document.uri.fsPath;
    const codebase = host.codebase(await host.roots.of(document));
    const digest = await currentDigest(plan);
    const [planText, before] = [document.getText(), kept.of(plan)];
    running?.abort();
    const controller = (running = new AbortController());
    const setup: Setup = { ...(anew ?? before.setup) };
    const { snapshot, report: output, digests: replaceable } = before.result?.validation ?? {};
    const keepSetup = (): void => (anew && before.result ? undefined : kept.change(plan, { setup }));
    const basis = { [plan]: digest };
    let latest: ValidateView | undefined;

    async function readText(path: string): Promise<string | undefined> {
      basis[path] = await currentDigest(path);
      return currentText(path);
    }

    function onChange(validation: Validation): void {
      if (running !== controller) return;
      const isFirst = !latest;
      const changed = (!isFirst && state?.changed) || [];
      latest = { validation, phase: validation.status ? 'finished' : 'running', basis, changed };
      if (!validation.status) draw(latest);
      if (isFirst) view.show(latest);
      if (validation.requirements.length) marks.show(document, planText, validation);
    }

    keepSetup();
    try {
      return await validateOnRecord(
        { ...setup, plan, planText, snapshot, output, replaceable, judgement, kept: before.answers },
        {
          codebase,
          asker: askerFor(plan, setup, keepSetup, isChange),
          readText,
          hints: HINTS,
          models: editorModels(host),
          signal: controller.signal,
          onChange,
          onJudged: (found) => (judged = found),
          audit: (input, { root }, options) => host.audit(input, root, options),
        },
      );
    } catch (error) {
      if (!controller.signal.aborted) throw error;
      return undefined;
    } finally {
      if (running === controller) {
        running = undefined;
        if (latest) await end(latest, setup);
      }
    }
  }

  async function end(last: ValidateView, setup: Setup): Promise<void> {
    const { status, requirements, plan } = last.validation;
    if (status && requirements.length) {
      kept.change(plan.path, { setup, result: last });
      return drawEnded(last);
    }
    // A request that led nowhere is asked for again.
    if (status && !kept.of(plan.path).result)
      kept.change(plan.path, { setup: { ...setup, pickedRequest: undefined, typedRequest: undefined } });
    await fallBack({ ...last, phase: status ? 'finished' : 'cancelled' });
  }

  return {
    start(target, given) {
      const anew = givenSchema.catch({}).parse(given);
      return run(target, Object.keys(anew).length ? anew : undefined);
    },
    async act(action) {
      const { type } = action;
      const path = (await view.state())?.validation.plan.path;
      if (type === 'cancel' || !path) return running?.abort();
      const [plan, { setup }] = [vscode.Uri.file(path), kept.of(path)];
      if (action.type === 'answer' || action.type === 'take-back') {
        if (action.type === 'answer') kept.answer(path, Object.keys(action.answers), action.answers);
        else kept.answer(path, action.keys);
        return run(plan, undefined, judged);
      }
      if (type === 'run-again') return run(plan);
      if (type === 'change-request') return run(plan, { context: setup.context }, undefined, { isChange: true });
      if (type === 'clear-context') return run(plan, { ...setup, context: [] });
      const picked = await pickFiles(path, 'Further requirements, or evidence', true);
      return picked.length ? run(plan, { ...setup, context: [...(setup.context ?? []), ...picked] }) : undefined;
    },
    async refresh() {
      const stored = await view.state();
      if (state || !stored) return check();
      // From before a reload: the run is over, and its files may have changed unseen.
      return stored.phase === 'running' ? fallBack({ ...stored, phase: 'cancelled' }) : drawEnded(stored);
    },
  };
}

async function pickFiles(plan: string, title: string, canSelectMany: boolean): Promise<string[]> {
  const picked = await vscode.window.showOpenDialog({
    title,
    canSelectMany,
    defaultUri: vscode.Uri.file(dirname(plan)),
  });
  return (picked ?? []).map((file) => file.fsPath);
}

/** A result that does not say what it is for counts as one for another text. */
function basisOf({ basis, validation }: ValidateView): Basis {
  return basis ?? { [validation.plan.path]: 'unknown' };
}

async function changedNames(state: ValidateView): Promise<string[]> {
  return (await changedSince(basisOf(state))).map((path) => basename(path));
}
