import type { Host } from '../host';

export function registerModels(host: Host): void {
  host.command('planproof.auditWithModel', async (target?: unknown) =>
    (await import('./judge')).auditWithModel(host, target),
  );
  host.command('planproof.chooseModel', async () => (await import('./setup')).chooseModel(host));
  host.command('planproof.setModelKey', async () => (await import('./setup')).setModelKey(host));
  host.command('planproof.forgetModelConsent', async () => (await import('./setup')).forgetConsent());
}
