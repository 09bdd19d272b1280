import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from './scratch';

/** The official client, connected to the built CLI's server. The caller closes it. */
export async function mcpClient(cwd: string, env: NodeJS.ProcessEnv) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp'],
      cwd,
      env: env as Record<string, string>,
    }),
  );
  return client;
}
