import type { Host } from '../host';

export function registerAudit(host: Host): void {
  host.command('planproof.showPanel', () => host.panel.show());
}
