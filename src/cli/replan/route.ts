import { errorCode } from '../../base/errors';
import { routeBlock, routeNotes, routeUnit } from '../../replan/router';
import { rootFor } from '../root';
import { print, say } from '../terminal';
import { openWorkspace } from './workspace';

export async function runRoute(unit: string, options: { root?: string }): Promise<void> {
  try {
    const routing = await routeUnit(await openWorkspace(await rootFor(options.root)), unit);
    if (routing.notes.length) say(routeNotes(routing).join('\n'));
    print(routeBlock(routing));
  } catch (error) {
    process.exitCode = errorCode(error) === 'unit-ambiguous' ? 2 : 1;
    throw error;
  }
}
