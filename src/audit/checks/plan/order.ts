import { isDistinctive } from '../../../base/identifiers';
import { ancestorsOf } from '../../../plan/item';
import { brings, takesAway } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import { comesAfter } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { isFirmRemoval } from '../../context/replay';
import { about, type Check, type Draft, inPlan, judgeEach } from '../check';
import { filesAtHand, statedFile } from '../symbols/resolve';

type Use = Cited<'path'> | Cited<'symbol'>;

/** No task works on what only a later task creates, or on what an earlier task has removed. */
export const order: Check = {
  async run(context) {
    const { replay, names } = context;
    const paths = replay.targets
      .filter((target) => target.form === 'file' && dependsOnIt(target))
      .flatMap((target) => {
        const others = target.matches.length
          ? [...replay.sameAs(target), ...replay.removersOf(target.path)]
          : replay.sameAs(target);
        return (
          afterRemoval(context, target, others) ??
          (target.matches.length ? undefined : beforeCreation(context, target, others)) ??
          []
        );
      });
    const symbols = context
      .cited('symbol')
      .filter((cited) => isDistinctive(cited.reference.name) && dependsOnIt(cited));
    return [
      ...paths,
      ...(await judgeEach(symbols, async (cited) => {
        const others = names.citing(cited.reference.name);
        const early = names.snippetsWith(cited.reference.name).length
          ? undefined
          : beforeCreation(context, cited, others);
        return early && !(await names.isInCode(cited.reference.name))
          ? early
          : afterRemoval(
              context,
              cited,
              others.filter((other) => isWholeRemoval(context, other, cited)),
            );
      })),
    ];
  },
};

/** "Remove `x` from `a.ts`" may take away only one use of it, and a task on `a.ts` leaves a namesake in `b.ts` alone. */
function isWholeRemoval(context: Context, removal: Cited<'symbol'>, use: Cited<'symbol'>): boolean {
  if (!takesAway(removal.reference)) return true;
  if (removal.reference.file !== undefined) return removal.reference.file === use.reference.file;
  const [file, atHand] = [statedFile(context, use), filesAtHand(context, removal.item)];
  return !file || !atHand.length || atHand.includes(file);
}

function dependsOnIt({ item, reference: { intent, force, mention } }: Use): boolean {
  // A test may well call what its task has yet to write.
  const isUsed = intent === 'use' && /^\W*(?:call|import|use)\b/i.test(item.text) && !/\btest|\bfail/i.test(item.text);
  return !item.done && !mention && force !== 'named' && (intent === 'modify' || isUsed);
}

/** Where the file is not there today, "create the types in `a.ts`" creates it. */
function creates({ reference, item }: Use): boolean {
  return (
    reference.intent === 'create' ||
    (reference.kind === 'path' && reference.force === 'sentence' && says(item.text, 'create'))
  );
}

function beforeCreation({ plan }: Context, use: Use, others: readonly Use[]): Draft | undefined {
  const bringers = others.filter(({ reference }) => brings(reference) && reference.force !== 'named');
  const creator = bringers.find((other) => creates(other) && comesAfter(plan, other.item, use.item));
  // A name that is spelled out with its type, as in a list of columns, is declared there.
  const isDeclaredEarlier = others.some(
    ({ item, reference }) => reference.kind === 'symbol' && brings(reference) && item.index < use.item.index,
  );
  if (
    !creator ||
    isDeclaredEarlier ||
    bringers.some(
      ({ item }) =>
        comesAfter(plan, use.item, item) || (item.index <= use.item.index && item.parent === use.item.parent),
    )
  )
    return undefined;
  const message = `${use.reference.text} is used here, but is not created until line ${creator.item.line}.`;
  return {
    ...about(use),
    code: 'used-before-created',
    classification: 'risky',
    summary: 'not created yet',
    message,
    evidence: [inPlan(creator.item)],
  };
}

/** A symbol that moves keeps its name, and a sentence that removes some code may only say which files have it. */
function endsTheName({ item, reference }: Use): boolean {
  const others = item.references.filter((other) => other !== reference);
  if (reference.kind === 'symbol')
    return reference.intent === 'delete' || others.some((other) => other.kind === 'symbol' && brings(other));
  const namesCode = others.some(({ kind }) => kind === 'symbol' || kind === 'quote');
  return reference.intent === 'rename' || reference.force === 'label' || item.shape === 'code' || !namesCode;
}

/** The step that it is part of creates a file of that name, such as a stub in the place of one that has moved. */
function isMadeAgain(plan: Context['plan'], { item, reference }: Use): boolean {
  const name = reference.text.replace(/.*\//, '');
  const [lead] = ancestorsOf(plan.items, item);
  return reference.kind === 'path' && lead !== undefined && lead.text.includes(name) && says(lead.text, 'create');
}

function afterRemoval({ plan }: Context, use: Use, others: readonly Use[]): Draft | undefined {
  const remover = others.findLast(
    (other) => isFirmRemoval(other) && endsTheName(other) && comesAfter(plan, use.item, other.item),
  );
  if (
    !remover ||
    isMadeAgain(plan, use) ||
    (use.reference.kind === 'symbol' && use.reference.isReplaced) ||
    others.some(
      ({ reference, item }) => brings(reference) && item.index >= remover.item.index && item.index <= use.item.index,
    )
  )
    return undefined;
  const message = `${use.reference.text} is used here, but line ${remover.item.line} has ${remover.reference.intent === 'delete' ? 'deleted' : 'renamed'} it.`;
  return {
    ...about(use),
    code: 'used-after-removed',
    classification: 'risky',
    summary: 'removed earlier',
    message,
    evidence: [inPlan(remover.item)],
  };
}
