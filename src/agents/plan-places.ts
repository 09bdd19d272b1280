import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { uniqueBy } from '../base/collections';
import { readJsonFile } from '../base/json-file';
import { pathWithin } from '../base/paths';
import { readTextFile } from '../base/text-file';
import { readBlocks } from '../plan/read-plan';
import { claudeFolder } from './adapters/claude';
import { copilotFolder } from './adapters/copilot';
import { geminiFolder } from './adapters/gemini';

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
const COPILOT_MEMORY = '{GitHub,github}.copilot-chat/memory-tool/memories/*/plan.md';
const LISTING = {
  objectMode: true as const,
  stats: true,
  suppressErrors: true,
  followSymbolicLinks: false,
  ignore: ['**/README.md'],
};
const HEAD_LENGTH = 8000;

export interface PlanSearch {
  readonly limit?: number;
  /** The editor's storage for this workspace, in which each extension has a folder. */
  readonly editorStorage?: string;
}

/** The newest plans that coding agents keep in the home folder and in these workspace folders, newest first. */
export async function recentAgentPlans(
  roots: readonly string[],
  { limit = 30, editorStorage }: PlanSearch = {},
): Promise<AgentPlan[]> {
  const { globby } = await import('globby');
  const places: Place[] = [
    ...(await Promise.all(roots.map(configuredPlacesOf))).flat(),
    { agent: 'Claude Code', folder: join(claudeFolder(), 'plans'), glob: '*.md' },
    { agent: 'Cursor', folder: homedir(), glob: '.cursor/plans/*.plan.md' },
    { agent: 'Copilot CLI', folder: copilotFolder(), glob: 'session-state/*/plan.md' },
    { agent: 'Gemini CLI', folder: geminiFolder(), glob: 'tmp/*/*/plans/*.md' },
    ...(editorStorage ? [{ agent: 'Copilot', folder: editorStorage, glob: COPILOT_MEMORY }] : []),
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

const CLAUDE_SETTING = z.object({ plansDirectory: z.string() }).transform((all) => all.plansDirectory);
const GEMINI_SETTING = z
  .object({ general: z.object({ plan: z.object({ directory: z.string() }) }) })
  .transform((all) => all.general.plan.directory);

/** Where agents' settings put the plans of this project. A repository's own settings cannot point out of it. */
async function configuredPlacesOf(root: string): Promise<Place[]> {
  const claude = { agent: 'Claude Code', schema: CLAUDE_SETTING };
  const gemini = { agent: 'Gemini CLI', schema: GEMINI_SETTING };
  const files = [
    { ...claude, path: join(claudeFolder(), 'settings.json'), isOwn: true },
    { ...claude, path: join(root, '.claude/settings.json'), isOwn: false },
    { ...claude, path: join(root, '.claude/settings.local.json'), isOwn: false },
    { ...gemini, path: join(geminiFolder(), 'settings.json'), isOwn: true },
    { ...gemini, path: join(root, '.gemini/settings.json'), isOwn: false },
  ];
  const places = await Promise.all(
    files.map(async ({ agent, schema, path, isOwn }) => {
      const setting = await readJsonFile({ path, schema, allowsComments: true }).catch(() => undefined);
      const folder =
        setting &&
        resolve(
          root,
          setting.replace(/^~(?=[\\/])/, () => homedir()),
        );
      const isInside = folder && pathWithin(root, folder) !== undefined;
      return folder && (isInside || isOwn) ? [{ agent, folder, glob: '*.md', root: isInside ? root : undefined }] : [];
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
