import { resolve } from 'node:path';
import { auditPlan } from '../audit/audit';
import { rememberPlan } from '../audit/history/saved-versions';
import { lineFor } from '../base/briefing-text';
import { causeOf, PlanproofError } from '../base/errors';
import { type Codebase, openCodebase } from '../codebase/codebase';
import { loadPlanFile, type PlanInput } from '../plan/input';
import { inspectTuning } from '../tune/inspect';
import type { Tuning } from '../tune/view';
import { HOOK_SECONDS, type Outcome, type PlanEvent } from './adapters/adapter';
import { briefing } from './briefing';
import { mayDeny, MOST_DENIALS } from './denials';
import { sessionRoot } from './root';
import { updateSession } from './sessions';

const AUDIT_SECONDS = 60;

/** What one check made of the plan: a line for the person, and for a faulty plan what the agent is to mend. */
export interface Judgement {
  readonly summary: string;
  readonly faults?: string;
}

export interface GateHost {
  /** The consensus review; run only where the person switched it on, and only on a plan that passed the audit. */
  review(plan: PlanInput, codebase: Codebase, signal: AbortSignal): Promise<Judgement>;
}

/** Judges the plan that an agent is about to present. A failure is thrown, and must block nothing. */
export async function gatePlan(event: PlanEvent, host: GateHost): Promise<Outcome> {
  const root = await sessionRoot(event.session.folders);
  if (root === undefined)
    throw new PlanproofError('no-project', 'the session has no project folder to check it against');
  const codebase = openCodebase(root);
  const plan = await planOf(event, codebase.root);
  const [report, tuning] = await Promise.all([
    auditPlan(plan, codebase, { ignoreWaivers: true, signal: AbortSignal.timeout(AUDIT_SECONDS * 1000) }),
    inspectTuning(),
    // The plan is new, so this audit needs no earlier save. Later ones need this one.
    rememberPlan(plan.path, codebase),
  ]);
  const passes = report.decision === 'approve';
  const judgements: Judgement[] = [
    { summary: `Audit: ${report.decision}. ${report.rationale}`, faults: passes ? undefined : briefing(report) },
  ];
  if (passes && tuning.switches?.review) {
    const signal = AbortSignal.timeout((HOOK_SECONDS - 2 * AUDIT_SECONDS) * 1000);
    judgements.push(
      await host
        .review(plan, codebase, signal)
        .catch((error: unknown) => ({ summary: `The review did not run: ${causeOf(error)}` })),
    );
  }

  const faults = judgements.at(-1)?.faults;
  const summary = [...judgements.map((one) => one.summary), ...tuning.problems].map(lineFor).join(' ');
  const note = tuningNote(tuning);
  if (await mayDeny(event.session.id, faults !== undefined))
    return { line: `Planproof sent the plan back. ${summary}`, sendBack: paragraphs(faults, note) };

  const commit = (await codebase.history()?.commitNamed('HEAD'))?.id;
  const source = plan.path ? { path: plan.path } : { text: plan.text };
  await updateSession(event.session.id, { gated: { root: codebase.root, commit, ...source } });
  const warning = `Warning: Planproof sent this plan back ${MOST_DENIALS} times and now lets it through with its findings open.`;
  return {
    line: `${faults ? warning : 'Planproof checked the plan; the decision is yours.'} ${summary}`,
    context: paragraphs(faults && `${warning} Tell the user of them.\n${faults}`, note),
  };
}

function paragraphs(...texts: readonly (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n\n') || undefined;
}

async function planOf({ text, path: given }: PlanEvent, root: string): Promise<PlanInput> {
  const path = given ? resolve(root, given) : undefined;
  if (text?.trim()) return { text, origin: 'inline', path };
  if (path) return loadPlanFile(path);
  throw new PlanproofError('no-plan', 'the agent sent no plan');
}

function tuningNote({ switches, questions = [] }: Tuning): string | undefined {
  const silenced = questions.filter(({ preference }) => preference === 'never-ask');
  if (!switches?.tuning || !silenced.length) return undefined;
  return [
    'The user never wants to be asked these Planproof questions. Take the recommended answer and say so; where none is recommended, ask:',
    ...silenced.map(({ id, summary }) => `- ${id}: ${summary}`),
    'They can change that with "planproof tune set <id> always-ask", or with "Planproof: Tune" in VS Code. Approving a plan always stays with them.',
  ].join('\n');
}
