import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { routeBlock, routeNotes, routeUnit } from '../../src/replan/router';
import { unitSettings } from '../../src/replan/settings';
import { type Files, scratchFolder } from '../support/scratch';
import { ledger, LEDGER_PATH, ROUNDING, row, SPEC_PATH, UNIT, unitFiles, workspaceAt } from './fixtures';

const route = (more: Files, name = '12') => routeUnit(workspaceAt(scratchFolder(unitFiles(more)).root), name);
const rows = (...list: string[]) => ({ [LEDGER_PATH]: ledger(...list) });
const roadmap = (status: string) => ({
  'docs/features/ROADMAP.md': `| NN | Slug | Status |\n|-|-|-|\n| 120 | other | done |\n| 12 | cart-tax | ${status} |\n`,
});
const FIX_INDEX = {
  'docs/fix/README.md':
    '| Issue | Topic | Status | Notes |\n|-|-|-|-|\n| [#77](x/issues/77) | crash | **pending** | see #78 |\n| x/issues/80 | leak | done | |\n',
};
const DECISION = row('F4', 'surface the decision');

describe('the router', () => {
  const cases: [route: string, next: string, takes: Files, doesNot: Files, instead: string][] = [
    [
      'replan',
      '/plan-feature 12-cart-tax',
      rows(DECISION, row('F5', 'fold'), ROUNDING),
      rows(row('F3', 'replan-in-unit', { folded: 'yes' }), DECISION),
      'decision',
    ],
    [
      'decision',
      'decision required — stop and surface to the user',
      rows(row('F5', 'fold'), DECISION),
      rows(row('F4', 'fold', { at: 'decision-required.md' })),
      'fold',
    ],
    [
      'fold',
      '/fold-findings',
      { ...rows(row('F5', 'fold')), ...roadmap('done') },
      rows(row('F5', 'fold', { folded: 'n/a' })),
      'execute',
    ],
    [
      'close-out',
      '/audit-pr',
      { ...rows(), ...roadmap('**`Done`** · [#4](x)') },
      { ...rows(), ...roadmap('not done') },
      'execute',
    ],
    [
      'execute',
      '/execute-phase 12-cart-tax',
      rows(row('VF-3', 'replan-in-unit'), row('REVIEW-RAN', 'x')),
      { ...rows(), ...roadmap('done') },
      'close-out',
    ],
  ];
  for (const [name, next, takes, doesNot, instead] of cases) {
    it(`takes the route ${name} only when it applies`, async () => {
      const routing = await route(takes);
      assert.deepEqual([routing.route, routing.next], [name, next]);
      assert.equal((await route(doesNot)).route, instead);
    });
  }

  it('takes the route plan-from-issue only for an indexed fix with no folder', async () => {
    const routing = await route(FIX_INDEX, '77');
    assert.deepEqual([routing.route, routing.next, routing.status], ['plan-from-issue', '/plan-fix 77', 'pending']);
    assert.match(routeBlock(routing), /^rows: none\nread-set \(0\):\n {2}\(none\)$/m);
    assert.equal((await route({ ...FIX_INDEX, 'docs/fix/77-crash/SPEC.md': '#' }, '77')).route, 'execute');
    assert.equal((await route({ ...FIX_INDEX, 'docs/fix/80-leak/SPEC.md': '#' }, '80')).route, 'close-out');
    for (const number of ['7', '78']) await assert.rejects(route(FIX_INDEX, number), { code: 'unit-unknown' });
  });

  it('sends a fix to /plan-fix by its number', async () => {
    const routing = await route({ 'docs/fix/9-leak/review-findings.md': ledger(ROUNDING) }, '9-leak');
    assert.deepEqual([routing.next, routing.status], ['/plan-fix 9', 'absent']);
  });

  it('prints the fixed block', async () => {
    const readSet = [`${UNIT}/ACCEPTANCE.md`, SPEC_PATH, LEDGER_PATH, 'src/domain/tax.ts'];
    const json = `{"unit":"12-cart-tax","status":"in-progress","route":"replan","rows":["F2","F3"],"readSet":${JSON.stringify(readSet)}}`;
    assert.equal(
      routeBlock(await route(rows(row('F2', 'fold', { at: 'src/api/invoice.ts:1' }), ROUNDING))),
      `UNIT ROUTE — 12-cart-tax
unit: 12-cart-tax                status: in-progress
open-rows: 2                     route: replan
next: /plan-feature 12-cart-tax
rows: F2 F3
read-set (4):
  ${readSet.join('\n  ')}
fingerprint: ${createHash('sha256').update(json).digest('hex')}`,
    );
  });

  it('reads SPEC.md and progress.md where no row is open', async () => {
    assert.deepEqual((await route(rows())).readSet, [SPEC_PATH, `${UNIT}/progress.md`]);
  });

  it('shows twelve paths and cuts a long id', async () => {
    const files = Array.from({ length: 14 }, (_, index) => `src/f${index}.ts`);
    const block = routeBlock(
      await route({
        ...Object.fromEntries(files.map((file) => [file, ''])),
        ...rows(row('F'.repeat(300), 'fold', { at: files.join(' + ') })),
      }),
    );
    assert.match(block, /^read-set \(17\):\n(?: {2}\S+\n){12} {2}… and 5 more\n/m);
    assert.match(block, /^rows: F{159}…$/m);
  });

  it('finds cited files however they are written', async () => {
    const files = { 'app/(shop)/[id]/page.tsx': '', 'my docs/tax notes.md': '', 'src/b.ts': '' };
    const at =
      '[tax](src/domain/tax.ts#L4-L9), `src\\api\\invoice.ts:1,7` + app/(shop)/[id]/page.tsx:2; `my docs/tax notes.md:3` (./src/b.ts) progress.md gone.ts:1';
    const [finding] = (await route({ ...files, ...rows(row('F3', 'plan owner', { at })) })).findings;
    assert.deepEqual(
      finding!.files.toSorted(),
      [...Object.keys(files), 'src/domain/tax.ts', 'src/api/invoice.ts', `${UNIT}/progress.md`].sort(),
    );
    assert.deepEqual(finding!.unread, ['gone.ts']);
  });

  it('keeps a path outside the workspace out of the read set, and says so', async () => {
    const outside = scratchFolder({ 'secret.ts': 'x' });
    const cited = [
      outside.path('secret.ts'),
      `../${outside.root.split(/[\\/]/).at(-1)}/secret.ts`,
      'link/secret.ts',
      'C:\\secret.ts',
    ];
    const folder = scratchFolder(unitFiles(rows(row('F3', 'plan owner', { at: cited.join(' ') }))));
    symlinkSync(outside.root, folder.path('link'));
    const routing = await routeUnit(workspaceAt(folder.root), '12');
    assert.deepEqual(routing.readSet, [`${UNIT}/ACCEPTANCE.md`, SPEC_PATH, LEDGER_PATH]);
    assert.equal(
      routeNotes(routing).filter((note) => /review-findings.md:3: .*outside the workspace/.test(note)).length,
      4,
    );
  });

  it('refuses a ledger that cites more paths than the limit', async () => {
    const at = Array.from({ length: 5001 }, (_, index) => `f${index}.ts`).join(' ');
    await assert.rejects(route(rows(row('F1', 'fold', { at }))), { code: 'ledger-too-large' });
  });

  it('refuses a ledger that is a link out of the workspace', async () => {
    const folder = scratchFolder({ [SPEC_PATH]: '#' });
    symlinkSync(scratchFolder({ 'x.md': ledger(ROUNDING) }).path('x.md'), folder.path(LEDGER_PATH));
    await assert.rejects(routeUnit(workspaceAt(folder.root), '12'), /leaves the workspace/);
  });

  it('matches a number as a string, and otherwise a name or a path', async () => {
    const more = { 'docs/features/01-login/Review-Findings.md': ledger(ROUNDING), 'docs/fix/12-crash/SPEC.md': '#' };
    assert.equal((await route(more, '01')).route, 'replan');
    await assert.rejects(route(more, '1'), { code: 'unit-unknown', message: /Did you mean 01-login/ });
    await assert.rejects(route(more, '12'), { code: 'unit-ambiguous' });
    await assert.rejects(route(more, '../features'), { code: 'unit-unknown' });
    for (const name of ['12-cart-tax', '12-Cart-Tax', `${UNIT}/`, SPEC_PATH, UNIT.replaceAll('/', '\\')])
      assert.equal((await route(more, name)).unit.folder, UNIT);
  });

  it('takes its folders from the settings, and refuses ones outside the workspace', async () => {
    const { root } = scratchFolder({ 'work/3-a/review-findings.md': ledger(ROUNDING) });
    const settings = (featuresFolder: string) =>
      unitSettings((name) => (name === 'featuresFolder' ? featuresFolder : undefined));
    assert.equal(
      (await routeUnit({ root, settings: settings('.\\work\\') }, '3')).ledger,
      'work/3-a/review-findings.md',
    );
    for (const folder of ['../work', '/work', 'C:\\work'])
      assert.throws(() => settings(folder), /planproof.units.featuresFolder/);
  });
});
