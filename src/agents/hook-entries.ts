import * as z from 'zod';
import { uniqueBy } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import type { Adapter, Slot } from './adapters/adapter';

/** The file that the hook's entries start; its name tells them from everyone else's. */
export const LAUNCHER = 'planproof-hook.cjs';

// Other people's entries stay `unknown`, so that they are written back exactly as they were read.
const group = z.object({ hooks: z.array(z.unknown()) });
const handler = z.object({ command: z.string().optional(), bash: z.string().optional(), args: z.unknown().optional() });
/** Release 0.1.0 gave the launcher in `args`, which VS Code and older versions of Claude Code drop. */
const withArgs = z.object({ args: z.tuple([z.string().endsWith(LAUNCHER)], z.unknown()) });

interface Settings {
  readonly hooks?: Readonly<Record<string, unknown>>;
  readonly disableAllHooks?: unknown;
}

type Path = JsonEdit[0];

export interface Entries {
  readonly installed: boolean;
  readonly verifies: boolean;
  readonly hooksDisabled: boolean;
}

function settingsFile({ settingsPath, layout, allowsComments, gate, stop }: Adapter): JsonFile<Settings> {
  const lists = Object.fromEntries([gate ?? stop, stop].map(({ event }) => [event, z.array(z.unknown()).optional()]));
  const schema = z.object({ hooks: z.looseObject(lists).optional(), disableAllHooks: z.unknown().optional() });
  return { path: settingsPath(), schema, allowsComments, version: layout === 'flat' ? 1 : undefined };
}

/** The command line of a handler of ours; undefined for anyone else's. */
function ownCommand(value: unknown): string | undefined {
  const old = withArgs.safeParse(value).data;
  if (old) return startOf(old.args[0]);
  const { command, bash } = handler.safeParse(value).data ?? {};
  return [command, bash].find((line) => line?.includes(LAUNCHER));
}

const entriesAt = ({ hooks }: Settings, event: string): unknown[] =>
  z.array(z.unknown()).catch([]).parse(hooks?.[event]);
const handlersOf = (entry: unknown): unknown[] => group.safeParse(entry).data?.hooks ?? [entry];

function ownHandlers(settings: Settings, event: string): { path: Path; command: string; value: unknown }[] {
  return entriesAt(settings, event).flatMap((entry, index) =>
    handlersOf(entry).flatMap((value, inner) => {
      const command = ownCommand(value);
      const path = ['hooks', event, index, ...(value === entry ? [] : ['hooks', inner])];
      return command ? [{ path, command, value }] : [];
    }),
  );
}

function ownCommands(settings: Settings): string[] {
  return Object.keys(settings.hooks ?? {}).flatMap((event) => ownHandlers(settings, event).map((own) => own.command));
}

/** The bare name `node` outlives updates of Node.js and of the editor, which a path would not. */
function startOf(launcher: string): string {
  if (process.platform !== 'win32') return `node '${launcher.replaceAll("'", "'\\''")}' hook run`;
  // The shell may be bash, PowerShell or cmd. Double quotes are all that they share.
  if (!/[$%`]/.test(launcher)) return `node "${launcher.replaceAll('\\', '/')}" hook run`;
  throw new PlanproofError('bad-path', `A shell would misread ${launcher}. Set PLANPROOF_HOME to a plainer path.`);
}

/** Whether the settings at `path`, of any agent, start this launcher. Settings that cannot be read may. */
export async function startsLauncher(path: string, launcher: string): Promise<boolean> {
  const schema = z.object({ hooks: z.looseObject({}).optional() });
  const settings = await readJsonFile({ path, schema, allowsComments: true }).catch(() => undefined);
  return !settings || ownCommands(settings).some((command) => command.startsWith(startOf(launcher)));
}

export async function readEntries(adapter: Adapter): Promise<Entries> {
  const settings = await readJsonFile(settingsFile(adapter));
  const commands = ownCommands(settings);
  return {
    installed: commands.length > 0,
    verifies: commands.some((command) => / hook run.* --verify\b/.test(command)),
    hooksDisabled: settings.disableAllHooks === true,
  };
}

/** Adds the hook's entries, or points those that are there at this launcher. */
export async function writeEntries(adapter: Adapter, launcher: string, verifies: boolean): Promise<void> {
  const { id, gate, stop } = adapter;
  const start = id === 'claude' ? startOf(launcher) : `${startOf(launcher)} --agent ${id}`;
  const sharesEvent = gate?.event === stop.event;
  await updateJsonFile(settingsFile(adapter), (settings) => [
    ...(gate && !(sharesEvent && verifies) ? entryEdits(adapter, settings, gate, start) : []),
    ...(verifies ? entryEdits(adapter, settings, stop, `${start} --verify`) : []),
  ]);
  if (!verifies && !sharesEvent) await removeEntries(adapter, [stop.event]);
}

function entryEdits(adapter: Adapter, settings: Settings, { event, matcher }: Slot, command: string): JsonEdit[] {
  const wanted = adapter.handler(command);
  const [own] = ownHandlers(settings, event);
  if (!own) {
    const entry = adapter.layout === 'flat' ? { matcher, ...wanted } : { matcher, hooks: [wanted] };
    return [[['hooks', event, entriesAt(settings, event).length], entry]];
  }
  // A time limit that the person has changed stays.
  const texts = Object.entries(wanted).filter(([, value]) => typeof value === 'string');
  const args = handler.parse(own.value).args === undefined ? [] : [['args', undefined] as const];
  return [...texts, ...args].map(([key, value]) => [[...own.path, key], value]);
}

/** Rewrites an entry of release 0.1.0 as one command string. It adds none. */
export async function upgradeEntries(adapter: Adapter): Promise<void> {
  await updateJsonFile(settingsFile(adapter), (settings) => {
    const { gate } = adapter;
    const old = gate && ownHandlers(settings, gate.event).find(({ value }) => withArgs.safeParse(value).success);
    return old ? entryEdits(adapter, settings, gate, old.command) : [];
  });
}

/** Takes out the hook's entries, by default at all events, and whatever held nothing else. False where there was none. */
export async function removeEntries(adapter: Adapter, only?: readonly string[]): Promise<boolean> {
  const isOnlyOwn = (entry: unknown): boolean => handlersOf(entry).length > 0 && handlersOf(entry).every(ownCommand);
  const eventsOf = (settings: Settings): string[] =>
    (only ?? Object.keys(settings.hooks ?? {})).filter((event) => ownHandlers(settings, event).length);
  function pathsAt(settings: Settings, event: string): Path[] {
    const entries = entriesAt(settings, event);
    if (entries.every(isOnlyOwn)) return [['hooks', event]];
    const paths = ownHandlers(settings, event).map(({ path }) =>
      isOnlyOwn(entries[Number(path[2])]) ? path.slice(0, 3) : path,
    );
    return uniqueBy(paths, (path) => path.join()).reverse();
  }
  const before = await updateJsonFile(settingsFile(adapter), (settings) => {
    const paths = eventsOf(settings).flatMap((event) => pathsAt(settings, event));
    const emptied = paths.filter((path) => path.length === 2).length;
    // A flat file is nothing but its hooks, and is not valid without that key.
    const isAll = adapter.layout === 'grouped' && emptied > 0 && emptied === Object.keys(settings.hooks ?? {}).length;
    return (isAll ? [['hooks']] : paths).map((path): JsonEdit => [path, undefined]);
  });
  return eventsOf(before).length > 0;
}
