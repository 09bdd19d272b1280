import { brings } from '../../../plan/reference';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { type Check, type Draft, judgeEach } from '../check';
import { notOnType } from './misplaced';
import { isOutOfSight } from './out-of-sight';
import { isTypeName, lookUpMember } from './resolve';

const CHAIN = /^(\w+)\.(\w+)(?:\.\w+)+(?:\(\))?$/;

/** In `Settings.Mail.Host`, the type has `Mail`. The links after it are on types that the plan does not name. */
export const chains: Check = {
  words: (context) => firstLinks(context).flatMap(({ reference: { name, owner = name } }) => [owner, name]),
  run: (context) => judgeEach(firstLinks(context), (link) => checkLink(context, link)),
};

function firstLinks(context: Context): Cited<'symbol'>[] {
  return context.cited('symbol').flatMap(({ item, reference }) => {
    const [, owner = '', name = ''] = CHAIN.exec(reference.text) ?? [];
    if (!isTypeName(owner) || item.done || reference.mention || brings(reference)) return [];
    return { item, reference: { ...reference, owner, name, called: false } };
  });
}

async function checkLink(context: Context, link: Cited<'symbol'>): Promise<Draft | undefined> {
  const { names } = context;
  const { name, owner = '' } = link.reference;
  // A link that the code never says may be one that the plan brings, and one that it does is on another type.
  if (names.isIntroduced(owner) || !(await names.isInCode(name))) return undefined;
  const isAdded =
    names.citing(name).some(({ item, reference }) => brings(reference) && item.text.includes(owner)) ||
    names.snippetsWith(name).some(({ code }) => code.declarationOf(name) !== undefined);
  if (isAdded || isOutOfSight(context, link)) return undefined;
  const lookup = await lookUpMember(context, link, owner);
  return lookup && 'type' in lookup ? { ...notOnType(link, lookup), fix: undefined } : undefined;
}
