import assert from 'node:assert/strict';
import { once } from 'node:events';
import { concerns } from '../../src/extension/worker/api';
import { createPriority } from '../../src/extension/worker/priority';

describe("the editor's work in the background", () => {
  it('stops for a job that was asked for, and begins again after it, also where that fails', async () => {
    const [priority, log] = [createPriority(), [] as string[]];
    const following = priority.background(async (signal) => {
      if (log.push('begun') > 1) return 'followed';
      await once(signal!, 'abort');
      throw signal!.reason;
    });
    const asked = priority.foreground(async () => {
      await new Promise(setImmediate);
      log.push('asked');
      throw new Error('No plan');
    });
    await assert.rejects(asked, /No plan/);
    assert.deepEqual([await following, log], ['followed', ['begun', 'asked', 'begun']]);
  });

  it('hands back its own failure, and does not begin once it is cancelled', async () => {
    const priority = createPriority();
    await assert.rejects(
      priority.background(() => Promise.reject(new Error('No git'))),
      /No git/,
    );
    await assert.rejects(priority.background(assert.fail as never, AbortSignal.abort()), { name: 'AbortError' });
  });

  it("is due for a change of the code or the approvals, and for a job's record only where the plan names it", () => {
    const isDue = (paths: string[], text = '') => concerns({ kind: 'moves', paths }, { path: 'PLAN.md', text });
    assert.equal(
      isDue(['PLAN.md', 'PLAN-REVIEW-LOG.md', 'diagrams', '.bcc', '.agents', '.agents/sessions/one']),
      false,
    );
    assert.equal(isDue(['PLAN-REVIEW-LOG.md'], 'See `PLAN-REVIEW-LOG.md`.'), true);
    for (const path of ['src/cart.ts', 'src', '.bcc/session.json']) assert.equal(isDue([path]), true);
    assert.equal(
      concerns({ kind: 'moves', paths: ['till', 'till/plan.md'] }, { path: 'till/plan.md', text: '' }),
      true,
    );
  });
});
