import type { Adapter } from './adapter';
import { claude } from './claude';
import type { AgentId } from './ids';

export const ADAPTERS: Readonly<Record<AgentId, Adapter>> = { claude };
