import type { CallToolResult } from '@modelcontextprotocol/server';
import { pathInside } from '../../agents/audit-tool';
import { type Codebase, openCodebase } from '../../codebase/codebase';

/** What the server gives to each job's tools. */
export interface ToolContext {
  /** The workspace that the server was started for. */
  readonly root: string;
  /** A fresh view of the code; take one for each call, since an agent edits files between calls. */
  codebase(): Codebase;
  /** The absolute form of a path that a caller gave. Fails where it leaves the workspace, through links too. */
  inside(path: string): Promise<string>;
}

export const READ_ONLY = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
} as const;

export function toolContext(root: string): ToolContext {
  return { root, codebase: () => openCodebase(root), inside: (path) => pathInside(root, path) };
}

/** A tool's answer: text for the model, and the same as data where there is any. A thrown error reaches the caller as a tool error. */
export function toolResult(text: string, data?: object): CallToolResult {
  return { content: [{ type: 'text', text }], ...(data && { structuredContent: { ...data } }) };
}
