import { cached, groupBy } from '../../base/collections';
import { phrasesOf } from '../../plan/lexicon';
import { ancestorsOf, type Item, type Plan } from '../../plan/plan';
import { type Check, type Draft, inPlan } from '../check';
import { numberOf } from '../steps';
import { superseded, whole } from './contradictions';

const NUMBER = String.raw`[TU]?\d+(?:\.\d+)*[a-z]?\b`;
const NAMED_STEPS = String.raw`[:*\s]{1,6}(?:(step|task|phase|unit|decision)s? #?|(?=[TU]\d))(${NUMBER}(?:(?:, ?|,? and | & )(?:step |task |phase )?${NUMBER}){0,30})`;
const DEPENDS = new RegExp(
  `(?<!not |no )(?:${phrasesOf('dependsOn').join('|')}|after(?= \\w+ [\\d.]+\\W*$))${NAMED_STEPS}`,
  'gi',
);
const SUPERSEDES = new RegExp(`(?<!not )(?:${phrasesOf('supersedes').join('|')})${NAMED_STEPS}(?!'s| of| in)`, 'gi');

interface Link {
  /** The item that says so, the step that it is part of, and the step that it names. */
  readonly item: Item;
  readonly from: Item;
  readonly to: Item;
}

/** Steps that name each other do not wait on each other in a circle, and none is left standing once another supersedes it. */
export const stepLinks: Check = {
  run({ plan }) {
    const replaced = linksIn(plan, SUPERSEDES).filter(
      ({ from, to }) => to.index < from.index && !/superseded|obsolete|~~/i.test(to.text),
    );
    return [...replaced.map(({ item, to }) => superseded(to, item)), ...cycles(linksIn(plan, DEPENDS))];
  },
};

function linksIn(plan: Plan, pattern: RegExp): Link[] {
  const saying = plan.items
    .filter(({ shape }) => shape !== 'code')
    .flatMap((item) => [...item.text.matchAll(pattern)].map((match) => ({ item, match })));
  const numbered = groupBy(saying.length ? plan.items : [], (item) => numberOf(item)?.number);
  return saying.flatMap(({ item, match: [, word, list = ''] }) => {
    const fits = (step: Item): boolean =>
      numberOf(step) !== undefined && [undefined, word?.toLowerCase()].includes(word && numberOf(step)?.word);
    const from = [item, ...ancestorsOf(plan.items, item)].find(fits);
    return (list.match(new RegExp(NUMBER, 'gi')) ?? []).flatMap((number) => {
      const to = numbered
        .get(number.toUpperCase())
        ?.slice(0, 50)
        .filter((step) => fits(step) && (step.parent === from?.parent || !step.ordinal));
      const [only] = to?.length === 1 ? to : (to?.filter(({ parent }) => parent === from?.parent) ?? []);
      return from && only && only !== from ? [{ item, from, to: only }] : [];
    });
  });
}

function cycles(links: readonly Link[]): Draft[] {
  const outgoing = groupBy(links, ({ from }) => from);
  const finished = new Map<Item, true>();
  const drafts: Draft[] = [];
  const path: Link[] = [];

  function visit(step: Item): true {
    for (const link of outgoing.get(step) ?? []) {
      path.push(link);
      const start = path.findIndex(({ from }) => from === link.to);
      if (start >= 0) drafts.push(cycle(link, path.slice(start)));
      else if (path.length < 500) cached(finished, link.to, () => visit(link.to));
      path.pop();
    }
    return true;
  }

  for (const step of outgoing.keys()) cached(finished, step, () => visit(step));
  return drafts;
}

function cycle({ item, to }: Link, circle: readonly Link[]): Draft {
  const steps = [...circle.map(({ from }) => from), to].map((step) => numberOf(step)?.number).join(' → ');
  const evidence = circle.map((link) => inPlan(link.item));
  return {
    ...whole(item),
    code: 'step-cycle',
    classification: 'risky',
    summary: 'steps wait on each other',
    message: `Steps depend on each other in a circle: ${steps}.`,
    evidence,
  };
}
