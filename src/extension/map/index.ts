import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Drawn } from '../../map/draw-plan';
import { filesIn } from '../../map/looks';
import type { MapFile } from '../../map/map';
import { isChanged, placesOf } from '../../verify/places';
import type { Place, Verification } from '../../verify/report';
import { inputOf, planDocument, reveal } from '../documents';
import { messageOf } from '../feedback';
import type { Host } from '../host';
import { openPlace } from '../verify/diff';
import { plannedDiffs } from './planned-diff';
import type { MapAction, MapView } from './view';

interface Shown extends Drawn {
  readonly root: string;
  readonly verification?: Verification;
}

/** The panel's map. It is worked out only while it is in sight. */
export function registerMap(host: Host): void {
  const { audits, verifications, context } = host;
  const view = host.panel.view('map', { stored: false, onAction, onOpen });
  const showPlanned = plannedDiffs(context.subscriptions);
  let plan: vscode.TextDocument | undefined;
  let shown: Shown | undefined;
  let running: AbortController | undefined;

  function update(document: vscode.TextDocument, state: Pick<MapView, 'isOutdated' | 'error'>): void {
    const diffs = filesOf(shown).flatMap((file) => {
      const kind = shown && diffOf(shown, file);
      return kind ? [[file.path, kind] as const] : [];
    });
    view.update({
      plan: document.uri.scheme === 'file' ? document.uri.fsPath : document.uri.toString(),
      name: vscode.workspace.asRelativePath(document.uri, false),
      drawing: shown?.drawing,
      work: shown?.verification?.rationale,
      diffs: Object.fromEntries(diffs),
      ...state,
    });
  }

  async function workOut(document: vscode.TextDocument, signal: AbortSignal): Promise<Shown> {
    const audit = await audits.current(document, 'plan');
    if (audit && !audit.report) throw audit.error;
    const report = audit?.report ?? (await audits.start(document));
    const verification = (await verifications.current(document))?.report;
    const drawn = await host.map(await inputOf(document), { report, verification }, { signal });
    return { ...drawn, root: report.root, verification };
  }

  async function draw(document: vscode.TextDocument): Promise<void> {
    running?.abort();
    const { signal } = (running = new AbortController());
    if (document !== plan) [plan, shown] = [document, undefined];
    audits.pin(document, 'map');
    update(document, { isOutdated: true });
    const outcome = await workOut(document, signal).catch((error: unknown) => messageOf(error));
    if (signal.aborted) return;
    shown = typeof outcome === 'string' ? undefined : outcome;
    update(document, { isOutdated: false, error: typeof outcome === 'string' ? outcome : undefined });
  }

  async function onOpen(): Promise<void> {
    const inSight = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (editor) => editor && audits.isFollowed(editor.document, 'plan'),
    );
    const document = inSight?.document ?? plan;
    if (document && audits.isFollowed(document, 'plan')) await draw(document);
  }

  async function onAction(action: MapAction): Promise<void> {
    if (action.type === 'draw') return draw(await planDocument(plan?.uri));
    const file = filesOf(shown).find(({ path }) => path === action.path);
    if (!shown || !plan || !file) return;
    const { root, verification, texts } = shown;
    const place = builtPlace(shown, file);
    if (verification && place) return openPlace(verification, place);
    if (diffOf(shown, file)) return showPlanned(root, file.path, texts.get(file.path));
    const [step] = file.steps;
    if (step) return reveal(plan.uri, step.line, { preserveFocus: true });
    return reveal(vscode.Uri.file(join(root, file.path)), file.broken?.line, { preserveFocus: true });
  }

  function follow(document: vscode.TextDocument): void {
    if (document !== plan) return;
    if (view.isInSight() && audits.isFollowed(document, 'plan')) return void draw(document);
    running?.abort();
    update(document, { isOutdated: true });
  }

  host.command('planproof.showMap', async (target?: unknown) => {
    const document = await planDocument(target);
    await reveal(document.uri, undefined, { preview: false });
    const drawing = draw(document);
    view.show();
    await drawing;
  });
  context.subscriptions.push(
    audits.onDidChange(follow),
    verifications.onDidChange(follow),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor && editor.document !== plan && view.isInSight() && audits.isFollowed(editor.document, 'plan'))
        void draw(editor.document);
    }),
  );
}

function filesOf(shown: Shown | undefined): MapFile[] {
  return shown ? filesIn(shown.drawing) : [];
}

function builtPlace({ verification }: Shown, { path }: MapFile): Place | undefined {
  if (!verification?.start.commit) return undefined;
  return placesOf(verification).find((place) => (place.path === path || place.from === path) && isChanged(place));
}

function diffOf(shown: Shown, file: MapFile): MapView['diffs'][string] | undefined {
  if (builtPlace(shown, file)) return 'built';
  return file.change === 'delete' || shown.texts.has(file.path) ? 'planned' : undefined;
}
