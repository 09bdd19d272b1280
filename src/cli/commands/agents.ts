import { Argument, type Command, Option } from 'commander';
import { AGENT_IDS } from '../../agents/adapters/ids';
import type { HookFlags } from '../hook/install';
import { rootOption } from '../options';

const agentOption = (): Option => new Option('--agent <name>', 'the coding agent').choices(AGENT_IDS).default('claude');

export function addAgentCommands(program: Command): void {
  const hook = program.command('hook').description("have a coding agent's plans audited, and its work verified");
  hook
    .command('install')
    .description("add the hook to the agent's settings")
    .addOption(agentOption())
    .option('--verify', 'also verify the work when the agent stops (the default, except for claude)')
    .option('--no-verify', 'only audit its plans')
    .action(async (flags: HookFlags) => (await import('../hook/install')).install(flags));
  hook
    .command('uninstall')
    .description('take it out again')
    .addOption(agentOption())
    .action(async (flags: HookFlags) => (await import('../hook/install')).uninstall(flags));
  hook
    .command('review')
    .description('have the hook also run one round of the consensus review (off by default)')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(async (state: string) => (await import('../tune')).turn('review', state === 'on'));
  // A usage error would exit 2, which blocks the plan. So this takes any arguments, and sets its status before anything can fail.
  hook
    .command('run')
    .description('answer one hook event on stdin; the agent calls this')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (_flags: unknown, { args }: Command) => {
      process.exitCode = 1;
      await (await import('../hook/run')).runHook(args);
      process.exitCode = 0;
    });

  program
    .command('github-action', { hidden: true })
    .description('check a pull request; action.yml calls this')
    .action(async () => (await import('../action/run')).runAction());

  program
    .command('mcp')
    .description("serve Planproof's tools to a coding agent, over MCP on stdio")
    .addOption(rootOption())
    .action(async ({ root }: { root?: string }) => (await import('../mcp/server')).serveMcp(root));
}
