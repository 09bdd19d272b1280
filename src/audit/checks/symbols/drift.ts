import { isDistinctive } from '../../../base/identifiers';
import { isProse, languageOf } from '../../../base/languages';
import { codeOf } from '../../../codebase/codebase';
import { isCopy } from '../../../codebase/derived';
import { isOnlyKey, lineAt, readCode } from '../../../codebase/lexical';
import { takesAway } from '../../../plan/reference';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { identifiersOf } from '../../context/names';
import { ALREADY_DONE } from '../../findings/already-done';
import { nearestName } from '../../findings/likeness';
import { byCommit } from '../../history/past';
import type { Evidence } from '../../report';
import { about, type Draft, inCode, searched } from '../check';
import { mayBeDeclared } from './resolve';

/** A name that the code had when the plan was written, and has lost since. Where it `isStillUsed`, it has lost the declaration. */
export async function drifted(
  context: Context,
  cited: Cited<'symbol'>,
  isStillUsed: boolean,
): Promise<Draft | undefined> {
  const { reference } = cited;
  const { name } = reference;
  if (!isDistinctive(name) && (reference.intent === 'create' || (isStillUsed && !reference.isCode))) return undefined;
  const baseline = await context.past.baselineOf(name);
  const old = ((await baseline?.changedCode(context.replay.namedFiles)) ?? [])
    .filter(({ path, text }) => !isProse(path) && !isCopy(path) && text.includes(name))
    .map(({ path, text }) => ({ path, code: readCode(text, languageOf(path)) }));
  const declaring = old.find(({ code }) => {
    const at = code.declarationOf(name);
    return at !== undefined && !(isStillUsed && isOnlyKey(code, at));
  });
  const home = declaring ?? (isStillUsed ? undefined : old.find(({ code }) => code.offsetsOf(name).length));
  if (!baseline || !home || (isStillUsed && (await mayBeDeclared(context, name)))) return undefined;
  const commit = await baseline.blame([home.path], name);
  const today = baseline.changes.get(home.path)?.to ?? home.path;
  const renamed = await successorOf(
    context,
    name,
    home.code.text,
    home.code.declarationOf(name) ?? home.code.offsetsOf(name)[0] ?? 0,
    today,
  );
  const common = { ...about(cited), explainedByWork: true };
  const isRemovedByPlan = context.names
    .citing(name)
    .some(({ reference: other }) =>
      renamed?.certain ? other.intent === 'delete' && !other.mention : takesAway(other),
    );
  if (isRemovedByPlan || (renamed && context.names.isInPlan(renamed.name))) return goneAsPlanned(cited, today, commit);
  if (!renamed) {
    const message = `${name} was removed from ${today}${byCommit(commit)}, after the plan was written.`;
    const evidence = [searched(`${name} as a whole word`), ...commit];
    return {
      ...common,
      code: 'symbol-deleted',
      classification: reference.force === 'named' ? 'stale' : 'missing',
      summary: 'removed since',
      message,
      evidence,
    };
  }
  return {
    ...about(cited),
    code: 'symbol-renamed',
    classification: 'stale',
    summary: `now ${renamed.name}`,
    message: `${name} was renamed to ${renamed.name}${byCommit(commit)}.`,
    evidence: [inCode(today, renamed.line), ...commit],
    fix: { at: reference, newText: renamed.name, certain: renamed.certain },
  };
}

/** A step that takes a name out of a file is done where the file had it and has lost it, wherever it went. */
export async function movedOut(context: Context, cited: Cited<'symbol'>, file: string): Promise<Draft | undefined> {
  const { name } = cited.reference;
  const baseline = takesAway(cited.reference) ? await context.past.baselineOf(name) : undefined;
  const before = await baseline?.read(file);
  if (!baseline || !before || !readCode(before, languageOf(file)).offsetsOf(name).length) return undefined;
  return goneAsPlanned(cited, file, await baseline.blame([file], name));
}

function goneAsPlanned(cited: Cited<'symbol'>, file: string, evidence: readonly Evidence[]): Draft {
  const message = `${cited.reference.name} is gone from ${file}, as the plan intends.`;
  return {
    ...about(cited),
    explainedByWork: true,
    code: 'done',
    classification: 'correct',
    summary: 'done',
    message,
    evidence,
  };
}

/** The new name that stands where the old one did. Certain where the rest of its line is unchanged and fits no other. */
async function successorOf(
  context: Context,
  name: string,
  before: string,
  at: number,
  file: string,
): Promise<{ name: string; line: number; certain: boolean } | undefined> {
  const code = await codeOf(context.codebase, file);
  if (!code) return undefined;
  const known = new Set(before.match(/\w+/g));
  const fresh = [...identifiersOf(code)].filter((word) => !known.has(word));
  const line = before.split('\n')[lineAt(before, at) - 1]?.trim() ?? '';
  const inPlace = fresh.filter((word) => code.text.includes(line.replaceAll(name, word)));
  const successor =
    nearestName(name, inPlace) ??
    inPlace[0] ??
    nearestName(
      name,
      fresh.filter((word) => code.declarationOf(word) !== undefined),
    );
  if (!successor) return undefined;
  return {
    name: successor,
    line: lineAt(code.text, code.declarationOf(successor) ?? code.text.indexOf(successor)),
    certain: inPlace.length === 1,
  };
}

/** A rebase can put a plan's commit after changes that its author never saw. */
export function removedEarlier(cited: Cited<'symbol'>, removal: readonly Evidence[], isIntended: boolean): Draft {
  const message = `${cited.reference.name} was removed${byCommit(removal)}.`;
  const common = {
    ...about(cited),
    classification: 'stale',
    message,
    evidence: removal,
    explainedByWork: true,
  } as const;
  return isIntended
    ? { ...common, code: 'edit-done', summary: 'already done', rationale: ALREADY_DONE }
    : { ...common, code: 'symbol-deleted', summary: 'removed' };
}
