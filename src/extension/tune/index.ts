import type { Host } from '../host';
import type { TuneSession } from './session';

export function registerTune(host: Host): void {
  let session: Promise<TuneSession> | undefined;
  const opened = (): Promise<TuneSession> =>
    (session ??= import('./session').then(({ tuneSession }) => tuneSession(view, host.context.subscriptions)));
  const view = host.panel.view('tune', {
    stored: false,
    onOpen: async () => (await opened()).refresh(),
    onAction: async (action) => (await opened()).act(action),
  });
  host.command('planproof.tune', async () => {
    await (await opened()).refresh();
    view.show();
  });
}
