import type { McpServer } from '@modelcontextprotocol/server';
import type { ToolContext } from '../mcp/tool';

export function addValidateTools(server: McpServer, context: ToolContext): void {
  void [server, context];
}
