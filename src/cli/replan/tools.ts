import type { McpServer } from '@modelcontextprotocol/server';
import type { ToolContext } from '../mcp/tool';

export function addReplanTools(server: McpServer, context: ToolContext): void {
  void [server, context];
}
