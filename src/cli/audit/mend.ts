import { alarmsOf } from '../../audit/decision';
import { certainFixes, confirmAcceptance, confirmFixes } from '../../audit/mend';
import { AUDIT_QUESTIONS } from '../../audit/questions';
import type { Finding, Report } from '../../audit/report';
import { waiverEdit } from '../../audit/waivers';
import type { Asker } from '../../base/ask';
import { uniqueBy } from '../../base/collections';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { writeTextFile } from '../../base/safe-write';
import { applyEdits, type TextEdit } from '../../base/text-edit';
import { plural } from '../../base/words';
import type { LiveCodebase } from '../../codebase/codebase';
import type { PlanFile, PlanInput } from '../../plan/input';
import { printableLine } from '../../report/printable';
import { cliAsker } from '../asker';
import type { AuditFlags } from '../commands/audit';
import { displayName, say } from '../terminal';

interface Change {
  readonly edit: TextEdit;
  readonly note: string;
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
  const text = applyEdits(
    file.text,
    changes.map(({ edit }) => edit),
  );
  const written = await writeTextFile(file.path, text, {
    replaces: file,
    within: inner === undefined ? undefined : codebase.root,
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

async function waiversFor(
  text: string,
  report: Report,
  flags: AuditFlags,
  asker: Asker,
): Promise<(Change & { finding: Finding })[]> {
  const wanted = (['waive', 'accept'] as const).flatMap((kind) =>
    (flags[kind] ?? []).flatMap((selector) =>
      select(report, kind, selector).map((finding) => ({
        kind,
        finding,
        edit: waiverEdit(text, report, finding, { kind, reason: flags.reason ?? '' }),
        note: `${finding.line}: ${kind === 'accept' ? 'accepted' : 'waived'}: ${finding.target} [${finding.code}]`,
      })),
    ),
  );
  const agreed = [];
  for (const waiver of uniqueBy(wanted, ({ finding }) => keyOf(finding))) {
    if (waiver.kind === 'waive' || (await confirmAcceptance(report, waiver.finding, asker))) agreed.push(waiver);
  }
  return agreed;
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
