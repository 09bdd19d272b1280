import { escapeRegExp } from '../base/words';
import { isHardeningTitle } from './boxes';
import type { Finding } from './ledger';
import type { Phase, Spec } from './spec';
import { looksLikeFile, pathsIn, pathWords, workWords } from './wording';

export const MOST_FINDINGS = 100;

/** So many of a row's own words in a phase show that both are about the same work. */
const ENOUGH_SHARED_WORDS = 2;
const OTHER_ID = String.raw`[\w-]{1,12}\d`;
const JOINT = '(?:, ?|, and | and | ?[+/] ?)';
/** Words that, earlier in its clause, make an id a pointer to something else. */
const DISCLAIMER =
  /\b(?:not|never|no|nor|without|unrelated|unlike|except|besides|apart|separate\w*|independent\w*|see|cf|compare|after|before|until|later|defer\w*|leaves?|similar|like)\b|n['’]t\b/i;
const KEY = /\b(?:shortcuts?|hotkeys?|keys?|key ?bindings?|press\w*) ?$/i;

/** The ids of the phases that have yet to repair each plan-owned finding. A finding that has some is not planned again. */
export function plannedIn({ phases }: Spec, findings: readonly Finding[]): Map<string, string[]> {
  // A finding that is open although its phase is finished was reopened, or not repaired.
  const pending = phases.filter(({ title, tasks }) => !isHardeningTitle(title) && tasks.some(({ ticked }) => !ticked));
  return new Map(
    findings
      .filter(({ route }) => route === 'replan')
      .slice(0, MOST_FINDINGS)
      .map((finding) => [finding.id, pending.filter(repairs(finding)).map(({ id }) => id)]),
  );
}

/**
 * "Finding F3", "fix F3" and "F3:" cite a finding outright. "(F3)" and "for F3" may mean anything of that name,
 * so they count only in a phase that also names the finding's file or says its words.
 */
function repairs(finding: Finding): (phase: Phase) => boolean {
  const id = String.raw`(?:${OTHER_ID}${JOINT}){0,12}${escapeRegExp(finding.id)}(?![\w-]|[./#]\w)`;
  const rest = `(?:${JOINT}${OTHER_ID}){0,12}`;
  const isDistinct = /\p{L}/u.test(finding.id) && /\d/.test(finding.id);
  const outright = new RegExp(
    isDistinct
      ? String.raw`\b(?:findings?|(?:fix|clos|resolv|address|fold|repair)\w{0,3}):? ${id}|^${id}${rest} ?[:—–·]`
      : String.raw`\bfinding ${id}`,
    'gi',
  );
  const bare = new RegExp(String.raw`[([]${id}${rest}[)\]]|(?:^|[—–·] |\b(?:for|per) )${id}`, 'gi');
  const wanted = finding.id.toLowerCase();
  return ({ title, tasks }) => {
    const lines = [title, ...tasks.map(({ text }) => text)];
    const naming = lines.filter((line) => line.toLowerCase().includes(wanted)).map((line) => line.replace(/[*`]/g, ''));
    if (naming.some((line) => claims(line, outright))) return true;
    return isDistinct && naming.some((line) => claims(line, bare)) && isAbout(finding, lines.join('\n'));
  };
}

function claims(line: string, citation: RegExp): boolean {
  return [...line.matchAll(citation)].some(({ 0: cited, index }) => {
    const before = line.slice(Math.max(0, index - 80), index);
    const clause = /^[([]/.test(cited) ? '' : (before.split(/[([;:—–]|[.,] /).at(-1) ?? '');
    return !DISCLAIMER.test(clause) && !KEY.test(before);
  });
}

function isAbout({ location, routeCell }: Finding, phase: string): boolean {
  const named = pathsIn(phase);
  if (pathWords(location).some((path) => looksLikeFile(path) && named.includes(path))) return true;
  const words = new Set(workWords(phase));
  return new Set(workWords(routeCell).filter((word) => words.has(word))).size >= ENOUGH_SHARED_WORDS;
}
