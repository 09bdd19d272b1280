import { cached } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { type Declared, declaredIn, marksOf } from '../../codebase/declared';
import type { Code } from '../../codebase/lexical';
import { likenessOf, shareIn, stemsOf } from '../likeness';
import { bodyOf, type Built, type Located, textOf } from '../located';

interface Stems {
  readonly name: ReadonlySet<string>;
  readonly code: ReadonlySet<string>;
}

/** A declaration under another name shares most of the plan's code, or less of it and much of the name. */
const SAME_CODE = 0.7;
const SAME_WITH_NAME = { name: 0.5, code: 0.3 };
const FEWEST_STEMS = 4;
/**
 * A test stands for a planned one where it reaches one of these rows: in how alike their names are, and in how much
 * it holds of the planned name and code. The last row counts only where the tests beside it were reworded too.
 */
const SAME_TEST = [
  { alike: 0.45, name: 0.3, code: 0.7 },
  { alike: 0.4, name: 0.65, code: 0.45 },
  { alike: 0.6, name: 0.95, code: 0.1 },
  { alike: 0, name: 0.7, code: 0.75 },
  { alike: 0, name: 0.35, code: 0.4, isReworded: true },
];
const TABLE_DRIVEN = /parametrize|Parameterized|[dD]ataProvider|\.each\b|\bt\.Run\(|\[Theory|#\[(?:rstest|test_case)/;

const stems = new WeakMap<Declared, Stems>();
/** The text of each test that is driven by a table, and an empty one for the others. */
const tables = new WeakMap<Declared, string>();
const spreads = new WeakMap<Code, (stem: string) => number>();

function stemsIn(one: Located): Stems {
  return cached(stems, one.declared, () => ({
    name: stemsOf(one.declared.name.replace(/^test/i, '')),
    code: stemsOf(textOf(one)),
  }));
}

/** Of new declarations that the plan does not know, the one that does what the planned one would. */
export function counterpartOf(
  planned: Located,
  unknown: readonly Built[],
  isAmongVerbatim: boolean,
): Built | undefined {
  const sortOf = ({ declared: { kind } }: Located): string => (kind === 'value' ? 'function' : kind);
  const own = stemsIn(planned);
  const isSame = (one: Built): boolean => {
    const other = stemsIn(one);
    if (planned.declared.kind === 'test') return isSameTest(own, one, isAmongVerbatim) || isRowOf(planned, one);
    const code = shareIn(own.code, other.code);
    if (code >= SAME_CODE && own.code.size >= FEWEST_STEMS) return true;
    return code >= SAME_WITH_NAME.code && likenessOf(own.name, other.name) >= SAME_WITH_NAME.name;
  };
  return unknown
    .filter((one) => one.code.language === planned.code.language && sortOf(one) === sortOf(planned) && isSame(one))
    .map((one) => ({ one, worth: likenessOf(own.name, stemsIn(one).name) + likenessOf(own.code, stemsIn(one).code) }))
    .sort((a, b) => b.worth - a.worth)[0]?.one;
}

/**
 * The tests of one file share their set-up, so a word counts by how few of them have it. The answer lives as long as
 * the file's text, so nothing of one plan's work may be in its scope.
 */
function rarityIn(code: Code): (stem: string) => number {
  return cached(spreads, code, () => {
    const tests = declaredIn(code)
      .filter(({ kind }) => kind === 'test')
      .map((declared) => stemsIn({ code, declared }).code);
    const known = new Map<string, number>();
    return (stem: string) =>
      cached(known, stem, () => 1 / Math.sqrt(Math.max(1, tests.filter((one) => one.has(stem)).length)));
  });
}

function isSameTest(wanted: Stems, test: Built, isAmongVerbatim: boolean): boolean {
  const rarity = rarityIn(test.code);
  const found = stemsIn(test).code;
  const name = weightedShare(wanted.name, found, rarity);
  if (!SAME_TEST.some((row) => name >= row.name)) return false;
  const code = weightedShare(wanted.code, found, rarity);
  const alike = likenessOf(wanted.name, stemsIn(test).name);
  return SAME_TEST.some(
    (row) => alike >= row.alike && name >= row.name && code >= row.code && !(row.isReworded && isAmongVerbatim),
  );
}

function weightedShare(
  wanted: ReadonlySet<string>,
  found: ReadonlySet<string>,
  weightOf: (stem: string) => number,
): number {
  let [shared, all] = [0, 0];
  for (const stem of wanted) {
    const weight = weightOf(stem);
    all += weight;
    if (found.has(stem)) shared += weight;
  }
  return all && shared / all;
}

/** Several planned tests may become the rows of one that makes the same calls. */
function isRowOf(planned: Located, test: Built): boolean {
  const table = cached(tables, test.declared, () => {
    const text = marksOf(test.code, test.declared) + textOf(test);
    return TABLE_DRIVEN.test(text) ? text : '';
  });
  if (!table) return false;
  const calls =
    bodyOf(planned)
      .match(/\w+(?=\()/g)
      ?.filter(isDistinctive) ?? [];
  return calls.length > 0 && calls.every((name) => table.includes(`${name}(`));
}
