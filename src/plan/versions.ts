import type { Span } from '../base/text-edit';
import type { Item } from './item';
import { STACK, UPGRADES } from './lexicon/project';
import type { Plan } from './plan';

/** A library that the plan says the project is built on, as in "Tech stack: React 19". */
export interface StatedVersion extends Span {
  readonly item: Item;
  readonly text: string;
  readonly name: string;
  readonly major: number;
}

/** A whole entry of the list. "React 17+" and "React 18-19" give a range, and "React 19 (new)" what is to come. */
const ENTRY =
  /(?<=[:：,，;；、+][*\s]*)([A-Za-z][\w.-]{1,30}(?: [A-Za-z]\w{1,20}){0,2}?) v?(\d{1,3})(?:\.[\dx]+){0,2}(?=\s*$|[,，;；、。]|\.(?:\s|$)| \+ | \((?!new|to )| (?:for|with) )/g;

/** Not those that the plan itself upgrades. */
export function statedVersions({ items }: Plan): StatedVersion[] {
  const stated = items
    .filter(({ shape, text, done }) => shape !== 'code' && !done && STACK.test(text))
    .flatMap((item) =>
      [...item.text.matchAll(ENTRY)].map(({ 0: text, 1: name = '', 2: major, index }) => {
        const start = item.start + index;
        return { item, text, name, major: Number(major), start, end: start + text.length };
      }),
    );
  const upgrades = stated.length ? items.filter(({ text }) => UPGRADES.test(text)) : [];
  return stated.filter(({ name }) => !upgrades.some(({ text }) => text.toLowerCase().includes(name.toLowerCase())));
}
