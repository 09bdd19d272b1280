import fc from 'fast-check';
import { auditPlan } from '../../src/audit/audit';
import { PlanproofError } from '../../src/base/errors';
import { readPlan } from '../../src/plan/read-plan';
import { readLedger } from '../../src/replan/ledger';
import { verifyPlan } from '../../src/verify/verify';
import { HEADER } from '../replan/fixtures';
import { memoryCodebase } from '../support/memory';
import { CODE_PATTERNS } from './code-patterns';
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
/** Of blocks, functions or hunks. */
const FEW = 25;
/** Below this, a ratio is noise. */
const NOTABLE_MS = 50;

let readings = 0;
/** Each text starts with a new number, since what was read before comes from a cache. */
const READERS = {
  plan: (text: string) => readPlan(`- Modify ${++readings} ${text}`),
  ledger: (text: string) => readLedger(`${HEADER}| F${++readings} ${text}`),
};

function rowOf(name: string, short: number, long: number) {
  const verdict = against(`${2 * FACTOR}`, long < NOTABLE_MS || long / short <= 2 * FACTOR);
  return [name, ms(short), ms(long), `${(long / short).toFixed(1)}, ${verdict}`];
}

/** Fuzzes the readers with a short unit that is repeated, which is what makes a parser or a pattern go back over its input. */
async function readerGrowth() {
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
      rows.push(rowOf(`${name}, ${JSON.stringify(unit)} repeated`, short, long));
    }
  }
  return tableOf([
    [`The slowest of ${units.length} units`, `${SHORT} characters`, `${FACTOR} times as many`, 'ratio'],
    ...rows,
  ]);
}

/** The edit reader, the overlay, the checkers and verify, on plans with more and more of one kind of code. */
async function codeGrowth() {
  const rows: string[][] = [];
  for (const [job, run] of Object.entries({ audit: auditPlan, verify: verifyPlan })) {
    const running =
      ({ inputOf }: (typeof CODE_PATTERNS)[number], count: number) =>
      () => {
        // New names, since what was parsed before comes from a cache.
        const { plan, files } = inputOf(count);
        const [text, code] = JSON.parse(JSON.stringify([plan, files]).replaceAll('priceOf', `priceOf${++readings}`));
        return run({ text: `# Plan ${readings}\n\n${text}`, origin: 'inline' }, memoryCodebase(code));
      };
    const measured = [];
    for (const pattern of CODE_PATTERNS) {
      const [short] = await medians([running(pattern, FEW)], 3);
      measured.push({ name: pattern.name, short: short!, long: await timed(running(pattern, FACTOR * FEW)) });
    }
    for (const { name, short, long } of measured.sort((a, b) => b.long - a.long).slice(0, SHOWN))
      rows.push(rowOf(`${job}, ${name}`, short, long));
  }
  return tableOf([
    [`The slowest of ${CODE_PATTERNS.length} kinds of code`, `${FEW} of them`, `${FACTOR} times as many`, 'ratio'],
    ...rows,
  ]);
}

export const growth = async () => `${await readerGrowth()}\n\n${await codeGrowth()}`;
