import { basename, dirname } from 'node:path';
import type { Asker, Door } from '../../base/ask';
import { uniqueBy } from '../../base/collections';
import { plural } from '../../base/words';
import { isHeldByGit } from '../../codebase/git';
import { alarmsOf } from '../decision';
import { AUDIT_QUESTIONS } from '../questions';
import type { Finding, Fix, Report } from '../report';

/** The fixes that "Fix all" applies: never a guess. */
export function certainFixes(report: Report): Fix[] {
  const fixes = alarmsOf(report).flatMap(({ fix, waiver }) => (fix?.certain && !waiver ? [fix] : []));
  return uniqueBy(fixes, ({ range }) => `${range.start.line}:${range.start.column}`);
}

/** An edit to a plan that git does not hold is hard to undo. */
export async function doorFor(path: string | undefined): Promise<Door> {
  return path !== undefined && (await isHeldByGit(dirname(path), basename(path))) ? 'two-way' : 'one-way';
}

/** The certain fixes, once the person has agreed to them; none otherwise. */
export async function confirmFixes(report: Report, asker: Asker): Promise<Fix[]> {
  const fixes = certainFixes(report);
  if (!fixes.length) return [];
  const answer = await asker.ask({
    kind: AUDIT_QUESTIONS.applyFixes,
    prompt: `Apply ${plural(fixes.length, 'correction')} to the plan?`,
    detail: fixes.map((fix) => `Line ${fix.range.start.line}: ${fix.title}`).join('\n'),
    choices: [
      { value: 'yes', label: 'Apply', suggests: { autonomy: 0.8 } },
      { value: 'no', label: 'Leave the plan as it is', suggests: { autonomy: 0.2, detail: 0.8 } },
    ],
    recommended: 'yes',
    door: await doorFor(report.plan.path),
    flag: '--yes',
  });
  return answer === 'yes' ? fixes : [];
}

export async function confirmAcceptance(report: Report, finding: Finding, asker: Asker): Promise<boolean> {
  const answer = await asker.ask({
    kind: AUDIT_QUESTIONS.acceptStale,
    prompt: `Accept line ${finding.line} as it is?`,
    detail: finding.message,
    choices: [
      { value: 'yes', label: 'Accept it', suggests: { risk: 0.7, detail: 0.3 } },
      { value: 'no', label: 'Keep it open', suggests: { risk: 0.3, detail: 0.7 } },
    ],
    recommended: 'yes',
    door: await doorFor(report.plan.path),
    flag: '--yes',
  });
  return answer === 'yes';
}
