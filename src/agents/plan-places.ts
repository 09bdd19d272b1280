import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { uniqueBy } from '../base/collections';
import { readJsonFile } from '../base/json-file';
import { pathWithin } from '../base/paths';
import { readTextFile } from '../base/text-file';
import { readBlocks } from '../plan/read-plan';
import { claudeFolder } from './adapters/claude';

export interface AgentPlan {
  readonly agent: string;
  readonly path: string;
  readonly title: string;
  readonly savedAt: Date;
  /** The workspace folder that holds it. A plan in the home folder does not say which repository it is for. */
  readonly root?: string;
}

interface Place extends Pick<AgentPlan, 'agent' | 'root'> {
  readonly folder: string;
  readonly glob: string;
}

type Places = readonly (readonly [agent: string, glob: string])[];

const IN_HOME: Places = [
  ['Cursor', '.cursor/plans/*.plan.md'],
  ['Copilot CLI', '.copilot/session-state/*/plan.md'],
  ['Gemini CLI', '.gemini/tmp/*/*/plans/*.md'],
];
const IN_WORKSPACE: Places = [
  ['Cursor', '.cursor/plans/*.plan.md'],
  ['Copilot', 'plan-*.prompt.md'],
  ['OpenCode', '.opencode/plans/*.md'],
  ['Kiro', '.kiro/specs/*/tasks.md'],
  ['Spec Kit', 'specs/*/{plan,tasks}.md'],
  ['OpenSpec', 'openspec/changes/*/tasks.md'],
  ['superpowers', 'docs/{superpowers/plans,plans}/*.md'],
  ['GSD', '.planning/**/*-PLAN.md'],
  ['HumanLayer', 'thoughts/shared/plans/*.md'],
];
const LISTING = {
  objectMode: true as const,
  stats: true,
  suppressErrors: true,
  followSymbolicLinks: false,
  ignore: ['**/README.md'],
};
const HEAD_LENGTH = 8000;

/** The newest plans that coding agents keep in the home folder and in these workspace folders, newest first. */
export async function recentAgentPlans(roots: readonly string[], limit = 30): Promise<AgentPlan[]> {
  const { globby } = await import('globby');
  const places: Place[] = [
    ...(await Promise.all(roots.map(claudePlacesOf))).flat(),
    { agent: 'Claude Code', folder: join(claudeFolder(), 'plans'), glob: '*.md' },
    ...IN_HOME.map(([agent, glob]) => ({ agent, glob, folder: homedir() })),
    ...roots.flatMap((root) => IN_WORKSPACE.map(([agent, glob]) => ({ agent, glob, folder: root, root }))),
  ];
  const found = await Promise.all(
    places.map(async ({ agent, root, folder, glob }) => {
      const entries = await globby(glob, { ...LISTING, cwd: folder }).catch(() => []);
      return entries.flatMap(({ path, stats }) =>
        stats ? [{ agent, root, path: join(folder, path), savedAt: stats.mtime }] : [],
      );
    }),
  );
  const newest = uniqueBy(found.flat(), ({ path }) => path)
    .sort((a, b) => b.savedAt.getTime() - a.savedAt.getTime())
    .slice(0, limit);
  return Promise.all(newest.map(async (plan) => ({ ...plan, title: await titleOf(plan.path) })));
}

/** The plans in the places that agents use in a workspace, ignored ones too, relative to it. */
export async function plansInWorkspace(root: string): Promise<string[]> {
  const { globby } = await import('globby');
  const globs = IN_WORKSPACE.map(([, glob]) => glob);
  return (await globby(globs, { ...LISTING, cwd: root })).map(({ path }) => path);
}

/** Where a `plansDirectory` points for this project. A repository's own settings cannot point out of it. */
async function claudePlacesOf(root: string): Promise<Place[]> {
  const schema = z.object({ plansDirectory: z.string().optional() });
  const own = join(claudeFolder(), 'settings.json');
  const places = await Promise.all(
    [own, join(root, '.claude/settings.json'), join(root, '.claude/settings.local.json')].map(async (path) => {
      const setting = await readJsonFile({ path, schema }).then(
        ({ plansDirectory }) => plansDirectory,
        () => undefined,
      );
      const folder =
        setting &&
        resolve(
          root,
          setting.replace(/^~(?=[\\/])/, () => homedir()),
        );
      const isInside = folder && pathWithin(root, folder) !== undefined;
      return folder && (isInside || path === own)
        ? [{ agent: 'Claude Code', folder, glob: '*.md', root: isInside ? root : undefined }]
        : [];
    }),
  );
  return places.flat();
}

/** A plan that cannot be read is still listed; its audit will say why. */
function titleOf(path: string): Promise<string> {
  return readTextFile(path)
    .then((file) => readBlocks(file?.text.slice(0, HEAD_LENGTH) ?? '', path).title)
    .catch(() => basename(path));
}

const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Such as "5 minutes ago". */
export function ageOf(savedAt: Date, now = new Date()): string {
  const seconds = (now.getTime() - savedAt.getTime()) / 1000;
  const unit = UNITS.find(([, length]) => seconds >= length);
  return unit ? new Intl.RelativeTimeFormat('en').format(-Math.floor(seconds / unit[1]), unit[0]) : 'just now';
}
