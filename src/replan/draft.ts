import { redact } from '../base/redact';
import { escapeRegExp } from '../base/words';
import { isHardeningTitle } from './boxes';
import { isClosing, type Layer, type LayerMap } from './layers';
import type { Finding } from './ledger';
import { lintPhases } from './lint';
import { readSpec, type Spec } from './spec';
import { flatten, isPlaceholder, leavesWorkspace, namesNoWork, outsideCode, pathsIn } from './wording';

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

export const MOST_FINDINGS = 100;

export function isCitable(id: string): boolean {
  return /^[\p{L}\p{N}#][\p{L}\p{N}_.#/-]{0,39}$/u.test(id);
}

/** The ids of the phases that cite each plan-owned finding. A finding that has some is not planned again. */
export function plannedIn({ phases }: Spec, findings: readonly Finding[]): Map<string, string[]> {
  const texts = phases
    .filter(({ title }) => !isHardeningTitle(title))
    .map(({ id, title, tasks }) => ({
      id,
      text: [title, ...tasks.map((task) => task.text)].join('\n').replace(/[*`]/g, ''),
    }));
  return new Map(
    findings
      .filter(({ route }) => route === 'replan')
      .slice(0, MOST_FINDINGS)
      .map(({ id }) => {
        const citation = citationOf(id);
        return [id, texts.filter(({ text }) => citation.test(text)).map((phase) => phase.id)];
      }),
  );
}

/** An id is cited in brackets, at the head of a task, or after a word such as "finding" or "fix". "Press F5" cites nothing. */
function citationOf(id: string): RegExp {
  const otherIds = '(?:[\\w-]{1,12}\\d(?:, ?|, and | and | ?[+/] ?)){0,12}';
  const afterWord = `\\b(?:findings?|(?:fix|clos|resolv|address|fold|repair)\\w{0,3}|for|per):? ${otherIds}`;
  const lead = /\p{L}/u.test(id) && /\d/.test(id) ? `^|[([][^()[\\]\\n]{0,80}|[—–·] |${afterWord}` : '\\bfinding ';
  return new RegExp(`(?<![\\w-])(?=${escapeRegExp(id)}(?![\\w-]|[./#]\\w))(?<=${lead})`, 'im');
}

export function renderPhase(
  { finding, title, layer, tasks, command, outcome }: Draft,
  number: number,
  level: number,
): string[] {
  const code = flatten(command);
  const cited = (task: string): string =>
    finding ? `${inert(task).replace(/\.$/, '')} (finding ${finding})` : inert(task);
  return [
    `${'#'.repeat(level)} P${number} — ${inert(title)}`,
    '',
    `Layer: \`${layer}\`. Done-when: ${code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``} → ${inert(outcome)}.`,
    '',
    ...tasks.map((task) => `- [ ] ${cited(task)}`),
  ];
}

/** One line that stays text in markdown: no secret, tag, comment, link or image comes along. */
function inert(text: string): string {
  const escape = (words: string): string =>
    words
      .replaceAll('`', "'")
      .replaceAll('<', '&lt;')
      .replace(/\](?=[([])/g, '\\]');
  return outsideCode(flatten(redact(text)), escape).replaceAll('<!--', '<! --');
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
