import { blank } from '../base/words';
import { fenceLanguage } from './block-references';
import type { Fragment } from './edit';
import type { Item } from './item';
import type { Plan } from './plan';

/** An SQL statement that reads or writes rows. */
export interface Query extends Fragment {
  readonly item: Item;
}

const SQL_FENCE = /^(?:sql|sqlite|psql|pgsql|postgres|postgresql|mysql)$/i;
const STATEMENT = /(?<=^|;)\s*((?:select|insert|update|delete|with)\s[^;]{1,6000})(?=;|$)/dgi;
/** A string that holds a whole statement: one that another string continues may name more tables. */
const IN_STRING =
  /("""|'''|["'`])\s*((?:SELECT|INSERT|UPDATE|DELETE|WITH)\s(?:(?!\1)[^]){1,6000})\1(?!\s*(?:[+"'`]|\. ?["'$]|f["']))/dg;

/** A test of errors asks for what is not there on purpose. */
const MEANT_TO_FAIL =
  /\b(?:non_?exist|no_such|does_?not_?exist|not_a_|bogus|(?:missing|unknown|invalid)_(?:table|col))/i;

/** The queries of a plan: in SQL blocks, in the strings of its code, and between backticks. */
export function queriesOf({ items }: Plan): Query[] {
  return items.flatMap((item) => {
    const isSql = item.shape === 'code' && SQL_FENCE.test(fenceLanguage(item.label));
    const matches = isSql ? item.text.replace(/--.*/g, blank).matchAll(STATEMENT) : item.text.matchAll(IN_STRING);
    const meant = [...matches].filter(({ 0: query }) => !MEANT_TO_FAIL.test(query));
    return meant.map((match) => ({
      item,
      start: item.start + (match.indices?.at(-1)?.[0] ?? 0),
      text: match.at(-1) ?? '',
    }));
  });
}
