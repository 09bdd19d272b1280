import { unique } from '../../base/collections';
import { escapeRegExp } from '../../base/words';
import type { FileTree } from '../../codebase/file-tree';
import { namesFile } from '../../plan/path-syntax';
import type { Plan } from '../../plan/plan';
import { brings } from '../../plan/reference';
import type { Target } from './replay';

/** A repository's name, where a name in code marks or with a dash tells it from an ordinary word. */
const NAME = String.raw`(?:\x60(?:[\w.-]+/)?([\w.-]+)/?\x60|\b([a-z\d]+(?:[_-][a-z\d]+)+)\b)`;
const REPO = String.raw`\brepo(?:sitory)?\b`;
/** The ways in which a plan shows that a name is a repository's. */
const NAMINGS = [
  new RegExp(String.raw`${NAME}\** ${REPO}`, 'gi'),
  new RegExp(String.raw`${REPO}[*:： ]+${NAME}`, 'gi'),
  /\b(?:github|gitlab)\.com[/:][\w.-]+\/([\w-]+)/g,
  /\b([a-z\d]+(?:-[a-z\d]+)+)#\d+\b/g,
  /\bcd (?:\.\.|~|\/(?:Users|home))\/(?:[\w.-]+\/)*(\w[\w.-]*)/g,
];
const MOST_CHECKOUTS = 20;

/** The other repositories and sibling folders that a plan names. Some may be this one's name, so the paths must bear it out. */
export interface Checkouts {
  /** Whether the text has one's name. */
  isNamedIn(text: string): boolean;
  /** Whether a path starts in one. */
  holds(path: string): boolean;
}

export function checkoutsOf(plan: Plan, tree: FileTree, targets: readonly Target[]): Checkouts {
  const own = new Set(targets.flatMap(ownNameIn));
  // Where a plan writes this repository's name before its paths, it writes the others' too.
  const isPrefixed = targets.some((target) => ownNameIn(target).some((name) => firstOf(target) === name));
  const said = NAMINGS.flatMap((naming) => [...plan.text.matchAll(naming)].map((match) => match[1] ?? match[2] ?? ''));
  // `../lib/format` may be an import, so a sibling has a name of several words, or holds a listed file.
  const beside = targets.flatMap(({ form, path, reference }) => {
    const sibling = reference.force === 'label' ? /^\.\.\/(\w[^/]*)\// : /^\.\.\/(\w+[-_][^/]*)\//;
    return form === 'outside' ? (sibling.exec(path)?.[1] ?? lastFolder(path) ?? []) : [];
  });
  const leading = targets
    .filter(({ matches, reference }) => isPrefixed && !matches.length && /^\w[^/]*\/.*\//.test(reference.path))
    .map(firstOf);
  // `pay-api/auth/jwt.go`, in a plan that speaks of repositories and of "pay-api" by itself.
  const cited = (/\brepos?(?:itor(?:y|ies))?\b/i.test(plan.text) ? targets : [])
    .filter(({ form, matches, reference }) => form === 'file' && !matches.length && reference.intent === 'use')
    .map(firstOf)
    .filter((name) => /\w[-_]\w/.test(name) && plan.text.includes(` ${name} `))
    .filter((name) => !targets.some((target) => firstOf(target) === name && brings(target.reference)));
  // With no better sign of this repository's name, it is the one that stands before a file which is here.
  const isOwn = (name: string): boolean =>
    own.size
      ? own.has(name)
      : targets.some(({ reference }) => {
          const rest = `/${reference.path}`.split(`/${name}/`)[1] ?? '';
          return rest.includes('/') && tree.hasFile(rest);
        });
  const names = unique([...beside, ...leading, ...cited, ...said.filter((name) => /[-_A-Z]/.test(name))])
    .filter((name) => /^\w../.test(name) && !isOwn(name) && !namesFile(name) && !tree.foldersEndingWith(name).length)
    .slice(0, MOST_CHECKOUTS);
  const pattern = new RegExp(`(?<![\\w-])(?:${names.map(escapeRegExp).join('|')})(?![\\w-])`);
  return {
    isNamedIn: (text) => names.length > 0 && pattern.test(text),
    holds: (path) => names.some((name) => path.startsWith(`${name}/`)),
  };
}

function firstOf({ reference }: Target): string {
  return reference.path.split('/')[0] ?? '';
}

/** The folder that the plan writes before a path from this repository's root. */
function ownNameIn({ reference, path, matches }: Target): string[] {
  return matches.length && reference.path.endsWith(`/${path}`) && !reference.path.startsWith('.')
    ? reference.path.slice(0, -path.length).split('/').filter(Boolean).slice(-1)
    : [];
}

/** A folder among someone's projects, which is no tool's own. */
function lastFolder(path: string): string | undefined {
  return /^(?:~|\/(?:Users|home)\/[^/]+|[A-Za-z]:)\/(?:\w[^/]*\/)*(\w[^/]*)\/?$/.exec(path)?.[1];
}
