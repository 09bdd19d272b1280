import type * as vscode from 'vscode';
import { planDocument } from '../documents';
import type { Host } from '../host';
import { registerMap } from '../map';
import { registerStartFiles } from './diff';
import { progressLenses } from './lenses';
import { createWorkView } from './work-view';

export function registerVerify(host: Host): void {
  const { verifications } = host;
  const view = createWorkView(host);
  registerMap(host);
  host.command('planproof.verify', async (target?: unknown) => view.verify(await planDocument(target)));
  host.command('planproof.followUp', async (target?: unknown) => view.followUp(await planDocument(target)));
  host.command('planproof.showWork', async (target: vscode.Uri, line?: number) =>
    view.show(await planDocument(target), line),
  );
  host.jobLenses.add(async (document) => {
    const report = (await verifications.current(document))?.report;
    return report ? progressLenses(report, document.uri) : [];
  });
  host.context.subscriptions.push(
    registerStartFiles(host),
    verifications.onDidChange(() => host.jobLenses.refresh()),
  );
}
