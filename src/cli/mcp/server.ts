import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { addReplanTools } from '../replan/tools';
import { say } from '../terminal';
import { addValidateTools } from '../validate/tools';
import { addAuditTool } from './audit-tool';
import { inWorkspaceOf } from './tool';
import { addVerifyTool } from './verify-tool';

/** Serves until the client closes stdin. No tool can approve a plan. */
export function serveMcp(root: string | undefined): void {
  serveStdio(
    () => {
      const server = new McpServer({ name: 'planproof', version: process.env.PLANPROOF_VERSION ?? '' });
      for (const add of [addAuditTool, addValidateTools, addVerifyTool, addReplanTools])
        add(server, inWorkspaceOf(server, root));
      return server;
    },
    { onerror: (error) => say(`planproof: ${error.message}`) },
  );
}
