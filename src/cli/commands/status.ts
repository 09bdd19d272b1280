import type { Command } from 'commander';
import { formatOption, rootOption } from '../options';
import type { StatusFlags } from '../status/run';

export function addStatusCommands(program: Command): void {
  program
    .command('status')
    .description("show a plan's audit, validation, review, approval and work, and what comes next")
    .argument('<plan>', 'the plan file')
    .addOption(rootOption())
    .addOption(formatOption())
    .addHelpText('after', '\nExit status: 0 shown, 2 could not read the plan.')
    .action(async (plan: string, flags: StatusFlags) => (await import('../status/run')).runStatus(plan, flags));

  program
    .command('approve')
    .description('see all that is open on a plan, and approve it')
    .argument('<plan>', 'the plan file')
    .option('--yes', 'your approval, for use without a terminal')
    .addOption(rootOption())
    .addOption(formatOption())
    .addHelpText('after', '\nExit status: 0 approved, 1 not approved, 2 needs an answer or could not run.')
    .action(async (plan: string, flags: StatusFlags) => (await import('../status/run')).runApprove(plan, flags));
}
