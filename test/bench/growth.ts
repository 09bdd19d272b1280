import fc from 'fast-check';
import { PlanproofError } from '../../src/base/errors';
import { readPlan } from '../../src/plan/read-plan';
import { readLedger } from '../../src/replan/ledger';
import { HEADER } from '../replan/fixtures';
import { against, medians, ms, tableOf, timed } from './measure';

const PIECES = [
  '`',
  '``',
  '```',
  '*',
  '_',
  '[',
  ']',
  '(',
  ')',
  '![',
  '<',
  '>',
  '<a>',
  '<!--',
  '|',
  '\\',
  '#',
  '-',
  '1.',
  ':',
  '.',
  '/',
  '"',
  '{',
  ' ',
  '\t',
  '\n',
  '\n\n',
  'a',
  'A',
  '1',
  'src/a.ts',
  '`a()`',
  'Modify ',
  ' and ',
  '- [ ] ',
  '| F1 ',
  '修正',
];
const [SHORT, FACTOR, RANDOM_UNITS, SHOWN] = [4000, 8, 150, 4];
/** Below this, a ratio is noise. */
const NOTABLE_MS = 50;

let readings = 0;
/** Each text starts with a new number, since what was read before comes from a cache. */
const READERS = {
  plan: (text: string) => readPlan(`- Modify ${++readings} ${text}`),
  ledger: (text: string) => readLedger(`${HEADER}| F${++readings} ${text}`),
};

/** Fuzzes the readers with a short unit that is repeated, which is what makes a parser or a pattern go back over its input. */
export async function growth() {
  const random = fc.sample(fc.array(fc.constantFrom(...PIECES), { minLength: 2, maxLength: 4 }), {
    numRuns: RANDOM_UNITS,
    seed: 1,
  });
  const units = [...PIECES, ...PIECES.map((piece) => `${piece} `), ...random.map((pieces) => pieces.join(''))];
  const rows: string[][] = [];
  for (const [name, reader] of Object.entries(READERS)) {
    const reading = (unit: string, length: number) => () => {
      try {
        reader(unit.repeat(length / unit.length));
      } catch (error) {
        if (!(error instanceof PlanproofError))
          throw new Error(`The ${name} reader crashed on ${JSON.stringify(unit)} repeated: ${error}`, { cause: error });
      }
    };
    const firstTimes = new Map<string, number>();
    for (const unit of units) firstTimes.set(unit, await timed(reading(unit, SHORT)));
    for (const [unit] of [...firstTimes].sort((a, b) => b[1] - a[1]).slice(0, SHOWN)) {
      const [short, long] = (await medians([reading(unit, SHORT), reading(unit, FACTOR * SHORT)])) as [number, number];
      const verdict = against(`${2 * FACTOR}`, long < NOTABLE_MS || long / short <= 2 * FACTOR);
      rows.push([
        `${name}, ${JSON.stringify(unit)} repeated`,
        ms(short),
        ms(long),
        `${(long / short).toFixed(1)}, ${verdict}`,
      ]);
    }
  }
  return tableOf([
    [`The slowest of ${units.length} units`, `${SHORT} characters`, `${FACTOR} times as many`, 'ratio'],
    ...rows,
  ]);
}
