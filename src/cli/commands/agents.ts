import { Argument, type Command } from 'commander';
import { rootOption } from '../options';

export function addAgentCommands(program: Command): void {
  const hook = program.command('hook').description("have Claude Code's plans audited before you see them");
  hook
    .command('install')
    .description('add the hook to your Claude Code settings')
    .action(async () => (await import('../hook/install')).install());
  hook
    .command('uninstall')
    .description('take it out again')
    .action(async () => (await import('../hook/install')).uninstall());
  hook
    .command('review')
    .description('have the hook also run one round of the consensus review (off by default)')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(async (state: string) => (await import('../tune')).turn('review', state === 'on'));
  // A usage error would exit 2, which blocks the plan. So this takes any arguments, and sets its status before anything can fail.
  hook
    .command('run')
    .description('answer one hook event on stdin; Claude Code calls this')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => {
      process.exitCode = 1;
      await (await import('../hook/run')).runHook();
      process.exitCode = 0;
    });

  program
    .command('mcp')
    .description("serve Planproof's tools to a coding agent, over MCP on stdio")
    .addOption(rootOption())
    .action(async ({ root }: { root?: string }) => (await import('../mcp/server')).serveMcp(root));
}
