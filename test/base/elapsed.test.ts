import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { tickElapsed } from '../../src/base/elapsed';

describe('the time that a step has taken', () => {
  it('is shown each second after the first moment, until the step ends', () => {
    const shown: string[] = [];
    mock.timers.enable({ apis: ['setInterval', 'Date'] });
    try {
      const stop = tickElapsed((time) => shown.push(time));
      for (let second = 0; second < 65; second++) mock.timers.tick(1000);
      stop();
      mock.timers.tick(5000);
    } finally {
      mock.timers.reset();
    }
    assert.deepEqual([...shown.slice(0, 3), shown.at(-1)], ['', '', ' (2 s)', ' (1 min 5 s)']);
  });
});
