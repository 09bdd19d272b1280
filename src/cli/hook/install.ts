import { ADAPTERS } from '../../agents/adapters';
import type { AgentId } from '../../agents/adapters/ids';
import { installHook, uninstallHook } from '../../agents/install-hook';
import { print } from '../terminal';

export interface HookFlags {
  readonly agent: AgentId;
  readonly verify?: boolean;
}

export const install = ({ agent, verify }: HookFlags): Promise<void> =>
  installHook(ADAPTERS[agent], verify).then(print);
export const uninstall = ({ agent }: HookFlags): Promise<void> => uninstallHook(ADAPTERS[agent]).then(print);
