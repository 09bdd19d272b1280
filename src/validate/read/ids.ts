import { unique } from '../../base/collections';

const TRAILER_LEAD =
  /(?:(?<![a-z])(?:requirements?|reqs?|requisit(?:os?|[io])|requerimientos?|exigences?|anforderung(?:en)?)|требования|要件|需求)[*_ ]{0,3}[:：#]?[*_ ]{0,4}(?=\d)/;
const TRAILER_PIECE = /\d{1,3}(?:\.\d{1,3}){0,2}|\([^()\n]{0,80}\)|（[^（）\n]{0,80}）|[ ,、，&~〜～–—-]|and |to /;
const TRAILER = new RegExp(`${TRAILER_LEAD.source}((?:${TRAILER_PIECE.source}){1,800})`, 'gi');
const DOTTED = /(\d+(?:\.\d+)?)(?:\.\d+)?(?: ?(?:[~〜～–—-]|to) ?(\d+(?:\.\d+)?))?/g;
const PREFIXED =
  /(?<![A-Za-z\d-])([A-Z]{1,5})(-?)(\d{1,4}(?:\.\d{1,3})?[a-z]?)(?![A-Za-z\d])((?: ?(?:[/~〜～–—-]|\.\.) ?(?:\1-?)?\d{1,4}(?![\dA-Za-z])){0,40})/g;
const STORY = /(?:\buser story|用户故事|ユーザーストーリー) ?(\d{1,3})/gi;
const LONGEST_RANGE = 100;

/** One spelling for `FR-003`, `FR-3` and `FR3`. */
export function idKey(id: string): string {
  return id.replace(/-|(?<![\d.])0+(?=\d)/g, '');
}

/** `FR` for `FR-003`; empty for Kiro's `1.2`. */
export function familyOf(id: string): string {
  return /^[A-Z]*/.exec(id)?.[0] ?? '';
}

/** `[US1]`: a label that assigns a task to a story, where a bare `US1` may only talk about it. */
export function labelsIn(text: string): string[] {
  return Array.from(text.matchAll(/\[(US-?\d[^[\]]{0,40})\]/g), (match) => idsIn(match[1] ?? '')).flat();
}

export function storiesIn(text: string): string[] {
  return Array.from(text.matchAll(STORY), (match) => `US${Number(match[1])}`);
}

/** Everything that may be a requirement's id, with lists and ranges spelled out. */
export function idsIn(text: string): string[] {
  const dotted = Array.from(text.matchAll(TRAILER), (match) =>
    (match[1] ?? '').replace(/[(（][^()（）]*[)）]/g, ''),
  ).flatMap((list) =>
    Array.from(list.matchAll(DOTTED), ([, from = '', to]) => (to ? dottedRange(from, to) : [from])).flat(),
  );
  const prefixed = Array.from(text.matchAll(PREFIXED), ([, family = '', dash = '', first = '', rest = '']) => {
    const numbers = [first];
    for (const [, mark, next = ''] of rest.matchAll(/(\/)?[^\d/]{0,12}(\d+)/g))
      numbers.push(...(mark ? [next] : range(Number(numbers.at(-1)), Number(next))));
    return numbers.map(
      (number) => `${family}${dash}${/^\d+$/.test(first) ? number.padStart(first.length, '0') : number}`,
    );
  });
  return unique([...dotted, ...prefixed.flat(), ...storiesIn(text)]);
}

function range(from: number, to: number): string[] {
  return to >= from && to - from <= LONGEST_RANGE
    ? Array.from({ length: to - from + 1 }, (_, step) => String(from + step))
    : [];
}

function dottedRange(from: string, to: string): string[] {
  const [[group = 0, first], [lastGroup = 0, last]] = [from.split('.').map(Number), to.split('.').map(Number)];
  if (first === undefined) return [from, ...range(group, lastGroup)];
  if (last === undefined || group === lastGroup)
    return [from, ...range(first, last ?? lastGroup).map((number) => `${group}.${number}`)];
  // `1.3-3.2` ends inside two groups; only the request knows where the first of them stops.
  return [
    `${group}.${first}+`,
    ...range(group + 1, lastGroup - 1),
    ...range(1, last).map((number) => `${lastGroup}.${number}`),
  ];
}

/** Whether a cited id takes in a requirement's: the same id, its whole group (`2` for `2.1`), one of its parts, or `2.1+`. */
export function takesIn(cited: string, id: string): boolean {
  const [from, to] = [idKey(cited), idKey(id)];
  if (!from.endsWith('+')) return from === to || to.startsWith(`${from}.`) || from.startsWith(`${to}.`);
  const [[group, first = 0], [ownGroup, own = 0]] = [
    from.slice(0, -1).split('.').map(Number),
    to.split('.').map(Number),
  ];
  return group === ownGroup && own >= first;
}
