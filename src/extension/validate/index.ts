import { once } from '../../base/collections';
import type { Host } from '../host';

export function registerValidate(host: Host): void {
  const session = once(async () => (await import('./session')).createSession(host, view));
  const view = host.panel.view('validate', {
    onAction: async (action): Promise<unknown> => (await session()).act(action),
    onOpen: async (): Promise<void> => (await session()).refresh(),
  });
  host.command('planproof.validate', async (target?: unknown, given?: unknown) =>
    (await session()).start(target, given),
  );
  host.command('planproof.showValidation', () => view.show());
}
