import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { rememberPlan } from '../audit/history/saved-versions';
import { lineFor } from '../base/briefing-text';
import { pathWithin } from '../base/paths';
import { plural } from '../base/words';
import { openCodebase } from '../codebase/codebase';
import { openWorkPrompt } from '../verify/prompt';
import type { Gap, Verification, VerifiedStep } from '../verify/report';
import { verifyPlan } from '../verify/verify';
import type { Outcome, StopEvent } from './adapters/adapter';
import { plansAtWork } from './plan-at-work';
import { sessionRoot } from './root';
import { keyOf, readSession, updateSession } from './sessions';

const VERIFY_SECONDS = 60;
const MOST_PLANS = 3;

interface Verified {
  readonly report: Verification;
  /** The steps that the session ticked, with those gaps that it has not been told of. */
  readonly claimed: readonly VerifiedStep[];
}

/**
 * Verifies the plan at work when an agent stops. Only a tick that the code belies sends it back: once for each gap, and
 * never twice in a row. A failure is thrown, and must block nothing.
 */
export async function verifyAtStop({ session, record, wasSentBack }: StopEvent): Promise<Outcome> {
  const root = await sessionRoot(session.folders);
  if (root === undefined) return {};
  const codebase = openCodebase(root);
  const [state, beganAt] = await Promise.all([readSession(session.id), createdAt(record)]);
  const plans = await plansAtWork(codebase, state.gated, beganAt);
  const signal = AbortSignal.timeout(VERIFY_SECONDS * 1000);

  const verified: Verified[] = [];
  const tickedFirst = plans.toSorted((a, b) => Number(!a.newTicks.length) - Number(!b.newTicks.length));
  for (const { input, since, newTicks } of tickedFirst.slice(0, MOST_PLANS)) {
    const report = await verifyPlan(input, codebase, { since, signal });
    // Later sessions date the plan by this save.
    await rememberPlan(input.path, codebase);
    const isUntold = (gap: Gap): boolean => gap.ticked && !state.sentGaps.includes(gapKey(report, gap));
    const claimed = report.steps
      .filter(({ line, endLine }) => newTicks.some((tick) => tick >= line && tick <= endLine))
      .map((step) => ({ ...step, gaps: step.gaps.filter(isUntold) }))
      .filter(({ gaps }) => gaps.length);
    // A list of errands has ticks too.
    if (report.decision !== 'unchecked') verified.push({ report, claimed });
  }

  const faulty = wasSentBack || state.wasSentBack ? undefined : verified.find(({ claimed }) => claimed.length);
  if (!faulty) {
    if (state.wasSentBack) await updateSession(session.id, { wasSentBack: false });
    return verified[0] ? { line: lineFor(`Planproof verified ${summaryOf(verified[0].report)}`) } : {};
  }
  const { report, claimed } = faulty;
  const keys = claimed.flatMap(({ gaps }) => gaps.map((gap) => gapKey(report, gap)));
  await updateSession(session.id, { wasSentBack: true, sentGaps: [...state.sentGaps, ...keys] });
  return {
    line: lineFor(`Planproof sent the agent back to ${plural(claimed.length, 'ticked step')} of ${summaryOf(report)}`),
    sendBack: openWorkPrompt(report, claimed),
  };
}

function gapKey({ plan }: Verification, { code, target }: Gap): string {
  return keyOf([plan.path, code, target].join('\n'));
}

function summaryOf({ root, plan, rationale }: Verification): string {
  const name = plan.path === undefined ? 'the plan' : (pathWithin(root, plan.path) ?? basename(plan.path));
  return `${name}: ${rationale}`;
}

/** Undefined where there is no such file, or the file system does not keep that time. */
async function createdAt(path: string | null | undefined): Promise<Date | undefined> {
  const stats = path ? await stat(path).catch(() => undefined) : undefined;
  return stats?.birthtimeMs ? new Date(Math.min(stats.birthtimeMs, stats.mtimeMs)) : undefined;
}
