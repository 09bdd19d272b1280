import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { pathInside } from '../../agents/audit-tool';
import type { WantedRoot } from '../../agents/root';
import { type Codebase, openCodebase } from '../../codebase/codebase';
import { workspaceFor } from './workspace';

/** What the server gives to each call of a tool. */
export interface ToolContext {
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

/** A part of each tool's input. */
export const ROOT_INPUT = {
  root: z
    .string()
    .optional()
    .describe('Where several folders are open and no path tells which is meant: its name or path.'),
};

/** Makes a tool's handler of one that needs the workspace. That is found for each call, since a client's roots change. */
export type InWorkspace = <Input extends WantedRoot>(
  handle: (input: Input, context: ToolContext, call: ServerContext) => Promise<CallToolResult>,
) => (input: Input, call: ServerContext) => Promise<CallToolResult | InputRequiredResult>;

const ROOTS_TIMEOUT_MS = 5000;
const hasRoots = z.object({ roots: z.object({}) });

export function inWorkspaceOf(server: McpServer, flag: string | undefined): InWorkspace {
  /** Undefined where the client has yet to be asked, by a reply that makes it call again. */
  async function rootsOf({ mcpReq }: ServerContext): Promise<readonly { uri: string }[] | undefined> {
    const declared = (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    if (declared) {
      if (!hasRoots.safeParse(declared).success) return [];
      const response = inputResponse(mcpReq.inputResponses, 'roots');
      return response.kind === 'roots' ? response.roots : mcpReq.inputResponses && [];
    }
    // Before the protocol of 2026 a server asks the client itself. Some declare roots and then give none.
    if (!server.server.getClientCapabilities()?.roots) return [];
    return server.server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).then(
      ({ roots }) => roots,
      () => [],
    );
  }

  return (handle) => async (input, call) => {
    const roots = flag === undefined ? await rootsOf(call) : [];
    if (!roots) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
    const root = await workspaceFor(
      flag,
      roots.map(({ uri }) => uri),
      input,
    );
    return handle(input, { root, codebase: () => openCodebase(root), inside: (path) => pathInside(root, path) }, call);
  };
}

/** A part of each tool's output. */
export const GUIDANCE_OUTPUT = { guidance: z.string().describe('What the result means, and what to do next.') };

/**
 * A tool's answer: text for the model, and the same as data. Some clients give the model only the data, so that carries
 * the guidance too, by default the whole text. A thrown error reaches the caller as a tool error.
 */
export function toolResult(text: string, data: object, guidance: string = text): CallToolResult {
  return { content: [{ type: 'text', text }], structuredContent: { guidance, ...data } };
}
