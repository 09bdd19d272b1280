import { join } from 'node:path';
import * as vscode from 'vscode';
import { errorCode, PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { applyReplan, confirmation } from '../../replan/apply';
import { describeProposal, describeUnit } from '../../replan/describe';
import { proposeReplan } from '../../replan/propose';
import { routeUnit, type Routing } from '../../replan/router';
import type { ReplanAction, ReplanView } from '../../replan/view';
import { planDocument, reveal } from '../documents';
import { withProgress } from '../feedback';
import type { Host } from '../host';
import { editorModels } from '../models/source';
import type { PanelView } from '../panel/panel';
import { chooseUnit, type UnitTarget, workspaceAt } from './workspace';

export interface Session {
  /** Both resolve with what the panel then shows. */
  route(target: unknown): Promise<ReplanView | undefined>;
  replan(target: unknown): Promise<ReplanView | undefined>;
  act(action: ReplanAction): Promise<unknown>;
  fileChanged(uri: vscode.Uri): Promise<void>;
}

export function createSession(host: Host, view: PanelView<'replan'>): Session {
  /** The run that owns the view. A later one takes its place, and ends its question. */
  let running: AbortController | undefined;

  const shownUnit = (state: ReplanView): UnitTarget => ({ workspace: workspaceAt(state.root), name: state.target });

  async function describe({ workspace, name }: UnitTarget, earlier?: ReplanView['proposal']): Promise<ReplanView> {
    return describeUnit(workspace.root, await routeUnit(workspace, name), earlier);
  }

  async function refresh(): Promise<void> {
    const state = await view.state();
    if (!state || running) return;
    try {
      const current = await describe(shownUnit(state), state.proposal);
      if (!running && (await view.state())?.target === state.target) view.update(current);
    } catch (error) {
      view.update(undefined);
      if (errorCode(error) !== 'unit-unknown') throw error;
    }
  }

  async function replan(unit: UnitTarget): Promise<void> {
    running?.abort();
    const run = (running = new AbortController());
    try {
      await draftAndAppend(unit, run.signal);
    } catch (error) {
      if (errorCode(error) !== 'cancelled') throw error;
    } finally {
      if (running === run) running = undefined;
      await refresh();
    }
  }

  async function draftAndAppend({ workspace, name }: UnitTarget, replaced: AbortSignal): Promise<void> {
    const { root } = workspace;
    const asker = host.panelAsker('replan', join(root, name));
    const routing = await routeUnit(workspace, name);
    refuseUnsaved(root, routing);
    const state = await describeUnit(root, routing, (await view.state())?.proposal);
    replaced.throwIfAborted();
    const hasWork = state.rows.some(({ route, phases }) => route === 'replan' && !phases.length);
    view.show(hasWork ? { ...state, isRunning: true, proposal: undefined } : state);
    if (!hasWork) return;

    const proposal = await withProgress(`Replanning ${routing.unit.slug}`, ({ signal, progress }) =>
      proposeReplan(workspace, routing, {
        asker,
        codebase: host.codebase(root),
        models: editorModels(host),
        signal: AbortSignal.any([signal, replaced]),
        progress,
      }),
    );
    replaced.throwIfAborted();
    if (!proposal) return;
    view.show({ ...state, isRunning: true, proposal: describeProposal(proposal) });
    const answer = await asker.ask(confirmation(proposal), replaced);
    if (answer !== 'commit' && answer !== 'append') return;
    refuseUnsaved(root, routing);
    view.update({ ...state, proposal: describeProposal(proposal, await applyReplan(workspace, proposal, answer)) });
    await reveal(vscode.Uri.file(proposal.spec.path), proposal.phases[0]?.line, { preserveFocus: true });
  }

  return {
    async route(target) {
      const unit = await chooseUnit(target);
      if (!unit) return undefined;
      const state = await describe(unit, (await view.state())?.proposal);
      running?.abort();
      view.show(state);
      return state;
    },
    async replan(target) {
      const unit = await chooseUnit(target).catch(async (error: unknown) => {
        const plan = errorCode(error) === 'unit-unknown' && (await planDocument(target).catch(() => undefined));
        if (!plan) throw error;
        return void (await vscode.commands.executeCommand('planproof.followUp', plan.uri));
      });
      if (unit) await replan(unit);
      return unit && view.state();
    },
    async act({ type }) {
      const state = await view.state();
      if (type === 'refresh' || !state) return refresh();
      if (type === 'replan') return replan(shownUnit(state));
      return (
        state.spec && vscode.commands.executeCommand('planproof.review', vscode.Uri.file(join(state.root, state.spec)))
      );
    },
    async fileChanged(uri) {
      const state = await view.state();
      // Nobody asked for this refresh, so a file caught in mid-write raises no message.
      if (state && pathWithin(join(state.root, state.target), uri.fsPath)) await refresh().catch(() => undefined);
    },
  };
}

/** A replan reads and writes what is on disk, which must be what the person sees. */
function refuseUnsaved(root: string, { readSet, ledger }: Routing): void {
  const unsaved = vscode.workspace.textDocuments
    .filter(({ isDirty }) => isDirty)
    .map(({ uri }) => pathWithin(root, uri.fsPath));
  const path = [...readSet, ledger].find((one) => one !== undefined && unsaved.includes(one));
  if (path) throw new PlanproofError('unsaved', `${path} has unsaved changes. Save it, then replan.`);
}
