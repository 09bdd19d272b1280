import { type Codebase, textOf } from '../../codebase/codebase';
import { isCopy, isGenerated } from '../../codebase/derived';
import { lineAt } from '../../codebase/lexical';
import type { Change } from '../../overlay/changes';
import { parametersIn, resultOf } from '../../overlay/heads';
import { trace } from '../../overlay/overlay';
import { loadOutliner } from '../../semantics/index';
import { allDeclarations, type Declaration } from '../../semantics/outline';
import type { Definition, Members } from '../../semantics/semantics';
import type { User } from './breakage';
import { type DryRun, spansOf } from './dry-run';

/** The types that implement an interface today, and would lack a member that it gains. */
export async function implementersLacking(run: DryRun, change: Change): Promise<User[]> {
  const wanted = change.gained.filter(({ kind }) => kind === 'function' || change.language === 'typescript');
  if (!wanted.length) return [];
  return (await implementersOf(run, change, change.old)).flatMap(({ user, now: { isOpen, members } }) =>
    !isOpen && wanted.some(({ name }) => !members.some((one) => one.name === name && !one.isAbstract)) ? [user] : [],
  );
}

/** The methods that keep their form while the one that they implement gets another. */
export async function implementersOutdated(run: DryRun, change: Change): Promise<User[]> {
  const { file, language, old, now } = change;
  const { before, after } = run.overlay;
  // These two let a method take other parameters than the one that it implements.
  if (old.kind !== 'function' || old.body || !now || now.body || language === 'typescript' || language === 'python')
    return [];
  const formIn = async (codebase: Codebase, method: Declaration): Promise<string> => {
    const text = (await textOf(codebase, file)) ?? '';
    return `${parametersIn(text, method).length} ${resultOf(text, language, method)}`;
  };
  if ((await formIn(before, old)) === (await formIn(after, now))) return [];
  const outline = (await loadOutliner(language))?.(file, (await textOf(before, file)) ?? '');
  const owner = allDeclarations(outline?.declarations ?? []).find(({ children }) =>
    children.some(({ nameAt }) => nameAt === old.nameAt),
  );
  const methods = (owner ? await implementersOf(run, change, owner) : []).flatMap(({ now: { members } }) => {
    const own = members.filter(({ name, isAbstract }) => name === old.name && !isAbstract);
    return own.some((method) => trace(run.overlay, method.file, method.at)?.placement) ? [] : own;
  });
  const users = await Promise.all(
    methods.map(async (method) => {
      const origin = trace(run.overlay, method.file, method.at);
      return origin ? [await userAt(before, { ...method, at: origin.offset })] : [];
    }),
  );
  return users.flat();
}

/** Today's implementers of a type that the plan does not write anew, with the members that it leaves them. */
async function implementersOf(
  run: DryRun,
  { file, language }: Change,
  { name, nameAt }: Declaration,
): Promise<{ user: User; now: Members }[]> {
  const { overlay } = run;
  const [before, after] = await Promise.all([run.before(language), run.after(language)]);
  const all = await Promise.all(
    (await before.implementersOf({ name, file, at: nameAt })).map(async (type) => {
      const text = (await textOf(overlay.after, type.file)) ?? '';
      const span = spansOf(text, [type.name]).find(({ start }) => {
        const origin = trace(overlay, type.file, start);
        return origin && !origin.placement && origin.offset === type.at;
      });
      if (!span || isCopy(type.file) || isGenerated(type.file, text)) return [];
      const now = await after.membersOf({ ...type, at: span.start });
      return now ? [{ user: await userAt(overlay.before, type), now }] : [];
    }),
  );
  return all.flat();
}

async function userAt(codebase: Codebase, { file, name, at }: Definition): Promise<User> {
  return { file, name, line: lineAt((await textOf(codebase, file)) ?? '', at) };
}
