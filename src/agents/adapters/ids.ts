/** By themselves, so that the CLI can declare its options without loading an adapter. */
export const AGENT_IDS = ['claude', 'codex', 'gemini', 'copilot', 'cursor'] as const;

export type AgentId = (typeof AGENT_IDS)[number];
