import { installHook, uninstallHook } from '../../agents/install-hook';
import { print } from '../terminal';

export const install = (): Promise<void> => installHook().then(print);
export const uninstall = (): Promise<void> => uninstallHook().then(print);
