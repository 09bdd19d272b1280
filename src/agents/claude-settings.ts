import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';

/** The file that the hook's entry starts; its name tells that entry from everyone else's. */
export const LAUNCHER = 'planproof-hook.cjs';

/** Room for a consensus review. The hook gives up by itself before this. */
export const HOOK_SECONDS = 600;

// Other people's entries stay `unknown`, so that they are written back exactly as they were read.
const settings = z.object({
  hooks: z.looseObject({ PreToolUse: z.array(z.unknown()).optional() }).optional(),
  disableAllHooks: z.unknown().optional(),
});
const group = z.object({ hooks: z.array(z.unknown()) });
const ownHandler = z.object({ args: z.tuple([z.string().endsWith(LAUNCHER)], z.unknown()) });

type Settings = z.infer<typeof settings>;

const handlersOf = (entry: unknown): unknown[] => group.safeParse(entry).data?.hooks ?? [];
const isOwn = (handler: unknown): boolean => ownHandler.safeParse(handler).success;
const holdsOwn = (entry: unknown): boolean => handlersOf(entry).some(isOwn);

export function claudeFolder(): string {
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
}

export function settingsFile(path: string = join(claudeFolder(), 'settings.json')): JsonFile<Settings> {
  return { path, schema: settings };
}

/** Whether the settings at `path` start this launcher. Settings that cannot be read may. */
export async function startsLauncher(path: string, launcher: string): Promise<boolean> {
  const read = await readJsonFile(settingsFile(path)).catch(() => undefined);
  const handlers = read?.hooks?.PreToolUse?.flatMap(handlersOf) ?? [];
  return !read || handlers.some((handler) => ownHandler.safeParse(handler).data?.args[0] === launcher);
}

export async function readEntry(): Promise<{ installed: boolean; hooksDisabled: boolean }> {
  const { hooks, disableAllHooks } = await readJsonFile(settingsFile());
  return { installed: hooks?.PreToolUse?.some(holdsOwn) ?? false, hooksDisabled: disableAllHooks === true };
}

/** Adds the hook's entry, or points the one that is there at this launcher. */
export async function writeEntry(launcher: string): Promise<void> {
  // The bare name `node` outlives updates of Node.js and of the editor, which a path would not.
  const handler = { type: 'command', command: 'node', args: [launcher, 'hook', 'run'], timeout: HOOK_SECONDS };
  await updateJsonFile(settingsFile(), ({ hooks }): JsonEdit[] => {
    const groups = hooks?.PreToolUse ?? [];
    const index = groups.findIndex(holdsOwn);
    if (index < 0) return [[['hooks', 'PreToolUse', groups.length], { matcher: 'ExitPlanMode', hooks: [handler] }]];
    return [[['hooks', 'PreToolUse', index, 'hooks', handlersOf(groups[index]).findIndex(isOwn), 'args', 0], launcher]];
  });
}

/** Takes out the hook's entry, and whatever held nothing but that. False where there was none. */
export async function removeEntry(): Promise<boolean> {
  const before = await updateJsonFile(settingsFile(), ({ hooks = {} }): JsonEdit[] => {
    const groups = hooks.PreToolUse ?? [];
    if (!groups.some(holdsOwn)) return [];
    const isOnlyOwn = (entry: unknown): boolean => holdsOwn(entry) && handlersOf(entry).every(isOwn);
    if (groups.every(isOnlyOwn))
      return [[Object.keys(hooks).length > 1 ? ['hooks', 'PreToolUse'] : ['hooks'], undefined]];
    const paths = groups.flatMap((entry, index) =>
      isOnlyOwn(entry)
        ? [[index]]
        : handlersOf(entry).flatMap((handler, inner) => (isOwn(handler) ? [[index, 'hooks', inner]] : [])),
    );
    return paths.reverse().map((path) => [['hooks', 'PreToolUse', ...path], undefined]);
  });
  return before.hooks?.PreToolUse?.some(holdsOwn) ?? false;
}
