import type { Span } from '../base/text-edit';
import type { Item } from './item';
import { AS_ELSEWHERE, EXISTING, IS_THERE, NOT_SURELY, THING_NOUNS } from './lexicon/project';
import type { Plan } from './plan';

export type ThingKind = keyof typeof THING_NOUNS;

/** Something other than a file or a symbol that a plan takes to be there. */
export interface Thing extends Span {
  readonly item: Item;
  readonly kind: ThingKind;
  readonly text: string;
  /** The table of a column. */
  readonly owner?: string;
  /** Code counts on it. Otherwise the plan's words call it existing. */
  readonly isInCode?: boolean;
}

const SHAPES: Readonly<Record<ThingKind, RegExp>> = {
  variable: /^\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  setting: /^[A-Za-z][\w.-]*[_.A-Z][\w.-]*\w$/,
  flag: /^--[a-z][a-z\d-]+$/,
  route: /^(?:(?:GET|POST|PUT|PATCH|DELETE) )?\/[\w/{}<>:[\]-]+$/,
  column: /^(?:\w+\.)?[a-z]\w+$/,
  table: /^[a-z][a-z\d_]+$/,
  package: /^(?:@[\w-]+\/)?[a-z][a-z\d_-]+$/,
};
const NAMES = /`[^`\n]{1,120}`(?:(?:,? and |, |、| ?\/ ?)`[^`\n]{1,120}`){0,12}/g;
const NEARBY = 60;
/** Up to three words that only describe, as in "the existing optional CLI flag". */
const DESCRIBING = String.raw`(?:[ *]*(?!(?:to|in|on|of|for|with|from|and|or|by|as|new|add|via|at|into|the|an?|is|has)\b)[\w-]+\b){0,3}?[ *]*`;
const SAID_BEFORE = new RegExp(`(?:${EXISTING.source})(${DESCRIBING}|[\\u3040-\\u9fff ]{0,6})$`, 'i');
const NOUN_AFTER = new RegExp(
  `^ ?(?:(?:CLI|API|HTTP|REST|database|SQL) )?(?:[a-z]+(?: (?:var|key|option|value|flag|package)\\w*)?|[\\u3040-\\u9fff]{1,7})`,
);
const ROUTE_CALL =
  /\b(?:fetch|page\.route|request\.(?:get|post|put|patch|delete))\(\s*["'`](?:\*\*)?(\/api\/[\w/-]*\w)["'`?]/dg;
const SETTING_CALL = /\b(?:config\(\)->(?:set\(|get\((?![^()]*,))|config\((?![^()]*,))'([a-z][\w-]*(?:\.\w+)+)'/dg;

/** The variables, settings, flags, routes, columns, tables and packages that a plan counts on. */
export function thingsOf({ items }: Plan): Thing[] {
  return items.flatMap((item) => {
    if (item.done) return [];
    if (item.shape === 'code') return [...usedIn(item, 'route', ROUTE_CALL), ...usedIn(item, 'setting', SETTING_CALL)];
    const maySay = [EXISTING, IS_THERE, AS_ELSEWHERE].some((words) => words.test(item.text));
    return maySay ? [...item.text.matchAll(NAMES)].flatMap((list) => saidOf(item, list[0], list.index)) : [];
  });
}

function usedIn(item: Item, kind: ThingKind, call: RegExp): Thing[] {
  return [...item.text.matchAll(call)].map(({ 1: text = '', indices }) => {
    const start = item.start + (indices?.[1]?.[0] ?? 0);
    return { item, kind, text, start, end: start + text.length, isInCode: true };
  });
}

function saidOf(item: Item, list: string, at: number): Thing[] {
  const before = item.text.slice(Math.max(0, at - NEARBY), at).replace(/^[^]*[.;:。]\s/, '');
  const after = item.text.slice(at + list.length, at + list.length + NEARBY).replace(/[.;。](?:\s[^]*|$)/, '');
  const noun = NOUN_AFTER.exec(after)?.[0] ?? '';
  const said = SAID_BEFORE.exec(before);
  const isThere = [after, after.slice(noun.length)].some((rest) => IS_THERE.exec(rest.trimStart())?.index === 0);
  const isBorrowed =
    /\b(?:with|using|use|via) $/i.test(before) && AS_ELSEWHERE.exec(after.replace(/^[ ,(]+/, ''))?.index === 0;
  if (!(said || isThere || isBorrowed) || NOT_SURELY.test(before)) return [];
  const nouns = `${said?.[1] ?? /(?:[\w-]+ ){0,2}$/.exec(before)?.[0]} ${noun}`;
  const owner = /^ columns? (?:of|on|in) (?:the )?`(\w+)`/.exec(after)?.[1];
  return [...list.matchAll(/`([^`]+)`/g)].flatMap(({ 1: text = '', index }) => {
    const kinds = (Object.keys(SHAPES) as ThingKind[]).filter((kind) => SHAPES[kind].test(text));
    // Only a flag is written as a flag is.
    const kind = isBorrowed
      ? kinds.find((one) => one === 'package')
      : kinds.find((one) => one === 'flag' || THING_NOUNS[one].test(nouns));
    const start = item.start + at + index + 1;
    return kind ? { item, kind, text, owner, start, end: start + text.length } : [];
  });
}
