import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { alarmsIn, text } from './check';
import { memoryCodebase } from './memory';

/** A test for each plan, listed by the alarm that its faulty twin raises. `«sound¦faulty»` marks the difference. */
export function testTwins(files: Record<string, string>, twinsByAlarm: Record<string, string[]>) {
  async function alarmsFor(twin: string, side: '$1' | '$2') {
    const plan = text(twin.replace(/«([^¦]*)¦([^»]*)»/g, side));
    return alarmsIn(await auditPlan({ text: plan, origin: 'inline' }, memoryCodebase(files)));
  }

  for (const [alarm, twins] of Object.entries(twinsByAlarm))
    for (const twin of twins)
      it(`${alarm}: ${twin.replaceAll('\n', ' ')}`, async () => {
        assert.deepEqual(await alarmsFor(twin, '$1'), []);
        const alarms = await alarmsFor(twin, '$2');
        assert.ok(
          alarms.some((one) => one.startsWith(alarm)),
          alarms.join('\n'),
        );
      });
}
