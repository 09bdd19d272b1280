import type { Command } from 'commander';
import { addModelOption, collect, formatOption, rootOption } from '../options';
import type { ValidateOptions } from '../validate/action';

export function addValidateCommand(program: Command): void {
  const command = program
    .command('validate')
    .description('check that a plan does what was asked, and no more')
    .argument('<plan>', 'the plan file')
    .option('--request <text>', 'what was asked for')
    .option('--request-file <file>', 'a file that holds the request, such as requirements.md, or a folder of specs')
    .option('--user-prompts', 'take the User Prompts section of the plan as the request')
    .option('--context <file...>', "further requirements, or evidence for the plan's technical claims")
    .option('--snapshot <path>', 'where to write the snapshot (default: <plan>.audit-input.md)')
    .option('--output <path>', 'where to write the report (default: <plan>.audit.md)')
    .option('--overwrite', 'replace an existing snapshot and report')
    .option('--confirm', 'take the proposed answers, other than those that --answer changes')
    .option('--answer <key=answer>', 'answer a question ahead with yes, no, unsure or skip; repeatable', collect)
    .addOption(rootOption())
    .addOption(formatOption())
    .addHelpText('after', '\nExit status: 0 PASS, 1 FAIL, 2 BLOCKED or ERROR.');
  addModelOption(command).action(async (plan: string, options: ValidateOptions) =>
    (await import('../validate/action')).validateAction(plan, options),
  );
}
