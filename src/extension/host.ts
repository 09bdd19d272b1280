import * as vscode from 'vscode';
import type { Asker } from '../base/ask';
import { type Audits, createAudits } from './audit/audits';
import { createVerdictPage, type VerdictPage } from './audit/verdict-page';
import { type Engine, createEngine } from './engine';
import { reportingErrors, showMessage } from './feedback';
import { type Panel, createPanel } from './panel/panel';
import { quickPickAsker } from './quick-pick';
import { type Roots, createRoots } from './roots';
import { type JobLenses, createJobLenses } from './job-lenses';
import { createVerifications, type Verifications } from './verify/verifications';

/** What the jobs share in the editor. What needs no state is imported from `documents.ts` and `feedback.ts`. */
export interface Host extends Pick<Engine, 'codebase' | 'audit' | 'verify' | 'map'> {
  readonly context: vscode.ExtensionContext;
  readonly panel: Panel;
  /** Asks in a quick pick. */
  readonly asker: Asker;
  /** Asks at the top of the panel, where a long `detail` has room. */
  readonly panelAsker: Panel['asker'];
  readonly roots: Roots;
  readonly audits: Audits;
  readonly verifications: Verifications;
  readonly page: VerdictPage;
  readonly jobLenses: JobLenses;
  /** Registers a command whose failures are shown to the person. A cancellation is silent. */
  command<Args extends unknown[]>(id: `planproof.${string}`, run: (...args: Args) => unknown): void;
}

export function createHost(context: vscode.ExtensionContext): Host {
  const engine = createEngine(context.subscriptions);
  const panel = createPanel(context);
  const roots = createRoots(engine);
  const audits = createAudits(engine, roots, context.subscriptions);
  const verifications = createVerifications(engine, audits, roots, context.subscriptions);
  return {
    context,
    panel,
    asker: tuned(quickPickAsker(context.subscriptions)),
    panelAsker: (view, subject, earlier) => tuned(panel.asker(view, subject, earlier)),
    roots,
    codebase: engine.codebase,
    audit: engine.audit,
    verify: engine.verify,
    map: engine.map,
    audits,
    verifications,
    page: createVerdictPage(engine, audits, verifications),
    jobLenses: createJobLenses(),
    command(id, run) {
      context.subscriptions.push(vscode.commands.registerCommand(id, reportingErrors(run)));
    },
  };
}

function tuned(inner: Asker): Asker {
  return {
    async ask(question, signal) {
      const { tunedAsker } = await import('../tune/tuned-asker');
      return tunedAsker(inner, (line) => void showMessage(line)).ask(question, signal);
    },
  };
}
