import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Handlers,
  Obstacle,
  Refusal,
  runMachine,
  type Stage,
  STAGES,
  type Transition,
  TRANSITIONS,
} from '../../src/validate/machine';

/** The longest way through, which visits every stage. */
const ONWARD: Record<Stage, string> = {
  gate: 'clear',
  request: 'deferred',
  context: 'classified',
  snapshot: 'no-request',
  'ask-request': 'given',
  requirements: 'extracted',
  evidence: 'reviewed',
  audit: 'unsettled',
  resolve: 'answered',
  report: 'clean',
};
const THROWN: Record<string, () => Error> = {
  refused: () => new Refusal('no'),
  obstacle: () => new Obstacle('stuck'),
  broken: () => new Error('bug'),
};

async function run(stage: Stage, behave: (attempt: number) => string, signal?: AbortSignal) {
  const calls = Object.fromEntries(STAGES.map((name) => [name, 0]));
  const handlers = Object.fromEntries(
    STAGES.map((name) => [name, async () => (name === stage ? behave(++calls[name]) : (calls[name]++, ONWARD[name]))]),
  );
  const taken: Transition[] = [];
  const status = await runMachine(handlers as Handlers, (transition) => taken.push(transition), signal);
  return {
    status,
    calls,
    taken: taken.filter(({ from }) => from === stage).map(({ outcome, to }) => `${outcome} ${to}`),
  };
}

const fail = (error: Error): never => {
  throw error;
};

describe("the validation's state machine", () => {
  const rows = STAGES.flatMap((stage) =>
    Object.entries(TRANSITIONS[stage]).map(([outcome, to]) => ({ stage, outcome, to })),
  );

  for (const { stage, outcome, to } of rows) {
    it(`goes from ${stage} to ${to} on ${outcome}`, async () => {
      const { taken, calls, status } = await run(stage, (attempt) => {
        if (outcome === 'failed') return attempt === 1 ? fail(new Error('once')) : ONWARD[stage];
        return THROWN[outcome] ? fail(THROWN[outcome]()) : outcome;
      });
      const isExhausted = outcome === 'broken' || outcome === 'obstacle';
      assert.equal(taken[isExhausted ? 3 : 0], `${outcome} ${to}`);
      assert.equal(calls[stage], isExhausted ? 4 : outcome === 'failed' ? 2 : 1);
      assert.ok(
        STAGES.every((other) => other === stage || calls[other] <= 1),
        'only the failed stage runs again',
      );
      assert.equal(status, to === to.toUpperCase() ? to : 'PASS');
    });
  }

  it('neither retries nor concludes once it is cancelled', async () => {
    const controller = new AbortController();
    await assert.rejects(
      run('audit', () => (controller.abort(new Error('stop')), fail(new Error('cut'))), controller.signal),
      /stop/,
    );
  });

  it('is the table that the manual draws', () => {
    const manual = readFileSync(join(__dirname, '../../docs/validate.md'), 'utf8');
    const drawn = Array.from(manual.matchAll(/^ {2}(\S+) -- (\S+) --> (\S+)$/gm), ([, stage, outcome, to]) => ({
      stage,
      outcome,
      to,
    }));
    const tabled = Array.from(manual.matchAll(/^\| `([a-z-]+)` \|[^|]*\|(.*→.*)\|$/gm)).flatMap(([, stage, cells]) =>
      Array.from(cells.matchAll(/([a-z-]+) → `?([\w-]+)/g), ([, outcome, to]) => ({ stage, outcome, to })),
    );
    assert.deepEqual(
      tabled,
      rows.filter(({ outcome }) => outcome !== 'failed'),
    );
    assert.deepEqual(
      drawn,
      rows.filter(({ outcome }) => outcome !== 'failed' && !THROWN[outcome]),
    );
    assert.ok(STAGES.every((stage) => TRANSITIONS[stage].failed === stage));
  });
});
