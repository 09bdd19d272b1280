import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { addReplanTools } from '../replan/tools';
import { rootFor } from '../root';
import { say } from '../terminal';
import { addValidateTools } from '../validate/tools';
import { addAuditTool } from './audit-tool';
import { toolContext } from './tool';

/** Serves until the client closes stdin. No tool can approve a plan. */
export async function serveMcp(root: string | undefined): Promise<void> {
  const context = toolContext(await rootFor(root));
  serveStdio(
    () => {
      const server = new McpServer({ name: 'planproof', version: process.env.PLANPROOF_VERSION ?? '' });
      for (const add of [addAuditTool, addValidateTools, addReplanTools]) add(server, context);
      return server;
    },
    { onerror: (error) => say(`planproof: ${error.message}`) },
  );
}
