import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { assetPath } from '../assets';
import { unique } from '../base/collections';
import { causeOf, PlanproofError } from '../base/errors';
import { homePath } from '../base/home';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { writeTextFile } from '../base/safe-write';
import { readTextFile } from '../base/text-file';
import { LAUNCHER } from './hook-entries';

// An extension's folder is named for its version and removed after an update, so the hook runs from a copy of the CLI in the user's folder.

const EDITOR_ONLY = /^(?:extension|worker|webview|codicon)\./;
const VERSION = process.env.PLANPROOF_VERSION ?? '0';

const LAUNCHER_SOURCE = `// Written by "planproof hook install". It starts the copy of Planproof that copy.json names.
process.env.PLANPROOF_HOME ||= require('node:path').dirname(__dirname);
try {
  require(\`./\${require('./copy.json').folder}/dist/cli.js\`);
} catch (error) {
  const cause = String(error.message).split('\\n')[0];
  console.log(JSON.stringify({ systemMessage: \`Planproof could not start, so nothing was checked: \${cause}. Install the hook again.\` }));
}
`;

const copy = z.object({
  planproof: z.string().optional(),
  folder: z
    .string()
    .regex(/^copy-\w+$/)
    .optional(),
  /** Each settings file that the hook was installed in. Absent beside a folder where 0.1.0 made the first copy. */
  profiles: z.array(z.string()).optional(),
});

const copyFile = (): JsonFile<z.infer<typeof copy>> => ({
  path: homePath('hook', 'copy.json'),
  schema: copy,
  version: 1,
});

export const launcherPath = (): string => homePath('hook', LAUNCHER);

/** Copies the running Planproof, and switches to the copy only once it is whole. `profile` is the settings file that will start it. */
export async function installCopy(profile?: string): Promise<void> {
  const launcher = launcherPath();
  await writeTextFile(launcher, LAUNCHER_SOURCE, { replaces: await readTextFile(launcher) });
  let folder: string | undefined;
  try {
    folder = await mkdtemp(homePath('hook', 'copy-'));
    await mkdir(join(folder, 'dist'));
    await cp(assetPath('dist'), join(folder, 'dist'), {
      recursive: true,
      dereference: true,
      filter: (path) => !EDITOR_ONLY.test(basename(path)),
    });
    await writeFile(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
    const name = basename(folder);
    const before = await updateJsonFile(copyFile(), (state): JsonEdit[] => {
      const known = profilesOf(state);
      return [
        [['planproof'], VERSION],
        [['folder'], name],
        [['profiles'], known && profile ? unique([...known, profile]) : known],
      ];
    });
    folder = before.folder && homePath('hook', before.folder);
  } catch (error) {
    if (error instanceof PlanproofError) throw error;
    throw new PlanproofError(
      'unwritable',
      `Cannot copy Planproof to ${homePath('hook')}: ${causeOf(error)}. The hook was left as it is.`,
      { cause: error },
    );
  } finally {
    // The copy that is not in use: the old one, or the new one after a failure.
    if (folder) await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Brings an installed hook up to this version. It never installs one, and never goes back to an older version. */
export async function refreshCopy(): Promise<void> {
  const { planproof } = await readJsonFile(copyFile());
  if (planproof !== undefined && VERSION.localeCompare(planproof, 'en', { numeric: true }) > 0) await installCopy();
}

/** The settings files that may start the copy; undefined where that was not recorded. */
export async function recordedProfiles(): Promise<readonly string[] | undefined> {
  return readJsonFile(copyFile()).then(profilesOf, () => undefined);
}

function profilesOf({ folder, profiles }: z.infer<typeof copy>): string[] | undefined {
  return folder ? profiles : [];
}

export async function removeCopy(): Promise<void> {
  await rm(homePath('hook'), { recursive: true, force: true });
}
