import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { standIn } from '../../support/agent';
import { modelServer, type Scripted, type SeenRequest } from '../../support/model-server';
import { scratchRepository } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const KEY = `sk-${'q7Zp3Lk9Xw2Rt5Vb8Nm4Hc6Jd1Fg0Sa'}`;
const FILES = {
  'plan.md': `# Rounding\n\n- Prices are kept in whole cents.\n- Round once, at the end.\n- Try it with the key ${KEY}.\n`,
  'remarked.md': '# Round\n\nTotals show whole cents.\n\n1. Round the price (revised after review).\n2. Test it.\n',
  'src/price.ts': `export const price = 9.99;\nconst key = '${KEY}';\n`,
};
const FINDING = {
  line: 3,
  classification: 'stale',
  message: 'Prices are floats.',
  proof: { file: 'src/price.ts', quote: 'price = 9.99' },
};

const readThenJudge = ({ toolResults }: SeenRequest): Scripted =>
  toolResults.length
    ? { json: { findings: [FINDING] } }
    : { toolCalls: [{ name: 'read_file', input: { path: 'src/price.ts' } }] };

describe('models in the editor', () => {
  let [bench, server] = [] as unknown as [Workbench, Awaited<ReturnType<typeof modelServer>>];
  let script = readThenJudge;

  async function open(settings: object) {
    server = await modelServer((request) => script(request));
    bench = await openWorkbench(scratchRepository(FILES).root, {
      settings: { 'scriptedModel.url': server.url, ...settings },
    });
    await bench.openFile('plan.md');
  }

  async function auditWithModel(answer?: string) {
    await bench.palette('Planproof: Audit with a model');
    if (!answer) return;
    await bench.asked(/Send the plan and code to/);
    await bench.pick(answer);
  }

  function settingsFiles(scope: 'User' | 'Machine') {
    const scratch = dirname(bench.env.HOME);
    return readdirSync(scratch)
      .map((folder) => join(scratch, folder, 'user', scope, 'settings.json'))
      .filter(existsSync);
  }

  /** Other tests share the profile, and must not find this model in it. */
  async function close() {
    await Promise.all([bench.close(), server.close()]);
    for (const file of settingsFiles('Machine')) rmSync(file, { force: true });
  }

  describe('in a trusted workspace', function () {
    // Each step goes on from the one before.
    this.bail(true);
    const agent = standIn('claude', `print({ structured_output: { findings: [] } });`);
    before(() => open({}));
    after(close);

    it('sends nothing without consent', async () => {
      await bench.palette('Planproof: Audit with a model');
      await bench.asked('Send the plan and code to Scripted (scripted)?');
      await bench.screenshot('model-consent');
      await bench.pick('Send nothing');
      await bench.notification('Audited without a model. Sending to Scripted (scripted) was not allowed.').waitFor();
      assert.equal(server.requests.length, 0);
    });

    it('judges through vscode.lm, with tools and without secrets', async () => {
      await auditWithModel('Always allow');
      await bench.panel.getByText('Prices are floats.').first().waitFor();
      assert.match(server.requests[1].toolResults[0], /1\| export const price = 9\.99;/);
      assert.ok(server.requests.every(({ raw }) => !raw.includes(KEY)));
      await bench.screenshot('model-finding');
      await bench.theme('dark');
      await bench.screenshot('model-finding-dark');
    });

    it("shows the provider's refusal, and can be cancelled", async () => {
      script = () => ({ status: 403 });
      await auditWithModel();
      await bench.notification('Scripted (scripted) did not answer: The quota is used up.').waitFor();
      assert.equal(server.requests.length, 3);
      script = () => ({ fault: 'stall' });
      await auditWithModel();
      const progress = bench.notification('judges the plan');
      await progress.getByRole('button', { name: 'Cancel' }).click();
      await progress.waitFor({ state: 'detached' });
    });

    it('sets up an endpoint, whose key stays out of the settings', async () => {
      script = () => ({ json: { findings: [] } });
      await bench.palette('Planproof: Choose model');
      await bench.asked('Which model');
      await bench.pick('An endpoint');
      for (const [title, answer] of [
        ['1 of 3', server.url],
        ['2 of 3', 'local'],
        ['3 of 3', 'endpoint-key'],
      ]) {
        await bench.asked(title);
        await bench.type(answer);
      }
      await bench.notification('Planproof will use local at').waitFor();
      await auditWithModel('Allow this time');
      await bench.notification(/local at 127.* raised no objection/).waitFor();
      assert.equal(server.requests.at(-1)!.headers.authorization, 'Bearer endpoint-key');
      const settings = [...settingsFiles('User'), ...settingsFiles('Machine')]
        .map((file) => readFileSync(file, 'utf8'))
        .join();
      assert.deepEqual(
        [settings.includes('planproof.model.endpoint'), settings.includes('endpoint-key')],
        [true, false],
      );
    });

    it('offers an installed agent in the same list, and audits with it', async () => {
      const [file] = settingsFiles('Machine');
      const settings = { ...JSON.parse(readFileSync(file, 'utf8')), 'planproof.model.agentCli': agent.path('claude') };
      writeFileSync(file, JSON.stringify(settings));
      await eventually(async () => {
        await bench.palette('Planproof: Choose model');
        await bench.quickInput.getByText(agent.path('claude')).waitFor({ timeout: 3000 });
      });
      await bench.screenshot('model-choice');
      await bench.pick(/^claude$/);
      await bench.notification('Planproof will use claude.').waitFor();
      await auditWithModel();
      await bench.asked(/Send the plan and code to/);
      await bench.quickInput.getByText(agent.path('claude')).first().waitFor();
      assert.ok(!existsSync(agent.path('seen.json')));
      await bench.pick('Allow this time');
      await bench.notification('claude raised no objection').waitFor();
    });

    it('takes "No model" as a choice, and then reviews by the built-in checks: as a report, or with a fix to decline', async () => {
      const [calls, press] = [
        server.requests.length,
        (name: string) => bench.panel.getByRole('button', { name, exact: true }).click(),
      ];
      await bench.palette('Planproof: Choose model');
      await bench.pick('No model');
      await bench.notification('Planproof will use no model.').waitFor();
      await bench.openFile('remarked.md');
      await bench.palette('Planproof: Review without editing (report only)');
      await bench.panel.getByRole('heading', { name: 'Built-in checks: 1 open issue' }).waitFor();
      await press('Rework the plan');
      await bench.openFile('remarked.md');
      await bench.palette('Planproof: Review plan');
      await bench.panel.getByRole('group', { name: 'Apply this built-in fix?' }).waitFor();
      await bench.screenshot('review-fix');
      await press('Keep my plan');
      await bench.panel.getByText('You did not accept the revision.').first().waitFor();
      await bench.panel.getByRole('heading', { name: 'Built-in checks: 1 open issue' }).waitFor();
      await bench.screenshot('review-built-in');
      assert.doesNotMatch(await bench.panel.getByRole('tabpanel').innerText(), /consensus|set up|Choose model/i);
      assert.equal(server.requests.length, calls);
    });

    it('withdraws consent', async () => {
      const allowed = () =>
        Object.keys(
          JSON.parse(readFileSync(join(bench.env.PLANPROOF_HOME, 'model-consent.json'), 'utf8')).destinations,
        );
      assert.deepEqual(allowed(), ['editor:scripted/scripted']);
      await bench.palette('Planproof: Withdraw consent to models');
      await bench.asked('Withdraw consent');
      await bench.quickInput.getByRole('button', { name: 'OK' }).click();
      await eventually(() => assert.deepEqual(allowed(), []));
    });
  });

  describe('in Restricted Mode', () => {
    before(() => open({ 'security.workspace.trust.enabled': true, 'security.workspace.trust.startupPrompt': 'never' }));
    after(close);

    it('asks nothing and sends nothing', async () => {
      await auditWithModel();
      await bench.notification('In Restricted Mode nothing is sent').waitFor();
      assert.equal(server.requests.length, 0);
    });
  });
});
