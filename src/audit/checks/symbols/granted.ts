import { isDistinctive } from '../../../base/identifiers';
import { taskOf } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { didYouMean, nearestName } from '../../findings/likeness';
import { about, type Check, type Draft, judgeEach, searched } from '../check';
import { isPlatforms } from './absent';
import { drifted } from './drift';
import { isOutOfSight, namesFileOfProject } from './out-of-sight';
import { filesAtHand, isTypeName } from './resolve';
import { namesLike } from './slips';

/**
 * A name whose first words in the plan take it for granted is in the code. What the plan goes on to do with it, such as
 * rewriting or importing it, rests on that belief and does not introduce it.
 */
export const grantedNames: Check = {
  words: (context) => granted(context).flatMap(({ names }) => names),
  run: (context) => judgeEach(granted(context), ({ cited, names }) => checkGranted(context, cited, names)),
};

/** Each with the names that it brings up for the first time: its type's, and its own. */
function granted(context: Context): { cited: Cited<'symbol'>; names: string[] }[] {
  return context.cited('symbol').flatMap((cited) => {
    const { name, owner = '', isTakenForGranted } = cited.reference;
    if (!isTakenForGranted || cited.item.done || (owner && !isTypeName(owner))) return [];
    const isOpening = (word: string): boolean =>
      /^\w+$/.test(word) && isDistinctive(word) && !isBrought(context, cited, word);
    return { cited, names: [owner, name].filter(isOpening) };
  });
}

/** The plan may have brought it about by this point, or says somewhere that it creates it. */
function isBrought({ names, plan }: Context, { item, reference }: Cited<'symbol'>, name: string): boolean {
  const lead = item.text.slice(0, Math.max(0, reference.start - item.start - `${reference.owner ?? ''}::`.length));
  return (
    lead.includes(name) ||
    plan.items.slice(0, item.index).some(({ shape, text }) => shape !== 'code' && text.includes(name)) ||
    names
      .snippetsWith(name)
      .some((one) => one.item.index < item.index && taskOf(plan, one.item) !== taskOf(plan, item)) ||
    names.snippetsWith(name).some((one) => one.item.index < item.index && one.code.declarationOf(name) !== undefined) ||
    names.citing(name).some(({ reference: { intent, mention } }) => intent === 'create' && !mention)
  );
}

async function checkGranted(
  context: Context,
  cited: Cited<'symbol'>,
  names: readonly string[],
): Promise<Draft | Draft[] | undefined> {
  if (isOutOfSight(context, cited)) return undefined;
  for (const name of names) {
    if ((await context.names.isInCode(name)) || (await isPlatforms(context, name))) continue;
    if (namesFileOfProject(context, name)) continue;
    if ((await context.companions()).some(({ text }) => text.includes(name))) continue;
    const isOwn = name === cited.reference.name;
    const drift = isOwn ? await drifted(context, cited, false) : undefined;
    if (drift) return drift;
    const real = await namesLike(context, name, filesAtHand(context, cited.item));
    if (real.includes(`_${name}`)) continue;
    const meant = nearestName(name, real);
    const later = context
      .cited('symbol')
      .filter(
        ({ item, reference }) =>
          reference.start > cited.reference.start &&
          (isOwn ? reference.name : reference.owner) === name &&
          !reference.mention &&
          !item.done,
      );
    return [cited, ...later].map((one) => ({
      ...about(one),
      ...(!isOwn && { target: name }),
      code: 'symbol-not-found',
      classification: 'missing',
      summary: 'no such symbol',
      message: `The plan takes ${name} to be there, but it is nowhere in the code.${didYouMean(meant)}`,
      evidence: [searched(`${name} as a whole word, outside comments and documents`)],
      fix: meant && isOwn ? { at: one.reference, newText: meant, certain: false } : undefined,
      explainedByWork: true,
    }));
  }
  return undefined;
}
