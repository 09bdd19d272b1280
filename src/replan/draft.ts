import { codeSpan, inline } from '../base/markdown';
import { redact } from '../base/redact';
import { isClosing, type Layer, type LayerMap } from './layers';
import { lintPhases } from './lint';
import { readSpec } from './spec';
import { flatten, isPlaceholder, leavesWorkspace, namesNoWork, pathsIn } from './wording';

/** A phase before it has a number. Its words come from a ledger, a model or a person. */
export interface Draft {
  /** The id that each task cites; absent for a fresh hardening phase. */
  readonly finding?: string;
  readonly title: string;
  readonly layer: Layer;
  readonly tasks: readonly string[];
  readonly command: string;
  readonly outcome: string;
}

export function isCitable(id: string): boolean {
  return /^[\p{L}\p{N}#][\p{L}\p{N}_.#/-]{0,39}$/u.test(id);
}

export function renderPhase(
  { finding, title, layer, tasks, command, outcome }: Draft,
  number: number,
  level: number,
): string[] {
  const cited = (task: string): string =>
    finding ? `${inert(task.replace(/\.\s*$/, ''))} (finding ${finding})` : inert(task);
  return [
    `${'#'.repeat(level)} P${number} — ${inert(title)}`,
    '',
    `Layer: \`${layer}\`. Done-when: ${codeSpan(flatten(command))} → ${inert(outcome)}.`,
    '',
    ...tasks.map((task) => `- [ ] ${cited(task)}`),
  ];
}

/** One line with no secret or markup. An opening of a comment is broken up, since the SPEC's reader would honour it even escaped. */
function inert(text: string): string {
  return inline(flatten(redact(text)).replaceAll('<!--', '<! --'));
}

/** Why a draft may not be appended: the eight boxes, read from the very lines that would be written, and any placeholder. */
export function objectionsTo(draft: Draft, layers: LayerMap): string[] {
  const gaps = [
    ...[draft.title, draft.command, draft.outcome].filter(isPlaceholder),
    ...draft.tasks.filter(namesNoWork),
  ];
  const rendered = (one: Draft, number: number): string => renderPhase(one, number, 3).join('\n');
  // A finding's phase is never the last: a hardening phase always follows it.
  const following = isClosing(draft.layer) ? rendered(draft, 0) : '';
  const [lint] = lintPhases(readSpec(`${rendered(draft, 0)}\n\n${following}`).phases, layers);
  return [
    ...gaps.map((text) => `"${flatten(text, 60)}" is a placeholder`),
    ...draft.tasks
      .flatMap(pathsIn)
      .filter((path) => leavesWorkspace(path))
      .map((path) => `${flatten(path, 160)} is outside the workspace`),
    ...(redact(draft.command) === draft.command ? [] : ['the command holds a secret']),
    ...(lint?.problems ?? []).map(({ box, reason }) => `box ${box}: ${reason}`),
  ];
}
