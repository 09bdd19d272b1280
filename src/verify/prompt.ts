import { lineFor, listed } from '../base/briefing-text';
import { pathWithin } from '../base/paths';
import type { Verification, VerifiedStep } from './report';

const ASK =
  'Finish the work below. Where you left something out or built it another way on purpose, tell the user why. ' +
  'Do not edit the plan to close a gap.';

/** The open work, for an agent to act on. By default that of all steps; undefined where they have no gap. */
export function openWorkPrompt(
  report: Verification,
  steps: readonly VerifiedStep[] = report.steps,
): string | undefined {
  const { root, plan, rationale } = report;
  const name = plan.path === undefined ? 'the plan' : (pathWithin(root, plan.path) ?? plan.path);
  const open = steps.flatMap((step) =>
    step.gaps.map(({ line, message, code }) => lineFor(`- ${titleOf(step)} (plan line ${line}): ${message} [${code}]`)),
  );
  return open.length
    ? listed(`${lineFor(`Planproof compared the work with ${name}: ${rationale}`)}\n${ASK}`, open)
    : undefined;
}

export function titleOf({ name, title }: VerifiedStep): string {
  return [name.replace(/^./, (first) => first.toUpperCase()), title].filter(Boolean).join(': ');
}
