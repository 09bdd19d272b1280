import { resolve } from 'node:path';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { addReplanTools } from '../replan/tools';
import { say } from '../terminal';
import { addValidateTools } from '../validate/tools';
import { toolContext } from './tool';

/** Serves until the client closes stdin. No tool can approve a plan. */
export function serveMcp(root: string): void {
  const context = toolContext(resolve(root));
  serveStdio(() => {
    const server = new McpServer({ name: 'planproof', version: process.env.PLANPROOF_VERSION ?? '' });
    for (const add of [addValidateTools, addReplanTools]) add(server, context);
    return server;
  }, { onerror: (error) => say(`planproof: ${error.message}`) });
}
