import assert from 'node:assert/strict';
import { ledger, LEDGER_PATH, ROUNDING, row, SPEC, SPEC_PATH, UNIT, unitFiles } from '../replan/fixtures';
import { modelServer } from '../support/model-server';
import { mcpClient } from '../support/mcp';
import { scratchFolder, scratchRepository } from '../support/scratch';

describe('planproof replan for gaps', () => {
  it('appends follow-ups to an ordinary plan, only once confirmed', async () => {
    const plan = '# Coupons\n\n- [x] Create `src/coupon.ts`.\n';
    const folder = scratchRepository({ 'plan.md': plan, 'src/cart.ts': 'export const total = 0;\n' });
    const [dry, unasked] = await Promise.all([
      folder.cli(['replan', 'plan.md', '--dry-run']),
      folder.cli(['replan', 'plan.md']),
    ]);
    assert.match(dry.stdout, /^\+- \[ \] Create `src\/coupon.ts` \(follow-up to /m);
    assert.match(unasked.stderr, /--yes/);
    assert.deepEqual([dry.status, unasked.status, folder.read('plan.md')], [0, 2, plan]);
    const { status, stdout } = await folder.cli(['replan', 'plan.md', '--yes']);
    assert.deepEqual([status, stdout.split('\n').at(-2)], [0, 'Appended 1 follow-up step to plan.md.']);
    assert.equal(
      folder.git('show', '--format=%s', '--name-only'),
      'docs: add 1 follow-up step to plan.md\n\nplan.md\n',
    );
  });

  it("adds a unit's gaps to its ledger", async () => {
    const folder = scratchRepository(
      unitFiles({ [SPEC_PATH]: SPEC.replace(/Add `taxOf`.*/, 'Create `src/domain/rate.ts`') }),
    );
    assert.equal((await folder.cli(['replan', '12', '--gaps', '--yes', '--no-commit'])).status, 0);
    assert.match(folder.read(LEDGER_PATH), /^\| F4 \| src\/domain\/rate.ts \|.*replan-in-unit: Create/m);
    assert.equal(folder.git('status', '--porcelain'), ` M ${LEDGER_PATH}\n`);
  });
});

describe('planproof route', () => {
  it('exits 0 with the block on stdout and diagnostics on stderr, and writes nothing', async () => {
    const folder = scratchRepository(
      unitFiles({ [LEDGER_PATH]: Buffer.from(`\uFEFF${ledger(ROUNDING, '| F4 | broken |')}`, 'utf16le') }),
    );
    const { status, stdout, stderr } = await folder.cli(['route', '12']);
    assert.equal(status, 0);
    assert.match(stdout, /^UNIT ROUTE — 12-cart-tax\n[^]*route: replan\n[^]*\nfingerprint: [0-9a-f]{64}\n$/);
    assert.equal(stderr, `${LEDGER_PATH}:4: Cannot read row F4: it has 2 cells, not 7. It counts as open.\n`);
    assert.equal(folder.git('status', '--porcelain', '--ignored'), '');
  });

  it('exits 1 for an unknown unit or wrong arguments, and 2 for an ambiguous number, with no route', async () => {
    const folder = scratchFolder(unitFiles({ 'docs/fix/12-crash/SPEC.md': '#' }));
    const results = await Promise.all(
      [['99'], [], ['12', '13'], ['12', '--what'], ['12']].map((args) => folder.cli(['route', ...args])),
    );
    assert.deepEqual(
      results.map(({ status, stdout }) => [status, stdout]),
      [
        [1, ''],
        [1, ''],
        [1, ''],
        [1, ''],
        [2, ''],
      ],
    );
    assert.match(results[4]!.stderr, /docs\/features\/12-cart-tax and docs\/fix\/12-crash/);
    assert.equal((await folder.cli(['route', '12-crash'])).status, 0);
  });

  it("reads the editor's settings", async () => {
    const folder = scratchFolder({
      '.vscode/settings.json': '{ // ours\n"planproof.units.fixFolder": "bugs", }',
      'bugs/4-a/review-findings.md': ledger(ROUNDING),
    });
    assert.match((await folder.cli(['route', '4'])).stdout, /^next: \/plan-fix 4$/m);
    folder.write({ '.vscode/settings.json': '{ "planproof.units.layers": { "backend": ["x"] } }' });
    assert.match((await folder.cli(['route', '4'])).stderr, /planproof.units.layers/);
  });
});

describe('planproof lint', () => {
  it('exits 0, 1 and 2', async () => {
    const folder = scratchFolder(unitFiles({ 'bad.md': SPEC.replace('Tax on', 'Tax and') }));
    const [good, bad, empty] = await Promise.all(
      [UNIT, 'bad.md', LEDGER_PATH].map((path) => folder.cli(['lint', path])),
    );
    assert.deepEqual([good!.status, bad!.status, empty!.status], [0, 1, 2]);
    assert.match(
      bad!.stdout,
      /^P1 Phase-lint: BLOCKED — box 1: .* \(bad.md:7\)\nP2 Phase-lint: PASS \(8\/8\) .*\nverdict BLOCKED\n$/,
    );
    assert.equal(
      JSON.parse((await folder.cli(['lint', 'bad.md', '--format', 'json'])).stdout).phases[0].problems[0].box,
      1,
    );
  });
});

describe('planproof replan', () => {
  it('shows the diff, appends, commits the SPEC alone and hands off to review', async () => {
    const folder = scratchRepository(unitFiles());
    const { status, stdout } = await folder.cli(['replan', '12', '--yes']);
    const revision = /artifactRevisionId: `(.*)`/.exec(folder.read(SPEC_PATH))![1];
    assert.equal(status, 0);
    assert.match(stdout, /^\+### P3 — Round the tax once per invoice$/m);
    assert.ok(
      stdout.endsWith(
        `${revision}\nPhases: P3 · pid: ${revision}\nFindings closed by the append: F3\n→ Next: /review-plan 12-cart-tax\n`,
      ),
    );
    assert.equal(folder.git('show', '--format=', '--name-only').trim(), SPEC_PATH);
    assert.match((await folder.cli(['replan', '12', '--yes'])).stdout, /^Nothing to append/);
    assert.deepEqual([folder.git('status', '--porcelain'), folder.git('rev-list', '--count', 'HEAD')], ['', '2\n']);
  });

  it('writes nothing on a dry run or without a confirmation, and commits nothing with --no-commit', async () => {
    const folder = scratchRepository(unitFiles());
    assert.match((await folder.cli(['replan', '12', '--dry-run', '--yes'])).stdout, /^\+### P3/m);
    const unconfirmed = await folder.cli(['replan', '12']);
    assert.deepEqual([unconfirmed.status, /--yes/.test(unconfirmed.stderr), folder.read(SPEC_PATH)], [2, true, SPEC]);
    await folder.cli(['replan', '12', '--yes', '--no-commit']);
    assert.equal(folder.git('status', '--porcelain'), ` M ${SPEC_PATH}\n`);
  });

  it("shows the router's next step for another route", async () => {
    const { stdout } = await scratchFolder(unitFiles({ [LEDGER_PATH]: ledger(row('F2', 'fold')) })).cli([
      'replan',
      '12',
      '--yes',
    ]);
    assert.equal(stdout, 'Nothing to replan: the route is fold.\nnext: /fold-findings\n');
  });

  it('takes from flags what the row does not say; --yes invents nothing', async () => {
    const folder = scratchFolder(unitFiles({ [LEDGER_PATH]: ledger(row('F3', 'replan-in-unit', { at: '' })) }));
    assert.match((await folder.cli(['replan', '12', '--yes'])).stderr, /Answer with --task "F3=/);
    assert.match(
      (await folder.cli(['replan', '12', '--yes', '--task', 'F3=choose a rate', '--layer', 'F3=api'])).stderr,
      /box 5/,
    );
    assert.equal(folder.read(SPEC_PATH), SPEC);
    const { status, stderr } = await folder.cli([
      'replan',
      '12',
      '--yes',
      '--task',
      'F3=return the rate',
      '--layer',
      'f3=API',
      '--check',
      'make api',
    ]);
    assert.deepEqual([status, /No commit: the SPEC is not in a git repository/.test(stderr)], [0, true]);
    assert.ok(
      folder
        .read(SPEC_PATH)
        .includes('Layer: `api`. Done-when: `make api` → exit 0.\n\n- [ ] Return the rate (finding F3)'),
    );
  });

  it('uses a model only with consent, which --yes is not', async () => {
    const phase = {
      finding: 'F3',
      title: 'Invoice rounding',
      layer: 'domain',
      tasks: ['Sum first'],
      command: 'npm test',
      outcome: 'exit 0',
    };
    const server = await modelServer([{ json: { phases: [phase], uncovered: [], newNeeds: ['Refunds'] } }]);
    try {
      const run = (...flags: string[]) =>
        scratchFolder(unitFiles()).cli(['replan', '12', '--yes', ...flags], { env: server.env() });
      await Promise.all([run(), run('--allow-model', '--no-model')]);
      assert.equal(server.requests.length, 0);
      const { stdout, stderr } = await run('--allow-model');
      assert.match(stdout, /P3 — Invoice rounding/);
      assert.match(stderr, /For you to decide, in no phase: Refunds/);
    } finally {
      await server.close();
    }
  });
});

describe('the MCP tools of replan', () => {
  it('route and lint, inside the workspace only', async () => {
    const folder = scratchFolder(unitFiles());
    const client = await mcpClient(folder.root, folder.env);
    const call = (name: string, args: Record<string, string>): Promise<any> =>
      client.callTool({ name, arguments: args });
    try {
      const routed = await call('route_unit', { unit: '12' });
      assert.equal(`${routed.content[0].text}\n`, (await folder.cli(['route', '12'])).stdout);
      assert.deepEqual(routed.structuredContent.rows, ['F2', 'F3']);
      assert.equal((await call('lint_phases', { path: UNIT })).structuredContent.verdict, 'PASS');
      assert.equal((await call('lint_phases', { spec: '### P1 — A and B' })).structuredContent.verdict, 'BLOCKED');
      assert.equal((await call('route_unit', { unit: '99' })).isError, true);
      assert.match(
        (await call('lint_phases', { path: scratchFolder({ 'SPEC.md': SPEC }).root })).content[0].text,
        /outside the workspace/,
      );
    } finally {
      await client.close();
    }
  });
});
