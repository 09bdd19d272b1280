import { claude } from '../../agents/adapters/claude';
import { installHook, uninstallHook } from '../../agents/install-hook';
import { showMessage } from '../feedback';

export async function install(): Promise<void> {
  void showMessage(await installHook(claude));
}

export async function uninstall(): Promise<void> {
  void showMessage(await uninstallHook(claude));
}
