import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { reportSchema } from '../../src/audit/report';
import { BAD_PLAN, GOOD_PLAN, SHOP, shopRepository, STALE_PLAN } from '../agents/shop';
import { sarifErrors } from '../report/sarif-schema';
import { modelServer } from '../support/model-server';
import { scratchFolder, scratchRepository } from '../support/scratch';

const PAGE = 'diagrams/plan-review.html';

describe('planproof audit', () => {
  const shop = shopRepository();
  const audit = (...args: string[]) => shop.cli(['audit', '--no-page', ...args]);

  it('prints file, line, class and reason, then the decision', async () => {
    const { stdout, stderr, status } = await audit('plans/bad.md');
    assert.match(stdout, /^plans\/bad\.md:4: missing: .+ \[file-not-found\]\n[^]*\nplans\/bad\.md: reject: Line 4: /);
    assert.deepEqual([status, stderr], [1, '']);
    assert.equal(shop.git('status', '--porcelain'), '');
  });

  it('exits by the decision and --fail-on', async () => {
    const statuses = (flags: string[]) =>
      Promise.all(['good', 'stale', 'bad'].map(async (name) => (await audit(`plans/${name}.md`, ...flags)).status));
    assert.deepEqual(await statuses([]), [0, 1, 1]);
    assert.deepEqual(await statuses(['--fail-on', 'reject']), [0, 0, 1]);
    assert.deepEqual(await statuses(['--fail-on', 'never']), [0, 0, 0]);
  });

  it('reads stdin, also as UTF-16 with CRLF, and prints one JSON report', async () => {
    const input = Buffer.from(`\uFEFF${BAD_PLAN.replaceAll('\n', '\r\n')}`, 'utf16le');
    const report = reportSchema.parse(
      JSON.parse((await shop.cli(['audit', '-', '--format', 'json', '--no-page'], { input })).stdout),
    );
    assert.deepEqual([report.decision, report.plan.origin, report.root], ['reject', 'stdin', shop.root]);
  });

  it('finds a plan relative to --root', async () => {
    const { stdout, status } = await scratchFolder().cli(['audit', 'plans/good.md', '--root', shop.root, '--no-page']);
    assert.deepEqual([status, stdout.split(': ')[0]], [0, shop.path('plans/good.md')]);
  });

  for (const [failure, args, input, message] of [
    ['no plan', [], '', /No plan given/],
    [
      'a plan that is not there',
      ['nope.md', '--fail-on', 'never'],
      '',
      /Cannot read the plan .*nope\.md: it does not exist/,
    ],
    ['a folder', ['plans'], '', /it is a folder/],
    ['a plan with no item', ['-'], '\n', /no item/],
    ['stdin past the limit', ['-'], 'x'.repeat(5 << 20), /stdin: it is larger than the limit of 4 MB/],
    ['a codebase that is not there', ['plans/good.md', '--root', 'nope'], '', /Cannot read the codebase/],
    ['a glob that matches nothing', ['nope/*.md'], '', /No file matches nope\/\*\.md/],
    ['an unknown format', ['plans/good.md', '--format', 'xml'], '', /text, json, sarif/],
    ['a fix to stdin', ['-', '--fix'], GOOD_PLAN, /a plan from stdin has none/],
  ] as const) {
    it(`names the cause, exits 2 and writes nothing for ${failure}`, async () => {
      const { stdout, stderr, status } = await shop.cli(['audit', ...args], { input });
      assert.match(stderr, message);
      assert.deepEqual([status, stdout, shop.git('status', '--porcelain')], [2, '', '']);
    });
  }

  it('audits a glob, sums it up, and writes no page', async () => {
    const { stdout, status } = await shop.cli(['audit', 'plans/*.md', 'plans/good.md']);
    assert.match(
      stdout,
      /bad\.md: reject[^]*good\.md: approve[^]*stale\.md: revise[^]*\n3 plans: 1 approve, 1 revise, 1 reject\.\n$/,
    );
    assert.equal(status, 1);
    assert.ok(!existsSync(shop.path(PAGE)));
  });

  it('goes on past a plan that it cannot read, and then exits 2', async () => {
    const { stdout, status } = await audit('nope.md', 'plans/good.md', '--format', 'json');
    const { reports, failures } = JSON.parse(stdout);
    assert.deepEqual(
      [status, reports.map((one: any) => one.decision), failures.map((one: any) => one.code)],
      [2, ['approve'], ['plan-unreadable']],
    );
  });

  it("takes a file's own name before its reading as a glob", async () => {
    const folder = scratchFolder({ ...SHOP, '[a].md': GOOD_PLAN, 'a.md': BAD_PLAN });
    assert.equal((await folder.cli(['audit', '[a].md', '--no-page'])).status, 0);
  });

  it('prints SARIF that passes its schema', async () => {
    const log = JSON.parse((await shop.cli(['audit', 'plans/*.md', '--format', 'sarif'])).stdout);
    assert.deepEqual(sarifErrors(log), []);
    const results = log.runs[0].results.map((one: any) => [
      one.locations[0].physicalLocation.artifactLocation.uri,
      one.level,
    ]);
    assert.deepEqual(results, [
      ['plans/bad.md', 'error'],
      ['plans/stale.md', 'warning'],
    ]);
  });
});

describe('the verdict page of an audit', () => {
  it("is the only file written, under the repository's root, and its path is shown", async () => {
    const shop = shopRepository();
    assert.equal((await shop.cli(['audit', 'plans/good.md'])).stderr, `Verdict page: ${PAGE}\n`);
    assert.equal(shop.git('status', '--porcelain', '-uall'), `?? ${PAGE}\n`);
  });

  it('shows what was built, once a step is done', async () => {
    const plan = '# Add\n\n1. Create `src/one.ts`.\n2. Create `src/two.ts`.\n';
    const folder = scratchRepository({ 'plan.md': plan, 'src/index.ts': 'export {};\n' });
    const rows = async () => {
      await folder.cli(['audit', 'plan.md']);
      return folder.read(PAGE).match(/(?<=<title>src\/).*|What was built|What the plan touches/g);
    };
    assert.deepEqual(await rows(), ['What the plan touches', 'one.ts: to create', 'two.ts: to create']);
    folder.write({ 'src/one.ts': 'export const one = 1;\n', 'plan.md': plan.replace('1. ', '1. [x] ') });
    assert.deepEqual(await rows(), ['What was built', 'one.ts: to create, built', 'two.ts: to create, not built']);
  });

  it("never replaces a person's file, and exits 2 after printing the verdict", async () => {
    const folder = scratchFolder({ ...SHOP, 'plan.md': GOOD_PLAN, [PAGE]: 'Mine' });
    const { stdout, stderr, status } = await folder.cli(['audit', 'plan.md']);
    assert.match(stdout, /approve/);
    assert.match(stderr, /^planproof: Cannot write the verdict page.*\. Pass --no-page/);
    assert.deepEqual([status, folder.read(PAGE)], [2, 'Mine']);
  });
});

describe('planproof audit --with-model', () => {
  const folder = scratchFolder({ ...SHOP, 'plan.md': '# Tax\n\nWe assume that the rate is a tenth.\n' });
  const audit = (env: Record<string, string>, ...flags: string[]) =>
    folder.cli(['audit', 'plan.md', '--no-page', '--with-model', ...flags], { env });

  it("sends nothing without consent, and with it marks the model's findings", async () => {
    const objection = {
      line: 3,
      classification: 'stale',
      message: 'The rate is a fifth.',
      proof: { file: 'src/vat.ts', quote: 'export const RATE = 0.2;' },
    };
    const server = await modelServer([{ json: { findings: [objection] } }]);
    const unasked = await audit(server.env());
    assert.match(unasked.stderr, /Audited without a model: .*--allow-model/);
    assert.deepEqual([unasked.status, server.requests.length], [0, 0]);
    const judged = await audit(server.env(), '--allow-model');
    await server.close();
    assert.match(judged.stdout, /^plan\.md:3: stale: The rate is a fifth[^]*judged by .*scripted/);
    assert.equal(judged.status, 1);
  });

  it('keeps the looked-up report where the model fails, and says so in it', async () => {
    const server = await modelServer([{ status: 400 }]);
    const { stdout, status } = await audit(server.env(), '--allow-model');
    await server.close();
    assert.match(stdout, /approve: .*No model judged the plan/);
    assert.equal(status, 0);
  });
});

describe('mending a plan from the command line', () => {
  const FIXED = STALE_PLAN.replace('vat', 'tax');

  it('stops without a terminal, names the flag, and changes nothing', async () => {
    const shop = shopRepository();
    for (const flags of [['--fix'], ['--accept', '3', '--reason', 'Known']]) {
      const { stderr, status } = await shop.cli(['audit', 'plans/stale.md', ...flags]);
      assert.match(stderr, /no terminal to ask in\. Answer with --yes/);
      assert.deepEqual([status, shop.git('status', '--porcelain')], [2, '']);
    }
  });

  it("changes only the fixed text, in the plan's own encoding, and reports on the result", async () => {
    const shop = shopRepository();
    const saved = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf8');
    shop.write({ 'plans/stale.md': saved(STALE_PLAN) });
    const { stderr, status } = await shop.cli(['audit', 'plans/stale.md', '--fix', '--yes', '--no-page']);
    assert.match(stderr, /^plans\/stale\.md:3: fixed: /);
    assert.equal(status, 0);
    assert.deepEqual(readFileSync(shop.path('plans/stale.md')), saved(FIXED));
  });

  it('follows a preference, and says so', async () => {
    const shop = shopRepository();
    await shop.cli(['tune', 'enable']);
    await shop.cli(['tune', 'set', 'audit.apply-fixes', 'ask-only-for-one-way']);
    assert.match(
      (await shop.cli(['audit', 'plans/stale.md', '--fix', '--no-page'])).stderr,
      /Took the recommended answer/,
    );
    assert.equal(shop.read('plans/stale.md'), FIXED);
  });

  it('keeps an acceptance and a waiver in the plan, and shows their reasons', async () => {
    const shop = shopRepository();
    assert.equal(
      (
        await shop.cli([
          'audit',
          'plans/stale.md',
          '--accept',
          '3',
          '--reason',
          'We revert the rename',
          '--fix',
          '--yes',
          '--no-page',
        ])
      ).status,
      0,
    );
    assert.equal(
      (await shop.cli(['audit', 'plans/bad.md', '--waive', '4', '--reason', 'Generated', '--no-page'])).status,
      0,
    );
    assert.ok(shop.read('plans/stale.md').startsWith(`${STALE_PLAN.trimEnd()} <!-- planproof: accept `));
    assert.match(
      (await shop.cli(['audit', 'plans/*.md'])).stdout,
      /4: waived: [^]*reason: Generated[^]*accepted: We revert the rename[^]*3 approve/,
    );
  });

  it('waives one of several findings on a line only when it is named', async () => {
    const folder = scratchFolder({ ...SHOP, 'plan.md': '1. Modify `src/one.ts` and `src/two.ts`.\n' });
    const waive = (selector: string) =>
      folder.cli(['audit', 'plan.md', '--waive', selector, '--reason', 'Generated', '--no-page']);
    assert.match((await waive('1')).stderr, /has 2 findings[^]*src\/one\.ts[^]*src\/two\.ts/);
    assert.equal((await waive('1:src/two.ts')).status, 1);
    assert.match(folder.read('plan.md'), /^[^<]*<!-- planproof: waive file-not-found "src\/two\.ts": Generated -->\n$/);
  });

  for (const [flags, message] of [
    [['--waive', '4'], /Say why with --reason/],
    [['--waive', '4', '--waive', '3', '--reason', 'x'], /No open finding at 3\. Open findings:\n +4:file-not-found/],
    [['--accept', '4', '--reason', 'x', '--yes'], /Only a stale finding can be accepted/],
  ] as const) {
    it(`refuses ${flags.join(' ')}`, async () => {
      const shop = shopRepository();
      const { stderr, status } = await shop.cli(['audit', 'plans/bad.md', ...flags]);
      assert.match(stderr, message);
      assert.deepEqual([status, shop.git('status', '--porcelain')], [2, '']);
    });
  }

  it('does not write through a link that leaves the workspace', async () => {
    const [shop, outside] = [shopRepository(), scratchFolder({ 'plan.md': BAD_PLAN })];
    symlinkSync(outside.path('plan.md'), shop.path('linked.md'));
    assert.match((await shop.cli(['audit', 'linked.md', '--waive', '4', '--reason', 'x'])).stderr, /leads outside/);
    assert.equal(outside.read('plan.md'), BAD_PLAN);
  });
});
