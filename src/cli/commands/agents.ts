import type { Command } from 'commander';

export function addAgentCommands(program: Command): void {
  program.command('mcp')
    .description('serve Planproof\'s tools to a coding agent, over MCP on stdio')
    .option('--root <dir>', 'the codebase', '.')
    .action(async ({ root }: { root: string }) => (await import('../mcp/server')).serveMcp(root));
}
