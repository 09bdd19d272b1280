import { posix } from 'node:path';
import { endsWithPath, folderOf, isUnder, nameOf } from '../../../codebase/file-tree';
import { type PathReference, takesAway } from '../../../plan/reference';
import type { Context } from '../../context/context';
import type { Target } from '../../context/replay';
import { ALREADY_DONE, STEP_DONE } from '../../findings/already-done';
import { byCommit, type Move } from '../../history/past';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';

/** A file that was there when the plan named it, and has since been renamed or deleted. */
export const movedPaths: Check = {
  run: (context) => judgeEach(context.replay.targets, (target) => checkMoved(context, target)),
};

/** What became of the file that a target meant when it was written; undefined where it is still in its place. */
export async function moveOf({ past, tree, replay }: Context, target: Target): Promise<Move | undefined> {
  const { reference, matches, form, path } = target;
  const written = matches.length ? reference.path : path;
  if (form !== 'file' || tree.hasFile(written)) return undefined;
  const baseline = await past.baselineOf(reference.text);
  const moves = (baseline?.removals.get(nameOf(written)) ?? []).filter(({ from }) => endsWithPath(from, written));
  const exact = moves.find(({ from }) => from === written);
  if (exact) return exact;
  // A partial path may mean a file that is still there, unless the plan gives the moved one in full.
  if (matches.length)
    return moves.find(
      ({ from, to }) => to !== path && replay.sameAs({ path: from, matches: [] }).some((other) => other.path === from),
    );
  const wasThere =
    path.includes('/') && !moves.length && reference.intent !== 'create' && (await baseline?.read(path)) !== undefined;
  return moves[0] ?? (wasThere ? { from: path } : undefined);
}

async function checkMoved(context: Context, target: Target): Promise<Draft | undefined> {
  const { reference, item } = target;
  const found = reference.mention || reference.intent === 'create' ? undefined : await moveOf(context, target);
  if (!found) return undefined;
  const baseline = await context.past.baselineOf(reference.text);
  const move = { from: found.from, to: found.to ?? (await baseline?.successorOf(found.from)) };
  const commit = (await baseline?.blame([move.from])) ?? [];
  const fate = `${move.from} was ${move.to ? `renamed to ${move.to}` : 'deleted'}${byCommit(commit)}`;
  const evidence = [move.to ? inCode(move.to) : searched(`No file ${move.from}`), ...commit];
  const common = { ...about(target), evidence };
  const removal = context.replay.sameAs(target).find((other) => takesAway(other.reference) && !other.reference.mention);
  const isPlanned =
    removal && (removal.reference.intent === 'delete' || !move.to || isDestination(context, removal, move.to));
  if (isPlanned && removal === target && !item.done) {
    return {
      ...common,
      code: STEP_DONE,
      classification: 'stale',
      summary: 'already done',
      message: `${fate}.`,
      rationale: ALREADY_DONE,
    };
  }
  if (isPlanned || item.done)
    return { ...common, code: 'done', classification: 'correct', summary: 'done', message: `${fate}.` };
  if (!move.to) {
    // A file that a step only reads about, or may create afresh, does not have to exist.
    const classification = reference.force === 'named' || reference.intent === 'touch' ? 'stale' : 'missing';
    return {
      ...common,
      code: 'file-deleted',
      classification,
      summary: 'deleted since',
      message: `${fate}, after the plan was written.`,
    };
  }
  const fix = { at: reference, newText: respelled(reference, move.from, move.to), certain: true };
  return {
    ...common,
    code: 'file-renamed',
    classification: 'stale',
    summary: `now ${nameOf(move.to)}`,
    message: `${fate}.`,
    fix,
  };
}

/** The plan names the file's new place, or the step that moves it names the folder. */
function isDestination({ replay }: Context, move: Target, file: string): boolean {
  return (
    replay.namedFiles.includes(file) ||
    replay
      .targetsIn(move.item)
      .some(({ form, path }) => form === 'folder' && isUnder(file, path) && !isUnder(move.path, path))
  );
}

/** The new path in the manner of the old one: as short, as absolute, and with the same `@` or `./` before it. */
export function respelled({ text, path }: PathReference, from: string, to: string): string {
  const include = text.startsWith('@') && !path.startsWith('@') ? '@' : '';
  const here = /^@?\.[\\/]/.test(text) ? './' : '';
  // An entry of a drawn tree gives only the last part of its path.
  const plain = /[\\/]/.test(text) ? here + path : nameOf(path);
  const [isShort, isLong] = [endsWithPath(from, plain), plain.endsWith(`/${from}`)];
  const head = isShort ? from.slice(0, -plain.length) : '';
  const next = isLong
    ? plain.slice(0, -from.length) + to
    : isShort
      ? to.slice(to.startsWith(head) ? head.length : 0)
      : posix.join(folderOf(plain), posix.relative(folderOf(from), to));
  return include + next;
}
