import { resolve } from 'node:path';
import * as z from 'zod';
import { auditPlan } from '../audit/audit';
import { rememberPlan } from '../audit/saved-versions';
import { causeOf, PlanproofError } from '../base/errors';
import { type Codebase, openCodebase } from '../codebase/codebase';
import { gitOutput } from '../codebase/git';
import { loadPlanFile, type PlanInput } from '../plan/input';
import { inspectTuning } from '../tune/inspect';
import type { Tuning } from '../tune/view';
import { briefing, lineFor } from './briefing';
import { HOOK_SECONDS } from './claude-settings';
import { mayDeny, MOST_DENIALS } from './denials';
import { codebaseAround, isHomeOrTop } from './root';

const AUDIT_SECONDS = 60;

const hookEvent = z.object({
  session_id: z.string().default(''),
  cwd: z.string().optional(),
  hook_event_name: z.string().default('PreToolUse'),
  tool_name: z.string(),
  tool_input: z.object({ plan: z.string().nullish(), planFilePath: z.string().nullish() }).nullish(),
});
type HookEvent = z.infer<typeof hookEvent>;

/** What one check made of the plan: a line for the person, and for a faulty plan what the agent is to mend. */
export interface Judgement {
  readonly summary: string;
  readonly faults?: string;
}

export interface GateHost {
  /** Claude Code's `CLAUDE_PROJECT_DIR`. */
  readonly projectFolder: string | undefined;
  /** The consensus review; run only where the person switched it on, and only on a plan that passed the audit. */
  review(plan: PlanInput, codebase: Codebase, signal: AbortSignal): Promise<Judgement>;
}

/** A reply can deny or stay out of the way. It has no form that approves. */
export interface HookReply {
  /** Shown to the person. */
  readonly systemMessage?: string;
  readonly hookSpecificOutput?:
    | { readonly hookEventName: 'PreToolUse'; readonly additionalContext: string }
    | {
        readonly hookEventName: 'PreToolUse';
        readonly permissionDecision: 'deny';
        readonly permissionDecisionReason: string;
      }
    | {
        readonly hookEventName: 'PermissionRequest';
        readonly decision: { readonly behavior: 'deny'; readonly message: string };
      };
}

/** Answers one hook event of Claude Code. A failure is thrown, and must block nothing. */
export async function gatePlan(json: unknown, host: GateHost): Promise<HookReply> {
  const { data: event } = hookEvent.safeParse(json);
  if (!event) throw new PlanproofError('bad-event', 'its input is not a hook event of Claude Code');
  if (event.tool_name !== 'ExitPlanMode' || !['PreToolUse', 'PermissionRequest'].includes(event.hook_event_name))
    return {};

  const codebase = openCodebase(await rootOf(event, host.projectFolder));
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
  if (await mayDeny(event.session_id, faults !== undefined)) {
    return {
      systemMessage: `Planproof sent the plan back. ${summary}`,
      hookSpecificOutput: denial(event, [faults, note].filter(Boolean).join('\n\n')),
    };
  }
  const warning = `Warning: Planproof sent this plan back ${MOST_DENIALS} times and now lets it through with its findings open.`;
  const additionalContext = [faults && `${warning} Tell the user of them.\n${faults}`, note]
    .filter(Boolean)
    .join('\n\n');
  return {
    systemMessage: `${faults ? warning : 'Planproof checked the plan; the decision is yours.'} ${summary}`,
    hookSpecificOutput:
      additionalContext && event.hook_event_name === 'PreToolUse'
        ? { hookEventName: 'PreToolUse', additionalContext }
        : undefined,
  };
}

function denial({ hook_event_name: name }: HookEvent, message: string): HookReply['hookSpecificOutput'] {
  return name === 'PermissionRequest'
    ? { hookEventName: name, decision: { behavior: 'deny', message } }
    : { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: message };
}

async function planOf({ tool_input: input }: HookEvent, root: string): Promise<PlanInput> {
  const path = input?.planFilePath ? resolve(root, input.planFilePath) : undefined;
  if (input?.plan?.trim()) return { text: input.plan, origin: 'inline', path };
  if (path) return loadPlanFile(path);
  throw new PlanproofError('no-plan', 'Claude Code sent no plan');
}

/** The session's project. Its current folder may have wandered, and counts only as another work tree of the same repository. */
async function rootOf({ cwd }: HookEvent, projectFolder: string | undefined): Promise<string> {
  const folders = await Promise.all([projectFolder, cwd].flatMap((folder) => (folder ? [codebaseAround(folder)] : [])));
  const [project, current = project] = folders.filter((folder) => !isHomeOrTop(folder));
  if (!project || !current)
    throw new PlanproofError('no-project', 'the session has no project folder to check it against');
  if (current === project) return project;
  const [one, other] = await Promise.all(
    [project, current].map((folder) => gitOutput(folder, ['rev-parse', '--path-format=absolute', '--git-common-dir'])),
  );
  return one && one === other ? current : project;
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
