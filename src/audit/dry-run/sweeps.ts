/** How far a task has the users of a change in hand without naming them. */
import { isDistinctive } from '../../base/identifiers';
import { languageOf } from '../../base/languages';
import { endsWithPath, isUnder } from '../../codebase/file-tree';
import { wordOffsets } from '../../codebase/lexical';
import { isTestCode } from '../../codebase/project/tests';
import type { Item } from '../../plan/item';
import { says } from '../../plan/sentences';
import { stepOf, taskOf } from '../../plan/steps';
import type { Context } from '../context/context';
import type { Cause } from './mending';

/** Whether a file is among those meant. */
type Reach = (file: string) => boolean;

/** "Update all `Cart` constructors", "any call sites that still use it", "fix what the compiler finds". */
const SWEEP =
  /\b(?:all|every|each|any|(?<!\bno )remaining)\s+(?:[\w`:.()-]+(?: ?\{[ .…]*\}`)?\s+){0,3}(?:call[- ]?sites?|callers?|usages?|references?|importers?|consumers?|constructors?|constructions?|initiali[sz]ers?|literals?|impls?|implement(?:ation|[eo]r)s?|places?|(?:tests?|files?|code|components?|modules?) (?:referencing|using|calling|importing|that))\b(?!\s*[(:]\s*`)|\b(?:fix|follow|resolve)\b.{0,30}\b(?:compiler?|compilation|type|build) errors\b|\b(?:fix|update) (?:the )?(?:call|construction)[- ]sites\b|\bcompiler will (?:name|find|flag|point|list|show)\b/i;
/** "Remove it once no imports remain". */
const WHEN_UNUSED =
  /\b(?:once|after|when|if) (?:no (?:\w+ ){0,2}(?:imports?|importers?|callers?|references?|users|usages?) remains?|(?:it is |they are )?(?:unused|no longer (?:used|imported|referenced))|nothing (?:else )?(?:uses|imports|references))\b/i;
/** "Ensure no import references it", "the type check will break at its users": what is left is to be found and mended. */
const LEAVES_NONE =
  /\b(?:ensure|make sure|proves?) (?:that )?no (?:\w+ )?(?:imports?|references?|callers?)\b|\b(?:type[- ]?check|compilation|build) will (?:break|fail) (?:at|in)\b/i;
/** "The two remaining call sites" are those that the writer saw. */
const COUNTED = /\b(?:two|three|four|five|\d+) (?:remaining|other)\b/i;
const CLAUSE_END = /(?:;|\.(?! \}))\s/;
const SEARCH = /\b(?:grep|rg)\b.*/g;
/** A search before the change that counts on finding nothing mends nothing. */
const EXPECTS_NONE = /\b(?:confirm|verify|ensure)\b.*\b(?:no|nothing|none)\b/i;
/** As many names after "all places" are the list of them. */
const LEAST_LISTED = 3;
/** Whose users a clause means: "`total` call sites", "callers of total and taxFor". */
const OBJECT =
  /(\S+) (?=call[- ]?sites?\b|callers?\b|references\b)|\b\w+(?= ?\{[ .…]*\}` literal)|(?<=\b(?:(?:sites?|callers?) of|referencing|calling) )\S+/g;
/** The one place to which a clause keeps: "all callers in `src/cart/`". */
const PLACE = /\b(?:sites?|callers?|references?|usages?|errors) (?:in|under|within|inside) `?([\w./-]+)`?[\s*.:)]*$/;
const TESTS_ONLY =
  /\b(?:all|every|each|any|remaining) (?:existing )?(?:tests?|test (?:files?|mocks?)) (?:that|using|calling)\b/i;

/**
 * The files that a task covers by saying to update "all callers", by searching for the name, or by re-exporting what it
 * moves. Words that keep to another name, to one place or to the tests cover no more than that.
 */
export function sweptBy(
  context: Context,
  { item, kind, subject }: Cause,
  names: readonly string[],
  owner?: string,
): Reach {
  const { plan } = context;
  const step = taskOf(plan, item);
  const next = step && plan.items[(step.items.at(-1)?.index ?? 0) + 1];
  const around = step
    ? [...step.items, ...(next ? [next] : [])]
    : plan.items.slice(Math.max(0, item.index - 1), item.index + 2);
  const others = plan.edits.flatMap((other) =>
    other.subject === 'symbol' && other.parameters && !names.includes(other.reference.name) ? other.reference.name : [],
  );
  const isAboutIt = (text: string): boolean => names.some((name) => text.includes(name));
  const isOfAnother = (clause: string): boolean =>
    !isAboutIt(clause) &&
    (others.some((one) => clause.includes(one)) ||
      (kind !== 'rename' && subject !== 'file' && hasObject(clause, owner)));
  const isListed = ({ index }: Item): boolean =>
    (/^In (`[^`]+`(?:,|,? and)? ?)+/.exec(plan.items[index + 1]?.text ?? '')?.[0].split('`').length ?? 0) >
    LEAST_LISTED * 2;
  const isSweep = (clause: string, own: Item): boolean =>
    says(clause, 'sweep') ||
    (own.index >= item.index && LEAVES_NONE.test(clause)) ||
    (SWEEP.test(clause) &&
      !isListed(own) &&
      !COUNTED.test(clause) &&
      !/\b(?:unchanged|unaffected|keeps? (?:working|compiling))\b/.test(clause));
  const isPrecondition = (own: Item): boolean =>
    own.index < item.index && EXPECTS_NONE.test(stepOf(plan, own)?.item.text ?? '');
  const reaches = around.flatMap((own): Reach[] => [
    ...(own.text.match(SEARCH)?.some(isAboutIt) && !isPrecondition(own) ? [() => true] : []),
    ...(own.shape === 'code' ? [] : own.text.split(CLAUSE_END)).flatMap((clause) => {
      if (kind === 'delete' && own === item && WHEN_UNUSED.test(clause)) return [() => true];
      if (kind === 'rename' && /re-?export/i.test(clause)) return [() => true];
      return isSweep(clause, own) && !isOfAnother(clause)
        ? [reachOfList(context, own) ?? reachOf(context, clause)]
        : [];
    }),
  ]);
  // A later task may be the one for the callers.
  const later = plan.items
    .filter((own) => own.index > item.index && own.shape !== 'code' && isAboutIt(own.text) && taskOf(plan, own))
    .flatMap((own) =>
      own.text
        .split(CLAUSE_END)
        .filter((clause) => isAboutIt(clause) && isSweep(clause, own))
        .map((clause) => reachOfList(context, own) ?? reachOf(context, clause)),
    );
  // So may a search for the name, which is there to find what is left.
  const searches = plan.items
    .slice(item.index + 1)
    .flatMap(({ text }) => text.match(SEARCH) ?? [])
    .filter((search) =>
      names.some((name) => isDistinctive(name) && wordOffsets(search.replaceAll('\\b', ' '), name).length > 0),
    )
    .map((search) => reachOfSearch(context, search));
  return (file) => [...reaches, ...later, ...searches].some((reach) => reach(file));
}

/** A search that names files or folders finds nothing in any other. */
function reachOfSearch({ tree }: Context, search: string): Reach {
  const [command = ''] = search.replace(/"[^"]*"|'[^']*'/g, '').split(/[|`]/);
  const places = command
    .split(/\s+/)
    .map((word) => word.replace(/^\.\/|\/$/g, ''))
    .filter((place) => place && (tree.hasFolder(place) || tree.hasFile(place)));
  return (file) => !places.length || places.some((place) => file === place || isUnder(file, place));
}

/** Whether a clause names whose users it means, and that is not the type that holds the change. */
function hasObject(clause: string, owner: string | undefined): boolean {
  if (owner && clause.includes(owner)) return false;
  return (clause.match(OBJECT)?.join(' ').match(/\w+/g) ?? []).some(isDistinctive);
}

/** An entry under "In `cart.ts`, remove:" keeps to that file. */
function reachOfList({ plan }: Context, { parent }: Item): Reach | undefined {
  const path = /^In `([\w./-]+)`, [^`]*:$/.exec(plan.items[parent ?? -1]?.text ?? '')?.[1];
  return path && languageOf(path) ? (file) => endsWithPath(file, path) : undefined;
}

function reachOf({ tree }: Context, clause: string): Reach {
  if (TESTS_ONLY.test(clause)) return isTestCode;
  const written = PLACE.exec(clause)?.[1] ?? '';
  const place = written.replace(/^\.\/|[./]+$/g, '');
  if (written.includes('/') && tree.hasFolder(place)) return (file) => isUnder(file, place);
  if (languageOf(place)) return (file) => `/${file}`.endsWith(`/${place}`);
  // A function is in a file that the task edits, and those are asked about one by one.
  if (isDistinctive(place) && /^\w+$/.test(place)) return () => false;
  return () => true;
}
