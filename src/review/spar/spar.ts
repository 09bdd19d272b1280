import { basename, resolve } from 'node:path';
import { PlanproofError } from '../../base/errors';
import { pathWithin } from '../../base/paths';
import { phrase, redact } from '../../base/redact';
import { plural } from '../../base/words';
import { loadPlanFile } from '../../plan/input';
import { clearApproval, type Slice } from '../approval';
import { GLOSSARY_FILE } from '../background';
import type { ReviewContext, ReviewHost } from '../context';
import { playRounds } from '../engine';
import { INTERVIEW_FORECAST } from '../forecast';
import { openRunStore } from '../journal';
import { inline } from '../../base/markdown';
import { lastRun, openContext } from '../open-context';
import type { Run, SparState } from '../record';
import { beginLeg, type LegOptions, newRun, resumeLeg } from '../run';
import { DEFAULT_ROUNDS, SPAR_FILES } from '../terms';
import { noticeUndo } from '../undo';
import { gapsIn, isLocked, sliceOf, withMarker } from './draft';
import { ENDEAVOR_FILES, noteProgress } from './endeavor';
import { gate } from './gate';
import { askToLock, editDraft, interview, type InterviewEnd } from './interview';
import { existingPlan, isSameSlice, preflight, type Route } from './preflight';

export interface SparOptions extends Partial<Omit<LegOptions, 'edits'>> {
  readonly topic?: string;
  /** After this many questions the person is asked whether to lock, go on or stop. */
  readonly grillRounds?: number;
  /** Relative to the root. */
  readonly planPath?: string;
  readonly logPath?: string;
  /** Approve unasked where the reviewer approves and no issue is open. */
  readonly skipGate?: boolean;
  /** Leave an unfinished spar behind. */
  readonly restart?: boolean;
  /** Runs once the plan is there, for the person's own issues. */
  readonly prepare?: (context: ReviewContext) => Promise<void>;
}

/** Both files are markdown of their own inside the workspace, since a repository's settings can name them. */
export function sparPaths(
  root: string,
  options: Pick<SparOptions, 'planPath' | 'logPath'>,
): { planPath: string; logPath: string } {
  const [planPath, logPath] = [
    resolve(root, options.planPath || SPAR_FILES.plan),
    resolve(root, options.logPath || SPAR_FILES.log),
  ];
  const taken = [...Object.values(ENDEAVOR_FILES), GLOSSARY_FILE].map((name) => name.toLowerCase());
  for (const [what, path] of [
    ['plan', planPath],
    ['log', logPath],
  ] as const) {
    const inner = pathWithin(root, path)?.toLowerCase();
    const fault = !inner
      ? `lies outside ${root}`
      : !/\.(?:md|markdown)$/.test(inner)
        ? 'is not a markdown file'
        : taken.includes(inner) && 'has another use in a spar';
    if (fault) throw new PlanproofError('bad-option', `The ${what} cannot be ${path}: it ${fault}.`);
    taken.push(inner ?? '');
  }
  return { planPath, logPath };
}

/** Takes a slice from preflight to the gate, or takes up the spar that was left unfinished. Undefined where the person stopped at preflight. */
export async function runSpar(options: SparOptions, host: ReviewHost): Promise<Run | undefined> {
  const { root } = host.codebase;
  await host.codebase.tree();
  const { planPath, logPath } = sparPaths(root, options);
  const store = await openRunStore('spar', planPath);
  const text = await existingPlan(host, planPath);
  const found = options.restart ? undefined : lastRun(store, host);
  const last = found?.spar && text && isSameSlice(found.spar.slice, sliceOf(text)) ? found : undefined;
  const topic = options.topic?.trim() || undefined;

  if (last?.spar && last.stage !== 'ended' && (!topic || isSameSlice(topic, last.spar.slice))) {
    host.say?.(
      `Resuming the spar on "${last.spar.slice}" at ${{ interview: last.spar.awaitsLock ? 'the lock' : 'the interview', rounds: 'its rounds', decision: 'the gate' }[last.stage]}.`,
    );
    if (last.stage !== 'decision') resumeLeg(last, options);
    last.spar.grillRounds = options.grillRounds ?? last.spar.grillRounds;
    // Skipping the gate is chosen before the rounds, never after their outcome is known.
    if (last.stage === 'interview') last.spar.skipGate = options.skipGate ?? last.spar.skipGate;
    return advance(openContext(store, last, planPath, host), last.spar, options, host);
  }

  const leg = { mode: options.mode ?? 'auto', rounds: options.rounds ?? DEFAULT_ROUNDS.spar };
  const fresh = newRun({ flow: 'spar', root, plan: { path: planPath, title: phrase`` } }, leg);
  const start = await preflight(planPath, topic, host);
  if (!start) return undefined;
  const run = last && !start.isNewPlan ? last : fresh;
  const { slice, notes, status, route } = start;
  run.plan = { path: planPath, title: redact(slice), savedAt: (await loadPlanFile(planPath)).savedAt.toISOString() };
  run.spar = {
    slice,
    notes,
    status,
    logPath,
    skipGate: options.skipGate ?? false,
    grillRounds: options.grillRounds,
    wentOnAt: 0,
    pastReady: false,
    answers: [],
  };
  if (route === 'hand-off') Object.assign(run, { stage: 'ended', decision: 'hand-off' });
  else beginLeg(run, leg);
  const context = openContext(store, run, planPath, host);
  await enter(context, run.spar, route);
  return advance(context, run.spar, options, host);
}

function sliceIn({ root, plan }: Run, { slice }: SparState): Slice {
  return { root, slice, planPath: plan.path ?? '' };
}

/** Puts the run at its first stage. A plan that is reused is locked first, by the person. */
async function enter(context: ReviewContext, spar: SparState, route: Route): Promise<void> {
  if (route === 'interview') return unlock(context, spar);
  if (route !== 'reuse' || isLocked(await context.plan.read())) return;
  spar.awaitsLock = true;
  context.run.stage = 'interview';
}

async function unlock(context: ReviewContext, spar: SparState): Promise<void> {
  await clearApproval(sliceIn(context.run, spar), 'planning');
  const text = await editDraft(context, (before) => withMarker(before));
  const isReady = !gapsIn(text).length;
  Object.assign(spar, { wentOnAt: spar.answers.length, pastReady: isReady, pending: undefined });
  context.run.stage = 'interview';
}

async function endInterview(
  context: ReviewContext,
  spar: SparState,
  end: Exclude<InterviewEnd, 'pause'>,
): Promise<void> {
  const { run } = context;
  await clearApproval(sliceIn(run, spar), end === 'lock' ? 'locked' : 'idle');
  if (end === 'lock') {
    await editDraft(context, (text) => withMarker(text, new Date().toISOString().slice(0, 10)));
    await noteProgress(
      run.root,
      inline(
        `Locked ${basename(run.plan.path ?? '')} for "${spar.slice}" after ${plural(spar.answers.length, 'question')}.`,
      ),
    );
  }
  Object.assign(run, end === 'lock' ? { stage: 'rounds' } : { stage: 'ended', decision: 'stop' });
}

async function advance(context: ReviewContext, spar: SparState, options: SparOptions, host: ReviewHost): Promise<Run> {
  const { run } = context;
  await noticeUndo(context);
  await context.save();
  await options.prepare?.(context);
  while (run.stage !== 'ended') {
    if (spar.awaitsLock) {
      const choice = await askToLock(await context.plan.read(), spar, undefined, host);
      if (choice === 'pause') break;
      await (choice === 'go-on' ? unlock(context, spar) : endInterview(context, spar, choice));
      spar.awaitsLock = undefined;
    } else if (run.stage === 'interview') {
      const model = await context.engage();
      if (model) context.say?.(`${model.name} leads the interview. ${INTERVIEW_FORECAST}`);
      const end = await interview(context, spar, host);
      if (end === 'pause') break;
      await endInterview(context, spar, end);
    } else if (run.stage === 'rounds') {
      if (run.leg.cap) await context.engage();
      await playRounds(context);
    } else {
      const end = await gate(context, sliceIn(run, spar), host);
      if (end === 'pause') break;
      if (end === 'rounds' || end === 'interview') beginLeg(run, nextLeg(run, options, end === 'rounds'));
      else Object.assign(run, { stage: 'ended', decision: end });
      if (end === 'interview') await unlock(context, spar);
    }
    await context.save();
  }
  return run;
}

/** Rounds that the person asks for at the gate are played even where the spar began with none. */
function nextLeg({ leg }: Run, { mode = leg.mode, rounds = leg.cap }: SparOptions, wanted: boolean): LegOptions {
  return wanted ? { mode: mode === 'off' ? 'self' : mode, rounds: rounds || DEFAULT_ROUNDS.spar } : { mode, rounds };
}
