import { planDocument } from '../documents';
import type { Host } from '../host';
import { openExample } from './example';
import { createOverview } from './overview';

export function registerStatus(host: Host): void {
  const overview = createOverview(host);
  host.command('planproof.showOverview', async (target?: unknown) => overview.show(await planDocument(target)));
  host.command('planproof.approve', async (target?: unknown) => overview.approve(await planDocument(target)));
  host.command('planproof.openExample', async (command?: unknown) => openExample(host, command));
}
