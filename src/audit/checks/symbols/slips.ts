import { cached, unique } from '../../../base/collections';
import { isDistinctive, wordsOfName } from '../../../base/identifiers';
import { languageOf } from '../../../base/languages';
import type { Code } from '../../../codebase/lexical';
import type { Context } from '../../context/context';
import { ownCode } from '../../context/declarations';
import { identifiersOf } from '../../context/names';
import { slipBetween } from '../../findings/likeness';

/** Among shorter names, chance makes too many near misses. */
const SHORTEST_SLIP = 8;
const MOST_FILES = 100;
const indexes = new WeakMap<Code, ReadonlyMap<string, readonly string[]>>();

/** The names of several words that these files and the plan's others declare, and that begin or end as `name` does. */
export async function namesLike(context: Context, name: string, near: readonly string[]): Promise<string[]> {
  const files = unique([...near, ...context.replay.namedFiles.slice(0, MOST_FILES)]).filter(languageOf);
  const codes = await Promise.all(
    files.map((file) => context.remember(`own code ${file}`, () => ownCode(context.codebase, file))),
  );
  const ends = endsOf(name);
  const declaredIn = (code: Code): string[] =>
    ends.flatMap((end) => byEnds(code).get(end) ?? []).filter((other) => code.declarationOf(other) !== undefined);
  return unique(codes.flatMap((code) => (code ? declaredIn(code) : [])));
}

/** A real name that the plan never says, one slip away, shows what the author had in mind. */
export async function slipOf(context: Context, name: string, real: readonly string[]): Promise<string | undefined> {
  // Another first letter makes another word, as with `get` and `set`.
  const isRhyme = (other: string): boolean =>
    other.slice(1) === name.slice(1) && other.toLowerCase() !== name.toLowerCase();
  const meant = real.find(
    (other) =>
      other.length >= SHORTEST_SLIP &&
      (slipBetween(name, other) ?? 2) < 2 &&
      !isRhyme(other) &&
      !context.names.isInPlan(other),
  );
  return meant && !(await isCoined(context, name, meant)) ? meant : undefined;
}

/** The word that sets a name apart from a real one may be the plan's theme, which its title or other new names share. */
async function isCoined({ plan, names, cited }: Context, name: string, real: string): Promise<boolean> {
  const [own, known] = [wordsOfName(name), wordsOfName(real)];
  const extra = own.length > known.length ? own.find((word) => !known.includes(word)) : undefined;
  if (!extra) return false;
  if (wordsOfName(plan.title).includes(extra)) return true;
  const kin = unique(cited('symbol').map(({ reference }) => reference.name)).filter(
    (other) => !other.includes(name) && isDistinctive(other) && wordsOfName(other).includes(extra),
  );
  return (await Promise.all(kin.map((other) => names.isInCode(other)))).includes(false);
}

/** A name's first and last word, marked so that the two differ. */
function endsOf(name: string): string[] {
  const words = wordsOfName(name);
  return [`^${words[0]}`, `${words.at(-1)}$`];
}

function byEnds(code: Code): ReadonlyMap<string, readonly string[]> {
  return cached(indexes, code, () => {
    const index = new Map<string, string[]>();
    for (const name of identifiersOf(code))
      if (isDistinctive(name)) for (const end of endsOf(name)) cached(index, end, (): string[] => []).push(name);
    return index;
  });
}
