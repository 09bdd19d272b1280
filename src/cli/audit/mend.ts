import { alarmsOf } from '../../audit/decision';
import { certainFixes, confirmAcceptance, confirmFixes } from '../../audit/findings/mend';
import { waiverEdit } from '../../audit/findings/waivers';
import { AUDIT_QUESTIONS } from '../../audit/questions';
import type { Finding, Report } from '../../audit/report';
import type { Asker } from '../../base/ask';
import { uniqueBy } from '../../base/collections';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { printableLine } from '../../base/printable';
import { changedMeanwhile, withLockedFile } from '../../base/safe-write';
import { applyEdits, type TextEdit } from '../../base/text-edit';
import { plural } from '../../base/words';
import type { LiveCodebase } from '../../codebase/codebase';
import { loadPlanFile, type PlanFile, type PlanInput } from '../../plan/input';
import { cliAsker } from '../asker';
import { displayName, say } from '../terminal';
import type { AuditFlags } from './flags';

interface Change {
  readonly edit: TextEdit;
  readonly note: string;
}

interface Waiver extends Change {
  readonly kind: 'accept' | 'waive';
  readonly finding: Finding;
}

/** Carries out --accept, --waive and --fix in one write, after every question is answered. Returns the plan as it is then, and its audit. */
export async function mendPlan(
  file: PlanFile,
  codebase: LiveCodebase,
  flags: AuditFlags,
  audit: (plan: PlanInput) => Promise<Report>,
): Promise<{ input: PlanInput; report: Report }> {
  const asker = askerFor(flags);
  const name = displayName(file.path);
  const report = await audit(file);
  const waivers = await waiversFor(file.text, report, flags, asker);
  // A fix would change the text that a waiver names.
  const settled = new Set(waivers.map(({ finding }) => keyOf(finding)));
  const open = {
    ...report,
    items: report.items.map((item) => ({
      ...item,
      findings: item.findings.filter((finding) => !settled.has(keyOf(finding))),
    })),
  };
  if (flags.fix && !certainFixes(open).length) say(printableLine(`${name}: Nothing can be corrected with certainty.`));
  const fixes = flags.fix ? await confirmFixes(open, asker) : [];
  const changes: Change[] = [
    ...waivers,
    ...fixes.map((fix) => ({ edit: fix, note: `${fix.range.start.line}: fixed: ${fix.title}` })),
  ];
  if (!changes.length) return { input: file, report };

  const inner = pathWithin(codebase.root, file.path);
  const written = await withLockedFile(file.path, inner === undefined ? undefined : codebase.root, async (write) => {
    // A fix is agreed for the text that was shown. A waiver names its finding, so it also fits a plan that has changed since.
    const current = fixes.length ? file : await loadPlanFile(file.path);
    const due = current.text === file.text ? changes : placedAgain(waivers, current.text, await audit(current), flags);
    return due
      ? write(
          applyEdits(
            current.text,
            due.map(({ edit }) => edit),
          ),
          current,
        )
      : Promise.reject(changedMeanwhile(file.path));
  });
  for (const { note } of changes) say(printableLine(`${name}:${note}`));
  if (inner !== undefined) codebase.filesChanged([inner]);
  const input = { ...file, ...written };
  return { input, report: await audit(input) };
}

/** Ctrl-C at a prompt ends the command, also where more plans would follow. */
function askerFor({ yes }: AuditFlags): Asker {
  const answer = yes ? 'yes' : undefined;
  const asker = cliAsker({ [AUDIT_QUESTIONS.applyFixes.id]: answer, [AUDIT_QUESTIONS.acceptStale.id]: answer });
  return {
    ask: async (question) =>
      (await asker.ask(question)) ??
      Promise.reject(new PlanproofError('cancelled', 'Cancelled. The plan was left as it is.')),
  };
}

async function waiversFor(text: string, report: Report, flags: AuditFlags, asker: Asker): Promise<Waiver[]> {
  const wanted = (['waive', 'accept'] as const).flatMap((kind) =>
    (flags[kind] ?? []).flatMap((selector) =>
      select(report, kind, selector).map((finding) => waiverOf(text, report, finding, kind, flags)),
    ),
  );
  const agreed = [];
  for (const waiver of uniqueBy(wanted, ({ finding }) => keyOf(finding))) {
    if (waiver.kind === 'waive' || (await confirmAcceptance(report, waiver.finding, asker))) agreed.push(waiver);
  }
  return agreed;
}

function waiverOf(
  text: string,
  report: Report,
  finding: Finding,
  kind: Waiver['kind'],
  { reason = '' }: AuditFlags,
): Waiver {
  const note = `${finding.line}: ${kind === 'accept' ? 'accepted' : 'waived'}: ${finding.target} [${finding.code}]`;
  return { kind, finding, edit: waiverEdit(text, report, finding, { kind, reason }), note };
}

/** The same waivers for a newer text of the plan. Undefined where one's finding is no longer open there. */
function placedAgain(
  waivers: readonly Waiver[],
  text: string,
  report: Report,
  flags: AuditFlags,
): Waiver[] | undefined {
  const open = alarmsOf(report).filter(({ waiver }) => !waiver);
  const placed = waivers.flatMap(({ kind, finding }) => {
    const same = open.find((other) => keyOf(other) === keyOf(finding));
    return same ? [waiverOf(text, report, same, kind, flags)] : [];
  });
  return placed.length === waivers.length ? placed : undefined;
}

/** The open findings that `LINE`, `LINE:CODE` or `LINE:TARGET` names. A waiver hides a finding, so it never takes several unasked. */
function select(report: Report, kind: 'accept' | 'waive', selector: string): Finding[] {
  const [, line, which] = /^(\d+)(?::(.+))?$/.exec(selector) ?? [];
  if (!line)
    throw new PlanproofError(
      'usage',
      `--${kind} takes a line of the plan, as in 12 or 12:file-not-found, and got "${selector}".`,
    );
  const open = alarmsOf(report).filter(({ waiver }) => !waiver);
  const named = open.filter(
    (finding) => finding.line === Number(line) && [undefined, finding.code, finding.target].includes(which),
  );
  const stale = named.filter(({ classification }) => classification === 'stale');
  const found = uniqueBy(kind === 'accept' && stale.length ? stale : named, keyOf);
  const list = (findings: readonly Finding[]): string =>
    findings
      .slice(0, 20)
      .map((one) => `\n  ${one.line}:${one.code}  ${one.target}`)
      .join('');
  if (!found.length)
    throw new PlanproofError(
      'no-finding',
      `No open finding at ${selector}.${open.length ? ` Open findings:${list(open)}` : ''}`,
    );
  if (kind === 'waive' && found.length > 1 && !found.every(({ target }) => target === which)) {
    throw new PlanproofError(
      'usage',
      `Line ${line} has ${plural(found.length, 'finding')}. Pick one with LINE:CODE or LINE:TARGET:${list(found)}`,
    );
  }
  return found;
}

function keyOf({ code, target }: Finding): string {
  return `${code} ${target}`;
}
