// The first use of each job in a new window, beside the CLI: npm run test:browser -- test/bench/editor-jobs.ts
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { contributes } from '../../package.json';
import { openWorkbench } from '../editor/support/workbench';
import { ENDEAVOR } from '../review/support';
import { CLI, scratchFolder } from '../support/scratch';
import type { Size } from './inputs/plan';
import { fillRepository, labelOf, LARGE, PLAN, REQUEST, SMALL } from './inputs/repository';
import { doWork } from './inputs/work';
import { against, ms, node, tableOf, timed } from './measure';

/** A job may take this many times as long as in the CLI, or this much longer. */
const MOST_RATIO = 1.5;
const MOST_EXTRA_MS = 500;
const LOOK_EVERY_MS = 20;
const PATIENCE_MS = 60_000;
const SOME_BUILT = /[1-9]\d* of \d+ steps built/;

/** For each command of the editor, the same work in the CLI, and what that must print. */
const IN_CLI = {
  audit: [`audit ${PLAN} --no-page`, /: reject: /],
  showMap: [`audit ${PLAN}`, /: reject: /],
  validate: [`validate ${PLAN} --request-file ${REQUEST}`, /critical=[1-9]/],
  review: [`review ${PLAN} --restart --revisions decline --then proceed`, /One pass of the built-in checks/],
  spar: [
    `spar Discounts --plan ${PLAN} --start reuse --lock --restart --revisions decline --gate stop`,
    /built-in checks/i,
  ],
  route: ['route 12', /route: replan/],
  replan: ['replan 12 --dry-run', /^\+### P/m],
  tune: ['tune inspect', /Tuning is/],
  verify: [`verify ${PLAN}`, SOME_BUILT],
} as const;

type Command = keyof typeof IN_CLI;

async function timesInCli({ root, git }: ReturnType<typeof scratchFolder>, size: Size) {
  const times = new Map<string, number>();
  for (const [command, [args, expected]] of Object.entries(IN_CLI)) {
    if (command === 'verify') doWork(root, size);
    times.set(command, await timed(() => node([CLI, ...args.split(' ')], expected, { cwd: root })));
    git('reset', '-q', '--hard');
    git('clean', '-qfdx');
  }
  return times;
}

async function timesInEditor(root: string, size: Size) {
  const bench = await openWorkbench(root, {
    settings: { 'planproof.spar.planPath': PLAN, 'planproof.review.mode': 'self' },
  });
  // Looking by role would work out the name of each element, and slow the panel that is being timed.
  const button = (name: string) => bench.panel.locator('vscode-button', { hasText: name }).first();
  const heading = (name: RegExp) => bench.panel.locator('h1, h2', { hasText: name });
  const unit = bench.quickInput.locator('.label-name', { hasText: '12-cart-tax' });
  const dismiss = () => bench.panel.getByRole('button', { name: 'Dismiss the question' }).click();
  const times = new Map<string, number>();

  /** The clock starts at the last answer that the job needs. */
  async function time(command: Command, result: Locator, answers: Locator[] = []) {
    const { title } = contributes.commands.find((entry) => entry.command === `planproof.${command}`)!;
    await bench.palette(`Planproof: ${title}`);
    for (const answer of answers) await answer.click();
    // `waitFor` looks too rarely to time anything.
    const wait = async () => {
      for (const end = Date.now() + PATIENCE_MS; !(await result.count()); await delay(LOOK_EVERY_MS))
        assert.ok(Date.now() < end, `${command} showed no result.`);
    };
    times.set(command, await timed(wait));
  }

  await bench.openFile(PLAN);
  await time('audit', heading(/^\s*Reject\s*$/));
  await time('showMap', bench.panel.locator('.map svg'));
  await time('validate', heading(/^\s*(?:Fail|Blocked)\s*$/), [button('requirements.md')]);
  /** A review is timed up to its first question. Only the larger plan has fixes to offer. */
  async function timeReview(command: Command, lastQuestion: string, answers: Locator[] = []) {
    await time(command, heading(new RegExp(`^Apply th|^${lastQuestion}`)), answers);
    if (await button('Keep my plan').count()) await button('Keep my plan').click();
    await heading(new RegExp(`^${lastQuestion}`)).waitFor();
    await dismiss();
  }
  await timeReview('review', 'How do you want to go on');
  await timeReview('spar', 'Do you approve the plan', ['Discounts', 'Reuse the plan', 'Lock it'].map(button));
  await time('route', button('Replan findings'), [unit]);
  await time('replan', button('Append and commit'), [unit]);
  await dismiss();
  await time('tune', bench.panel.getByText('Enable tuning'));
  doWork(root, size);
  await time('verify', bench.panel.locator('.view-verify .banner', { hasText: SOME_BUILT }));
  await bench.lens(/^\s*Reject:/).waitFor();
  await bench.close();
  return times;
}

async function tableFor(size: Size) {
  const folder = scratchFolder();
  fillRepository(folder.root, size);
  folder.write({ 'plans.md': ENDEAVOR, 'docs/plans/requirements.md': folder.read(REQUEST) });
  folder.git('add', 'plans.md', 'docs/plans');
  folder.git('commit', '-qm', 'Plan the work');
  const inCli = await timesInCli(folder, size);
  const rows = [...(await timesInEditor(folder.root, size))].map(([command, time]) => {
    const cli = inCli.get(command)!;
    const most = Math.max(cli * MOST_RATIO, cli + MOST_EXTRA_MS);
    return [command, ms(cli), ms(time), (time / cli).toFixed(1), against(ms(most), time <= most)];
  });
  return tableOf([[labelOf(size), 'CLI', 'editor', 'ratio'], ...rows]);
}

for (const size of [SMALL, LARGE])
  it(`times each job once on ${labelOf(size)}`, async () => console.log(await tableFor(size))).timeout(600_000);
