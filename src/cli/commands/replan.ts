import type { Command } from 'commander';
import { addModelOption, collect, formatOption, rootOption } from '../options';
import type { LintOptions } from '../replan/lint';
import type { ReplanOptions } from '../replan/options';

const UNIT = "a unit's number, its folder's name or its path";

export function addReplanCommands(program: Command): void {
  program
    .command('route')
    .description("say what a unit's open findings call for next")
    .argument('<unit>', UNIT)
    .addOption(rootOption())
    .addHelpText(
      'after',
      '\nExit status: 0 with a route; 2 where the unit is ambiguous; 1 for an unknown unit and any other failure.',
    )
    .exitOverride((error) => {
      process.exitCode = error.exitCode;
      throw error;
    })
    .action(async (unit: string, options: { root?: string }) =>
      (await import('../replan/route')).runRoute(unit, options),
    );

  program
    .command('lint')
    .description("hold a SPEC's phases to the eight boxes")
    .argument('<SPEC>', "the file, or its unit's folder")
    .addOption(rootOption())
    .addOption(formatOption())
    .addHelpText('after', '\nExit status: 0 every phase passes; 1 a phase is blocked; 2 could not lint.')
    .action(async (spec: string, options: LintOptions) => (await import('../replan/lint')).runLint(spec, options));

  addModelOption(program.command('replan'))
    .description("append follow-up steps for a plan's gaps, or phases for a unit's plan-owned findings")
    .argument('<plan-or-unit>', `a plan's file; or ${UNIT}`)
    .addOption(rootOption())
    .option('--gaps', "for a unit: verify its SPEC, and add the ticked tasks' gaps to its ledger")
    .option('--since <commit>', 'for gaps: the commit at which the work began')
    .option('--dry-run', 'show the diff and write nothing')
    .option('-y, --yes', 'append and commit without asking')
    .option('--no-commit', 'append without committing')
    .option('--task <id=text>', 'what must change for a finding (repeatable)', collect)
    .option('--layer <id=layer>', "the layer of a finding's phase (repeatable)", collect)
    .option('--check <command>', 'the command that must exit 0 when a new phase is done')
    .addHelpText(
      'after',
      '\nExit status: 0 appended, or nothing to append; 1 declined, or appended but not committed; 2 could not replan.',
    )
    .action(async (unit: string, options: ReplanOptions) =>
      (await import('../replan/replan')).runReplan(unit, options),
    );
}
