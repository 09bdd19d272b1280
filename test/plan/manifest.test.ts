import assert from 'node:assert/strict';
import { readPlan } from '../../src/plan/read-plan';
import { requirePlan } from '../../src/plan/require-plan';

const check = (json: object) => () => requirePlan(readPlan(JSON.stringify(json, undefined, 2), 'file.json'));

describe("a project's manifest", () => {
  it('is no plan', () => {
    for (const json of [
      { name: 'shop', version: '1.0.0', description: 'Add coupons', files: ['dist'], scripts: { test: 'mocha' } },
      { name: 'shop', version: '1.0.0' },
      { private: true, devDependencies: { mocha: '^11' } },
      { compilerOptions: { strict: true }, include: ['src'] },
    ])
      assert.throws(check(json), { code: 'plan-not-a-plan' }, JSON.stringify(json));
  });

  it('is told from a plan that has the same keys', () => {
    for (const json of [
      { name: 'Coupons', version: '1', dependencies: { zod: '^4' }, steps: ['Tell the team'] },
      { name: 'Coupons', version: '1', work: ['Create `src/coupon.ts`'] },
      { dependencies: { zod: '^4' }, work: ['Create `src/coupon.ts`'] },
    ])
      assert.doesNotThrow(check(json), JSON.stringify(json));
  });
});
