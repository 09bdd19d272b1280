import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './scratch';

interface McpOptions {
  flags?: string[];
  roots?: () => string[];
  /** Speaks the protocol of 2026, in which a server cannot send a request of its own. */
  isModern?: boolean;
}

/** The official client, connected to the built CLI's server. The caller closes it. */
export async function mcpClient(cwd: string, env: NodeJS.ProcessEnv, { flags = [], roots, isModern }: McpOptions = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: roots && { roots: {} }, ...(isModern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }) },
  );
  if (roots)
    client.setRequestHandler('roots/list', () => ({
      roots: roots().map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', ...flags],
      cwd,
      env: env as Record<string, string>,
    }),
  );
  return client;
}
