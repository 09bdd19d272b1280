import type { Adapter } from './adapter';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import type { AgentId } from './ids';

export const ADAPTERS: Readonly<Record<AgentId, Adapter>> = { claude, codex, gemini, copilot, cursor };
