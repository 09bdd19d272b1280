import { type Command, Option } from 'commander';
import type { AuditFlags } from '../audit/flags';
import { addModelOption, collect, formatOption, rootOption } from '../options';

const EXAMPLES = `
Examples:
  planproof audit PLAN.md
  planproof audit "docs/plans/*.md" --format sarif > planproof.sarif
  planproof audit PLAN.md --fix --yes
  planproof audit PLAN.md --waive 12 --reason "The build generates it"

Exit status: 0 approve, 1 revise or reject, 2 could not audit.`;

export function addAuditCommand(program: Command): void {
  const audit = program
    .command('audit')
    .description('check plans against the codebase')
    .argument('[plans...]', 'files or globs; - reads one plan from stdin')
    .addOption(rootOption())
    .addOption(formatOption('sarif'))
    .option('--no-page', 'do not write diagrams/plan-review.html')
    .addOption(
      new Option('--fail-on <decision>', 'the mildest decision that exits 1')
        .choices(['revise', 'reject', 'never'])
        .default('revise'),
    )
    .option('--fix', 'correct the paths, names and lines that the audit is certain of')
    .option('--accept <line>', 'accept what is stale on this line of the plan', collect)
    .option(
      '--waive <line>',
      'waive a false alarm on this line; LINE:CODE or LINE:TARGET picks one of several',
      collect,
    )
    .option('--reason <text>', 'why you accept or waive; kept in the plan as a comment')
    .option('-y, --yes', 'apply --fix and --accept without asking')
    .option('--with-model', 'also have a model judge the whole plan')
    .addHelpText('after', EXAMPLES);
  addModelOption(audit).action(async (plans: string[], flags: AuditFlags) =>
    (await import('../audit/run')).runAudit(plans, flags),
  );
}
