import type { Command } from 'commander';

export function addAuditCommand(program: Command): void {
  program.command('audit').argument('<plan>').option('--root <dir>', 'the codebase', '.').option('--format <format>').option('--no-page')
    .action(async (plan: string, options: { root: string }) => {
      const [{ auditPlan }, { openCodebase }, { loadPlanFile }] = await Promise.all([import('../../audit/audit'), import('../../codebase/codebase'), import('../../plan/input')]);
      process.stdout.write(`${JSON.stringify(await auditPlan(await loadPlanFile(plan), openCodebase(options.root)))}\n`);
    });
}
