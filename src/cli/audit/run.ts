import { otherRepositoryOf } from '../../agents/root';
import type { AuditOptions } from '../../audit/audit';
import { DECISIONS } from '../../audit/classes';
import type { Context } from '../../audit/context/context';
import type { Report } from '../../audit/report';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { printableLine } from '../../base/printable';
import { ageTextCaches, AUDITS_KEPT } from '../../base/text-cache';
import { type LiveCodebase, openCodebase } from '../../codebase/codebase';
import type { PlanInput } from '../../plan/input';
import type { Failure } from '../../report/batch';
import { rootFor } from '../root';
import { clearProgress, displayName, say, showProgress } from '../terminal';
import type { AuditFlags } from './flags';
import { printBatch, printReport } from './output';
import { findPlans, loadPlan, STDIN } from './plans';

/** These stop one plan of several; any other failure stops the run. */
const PLAN_FAILURE = /^(?:plan-|unwritable$|changed-meanwhile$)/;

export async function runAudit(names: readonly string[], flags: AuditFlags): Promise<void> {
  const root = await rootFor(flags.root);
  const { paths, isBatch } = await findPlans(names, root);
  checkFlags(flags, paths[0] === STDIN, isBatch);
  const codebase = openCodebase(root);
  // Git lists the files while the audit's code loads and the plan is read. The audit reports a failure.
  codebase.tree().catch(() => undefined);
  const judge = flags.withModel || flags.model ? await (await import('./judge')).judgeFor(codebase, flags) : undefined;

  const reports: Report[] = [];
  const failures: Failure[] = [];
  let last: { input: PlanInput; report: Report } | undefined;
  let audited: Context | undefined;
  const hasPage = flags.page && !isBatch && flags.format !== 'sarif';
  const keep = hasPage ? (context: Context): void => void (audited = context) : undefined;
  for (const [index, path] of paths.entries()) {
    // Git reads the history of this plan while the audit's code loads, and that of the next while this one is audited.
    for (const soon of paths.slice(index, index + 2)) readAhead(soon, codebase).catch(() => undefined);
    try {
      if (flags.root === undefined && path !== STDIN) await warnOfOtherRepository(path, root);
      const { input, report: lookedUp } = await auditOne(path, codebase, flags, keep).finally(clearProgress);
      const report = judge ? await judge(lookedUp, input) : lookedUp;
      reports.push(report);
      // Only the syntax trees that this plan has used are kept for the next.
      ageTextCaches(AUDITS_KEPT);
      last = { input, report };
      if (flags.format === 'text') printReport(report, flags, reports.length > 1);
    } catch (error) {
      if (!isBatch || !(error instanceof PlanproofError) || !PLAN_FAILURE.test(error.code)) throw error;
      failures.push({ path, code: error.code, message: error.message });
      say(printableLine(`planproof: ${displayName(path)}: ${error.message}`));
    }
  }
  await printBatch({ version: 1, reports, failures }, flags, isBatch);
  // The verdict is out by now, so a page that cannot be written costs only the exit status.
  if (last && hasPage) await (await import('./page')).writePage(last.input, codebase, last.report, audited);

  const { failOn } = flags;
  const fails =
    failOn !== 'never' && reports.some(({ decision }) => DECISIONS.indexOf(decision) >= DECISIONS.indexOf(failOn));
  process.exitCode = failures.length ? 2 : Number(fails);
}

async function readAhead(path: string, codebase: LiveCodebase): Promise<void> {
  const [history, inRoot] = [codebase.history(), path === STDIN ? undefined : pathWithin(codebase.root, path)];
  const first = inRoot === undefined ? undefined : (await history?.versionsOf(inRoot))?.at(-1);
  if (first) await history?.changesSince(first.commit);
}

async function warnOfOtherRepository(path: string, root: string): Promise<void> {
  const own = await otherRepositoryOf(path, [root]);
  if (own)
    say(
      printableLine(
        `planproof: the plan lies in the repository ${own}, and is checked against ${root}. Choose with --root.`,
      ),
    );
}

function checkFlags({ fix, accept, waive, reason }: AuditFlags, fromStdin: boolean, isBatch: boolean): void {
  const waives = Boolean(accept ?? waive);
  const problem = [
    fromStdin && (fix || waives) && '--fix, --accept and --waive edit a file, and a plan from stdin has none.',
    isBatch && waives && '--accept and --waive name lines of one plan. Give one file.',
    waives && !reason?.trim() && 'Say why with --reason; it is kept in the plan.',
    !waives && reason !== undefined && '--reason goes with --accept or --waive.',
  ].find(Boolean);
  if (problem) throw new PlanproofError('usage', problem);
}

async function auditOne(
  path: string,
  codebase: LiveCodebase,
  flags: AuditFlags,
  keep: AuditOptions['keep'],
): Promise<{ input: PlanInput; report: Report }> {
  const input = await loadPlan(path);
  const [{ auditPlan }, { rememberPlan }] = await Promise.all([
    import('../../audit/audit'),
    import('../../audit/history/saved-versions'),
  ]);
  const audit = (plan: PlanInput): Promise<Report> =>
    auditPlan(plan, codebase, {
      keep,
      saves: rememberPlan(plan.path, codebase),
      progress: process.stderr.isTTY ? showProgress : undefined,
    });
  if (!('bytes' in input) || !(flags.fix ?? flags.accept ?? flags.waive)) return { input, report: await audit(input) };
  return (await import('./mend')).mendPlan(input, codebase, flags, audit);
}
