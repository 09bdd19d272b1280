import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codebaseAround, isHomeOrTop, rootAmong, type WantedRoot } from '../../agents/root';
import { unique } from '../../base/collections';
import { PlanproofError } from '../../base/errors';

/**
 * The workspace of one call: `--root`, else the client's roots, else `CLAUDE_PROJECT_DIR`, else the current folder.
 * Several clients start a server in the home folder, which is never one.
 */
export async function workspaceFor(
  flag: string | undefined,
  rootUris: readonly string[],
  wanted: WantedRoot,
): Promise<string> {
  const project = process.env.CLAUDE_PROJECT_DIR;
  const clientRoots = rootUris.filter((uri) => uri.startsWith('file:')).map((uri) => fileURLToPath(uri));
  const choices =
    flag === undefined
      ? await Promise.all(
          [clientRoots, project ? [project] : [], ['.']].map((all) => Promise.all(all.map(codebaseAround))),
        )
      : [[resolve(flag)]];
  const folders = choices.map((all) => unique(all.filter((folder) => !isHomeOrTop(folder)))).find((all) => all.length);
  if (folders) return rootAmong(folders, wanted);
  throw new PlanproofError(
    'no-root',
    'Planproof does not know which project to check: it has only the home folder or the top of the disk. ' +
      'Ask the user to start the server as "planproof mcp --root DIR".',
  );
}
