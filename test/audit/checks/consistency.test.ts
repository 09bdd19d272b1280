import assert from 'node:assert/strict';
import { check } from '../../support/check';

describe('items against each other', () => {
  it('finds two that contradict', () =>
    check(`
    //- plan.md
    ## Decisions
    - Cache prices in memory.
    - Use Redis for sessions.
    - Retry 3 times.
    - Do not retry 5 times.
    - Do not cache prices in memory.
    > risky contradiction: line 2
    - Use Postgres for sessions.
    > risky contradiction: line 3
    //- src/a.ts
  `));

  it('lets separate options differ', () =>
    check(`
    //- plan.md
    ## Option A
    - Use Redis for sessions.
    ## Option B
    - Use Postgres for sessions.
    //- src/a.ts
  `));

  it('finds one that a later one supersedes', async () => {
    const report = await check(`
      //- plan.md
      1. Use Redis for sessions.
      > stale superseded: Line 3
      2. Poll for prices.
      > stale superseded: Line 4
      3. Use Postgres for sessions instead.
      4. Push prices over a socket. This supersedes step 2.
      //- src/a.ts
    `);
    assert.equal(report.decision, 'revise');
  });

  it('finds steps that wait on each other', () =>
    check(`
    //- plan.md
    ### Task 1: Schema
    Depends on: Task 3
    ### Task 2: API
    Depends on Task 1.
    > risky step-cycle: 1 → 3 → 2 → 1
    ### Task 3: UI
    Blocked by task 2.
    ### Task 4: Docs
    Depends on tasks 1 and 2.
    //- src/a.ts
  `));

  it("holds steps to the plan's constraints", () =>
    check(`
    //- plan.md
    ## Constraints
    - Do not touch ´src/auth/´.
    - ´src/db.ts´ must not be changed.
    - Do not reorder the exports in ´src/cart.ts´.
    - No new dependencies.
    ## Out of scope
    - ´src/billing.ts´
    ## Steps
    1. Modify ´src/auth/login.ts´.
    > risky breaks-constraint: line 2
    2. Modify ´src/db.ts´.
    > risky breaks-constraint: line 3
    3. Modify ´src/cart.ts´.
    4. Run ´npm install zod left-pad´.
                            ^^^^^^^^ risky breaks-constraint: line 5
    5. Modify ´src/billing.ts´.
    > risky breaks-constraint: line 7
    //- src/auth/login.ts
    //- src/db.ts
    //- src/cart.ts
    //- src/billing.ts
    //- package.json
    { "dependencies": { "zod": "4" } }
  `));

  it('checks an assumption that something is not there', () =>
    check(`
    //- plan.md
    - There is no ´RateLimiter´ yet.
                   ^^^^^^^^^^^ stale assumption-disproved: src/limit.ts:1
    - ´src/limit.ts´ does not exist.
       ^^^^^^^^^^^^ stale assumption-disproved
    - There is no ´TokenBucket´ yet.
    - ´Cart´ has no ´RateLimiter´.
    //- src/limit.ts
    export class RateLimiter {}
  `));

  it('finds a symbol used before it is created or after it is deleted', () =>
    check(`
    //- plan.md
    1. Update ´computeVat()´ to round.
               ^^^^^^^^^^ risky used-before-created
    2. Add ´computeVat()´ to ´src/tax.ts´.
    3. Delete ´oldRate()´.
    4. Update ´oldRate()´.
               ^^^^^^^ risky used-after-removed
    //- src/tax.ts
    function oldRate() {}
  `));
});
