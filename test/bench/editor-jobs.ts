// The first use of each job in a new window, from the command to its result: npm run test:browser -- test/bench/editor-jobs.ts
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { contributes } from '../../package.json';
import { openWorkbench } from '../editor/support/workbench';
import { ENDEAVOR } from '../review/support';
import { scratchFolder } from '../support/scratch';
import type { Size } from './inputs/plan';
import { fillRepository, PLAN, REQUEST } from './inputs/repository';
import { smallAndLarge, timed } from './measure';

async function timeJobs(size: Size) {
  const folder = scratchFolder({ 'plans.md': ENDEAVOR });
  fillRepository(folder.root, size);
  folder.write({ 'docs/plans/requirements.md': folder.read(REQUEST) });
  const bench = await openWorkbench(folder.root, {
    settings: { 'planproof.spar.planPath': PLAN, 'planproof.review.mode': 'self' },
  });
  const button = (name: string) => bench.panel.getByRole('button', { name, exact: true });
  const heading = (name: string | RegExp) => bench.panel.getByRole('heading', { name, exact: true });
  const unit = bench.quickInput.locator('.label-name', { hasText: '12-cart-tax' });
  const dismiss = () => button('Dismiss the question').click();
  const times = new Map<string, number>();

  /** The clock starts at the last answer that the job needs. */
  async function time(command: string, result: Locator, answers: Locator[] = []) {
    await bench.palette(
      `Planproof: ${contributes.commands.find((entry) => entry.command === `planproof.${command}`)!.title}`,
    );
    for (const answer of answers) await answer.click();
    // `waitFor` looks too rarely to time anything.
    times.set(
      command,
      await timed(async () => {
        for (let tries = 0; !(await result.count()); await delay(10))
          assert.ok(++tries < 2000, `${command} showed no result.`);
      }),
    );
  }

  await bench.openFile(PLAN);
  await time('audit', heading('Reject'));
  await time('validate', heading(/^(?:Fail|Blocked)$/), [button('requirements.md')]);
  await time('review', heading(/^Apply th|^How do you want to go on/));
  await dismiss();
  await time('spar', heading(/^Do you approve the plan/), ['Discounts', 'Reuse the plan', 'Lock it'].map(button));
  await dismiss();
  await time('route', button('Replan findings'), [unit]);
  await time('replan', button('Append and commit'), [unit]);
  await dismiss();
  await time('tune', bench.panel.getByRole('checkbox', { name: 'Enable tuning' }));
  await bench.close();
  return times;
}

it('times each job in the installed extension', async () =>
  console.log(await smallAndLarge('First use, one run', timeJobs))).timeout(900_000);
