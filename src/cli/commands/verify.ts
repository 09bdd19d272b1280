import type { Command } from 'commander';
import { formatOption, rootOption } from '../options';
import type { VerifyFlags } from '../verify/flags';

const EXAMPLES = `
Examples:
  planproof verify PLAN.md
  planproof verify PLAN.md --since origin/main --format sarif > planproof.sarif
  planproof verify PLAN.md --format prompt     # the open work, to give to an agent

Exit status: 0 complete, 1 incomplete, 2 could not verify.`;

export function addVerifyCommand(program: Command): void {
  program
    .command('verify')
    .description('check the work against the plan')
    .argument('<plan>', 'a file; - reads the plan from stdin')
    .option('--since <commit>', 'where the work began (default: at approval, else where the plan was written)')
    .addOption(rootOption())
    .addOption(formatOption('sarif', 'prompt'))
    .addHelpText('after', EXAMPLES)
    .action(async (plan: string, flags: VerifyFlags) => (await import('../verify/run')).runVerify(plan, flags));
}
