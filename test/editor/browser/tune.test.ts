import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const PROFILE = {
  declared: { scope: 0.3, autonomy: 0.25, architecture: 0.9 },
  observed: {
    scope: { mean: 0.35, samples: 7 },
    detail: { mean: 0.6, samples: 1 },
    autonomy: { mean: 0.8, samples: 12 },
  },
  answers: { 'audit.accept-stale': { answered: 12, followed: 12 } },
};

describe('the Tune view', () => {
  const folder = scratchFolder({ 'README.md': '# Shop\n' });
  let bench: Workbench;
  const stored = (name: string) => join(bench.env.PLANPROOF_HOME, name);
  const tune = async (...args: string[]) =>
    (await folder.cli(['tune', ...args], { env: { PLANPROOF_HOME: bench.env.PLANPROOF_HOME } })).stdout;
  const shows = (line: RegExp) => eventually(async () => assert.match(await tune('inspect'), line));
  const question = (id: string) => bench.panel.locator(`[data-question="${id}"]`);

  before(async () => {
    bench = await openWorkbench(folder.root, { width: 1000, height: 1400 });
    mkdirSync(bench.env.PLANPROOF_HOME, { recursive: true });
    writeFileSync(stored('developer-profile.json'), JSON.stringify(PROFILE));
    await bench.palette('Planproof: Tune');
  });

  after(async () => {
    for (const name of ['hooks.json', 'question-registry.json', 'developer-profile.json'])
      rmSync(stored(name), { force: true });
    await bench.close();
  });

  it('changes the switch and a preference, and the CLI shows them', async () => {
    await bench.panel.getByRole('checkbox', { name: 'Enable tuning' }).click();
    await question('audit.apply-fixes').getByRole('combobox').click();
    await question('audit.apply-fixes').getByRole('option', { name: 'Ask if hard to undo' }).click();
    await shows(/Tuning is on[^]*audit\.apply-fixes +ask-only-for-one-way/);
    assert.match((await question('models.consent').textContent()) ?? '', /models\.consentAlways asked$/);
  });

  it('draws both tracks, and declares a trait by keyboard', async () => {
    assert.match(
      await bench.panel.locator('[data-trait="autonomy"]').innerText(),
      /0\.25 Unset\s+0\.80 from 12 answers · gap \+0\.55/,
    );
    for (let step = 0; step < 3; step += 1)
      await bench.panel.getByRole('slider', { name: 'Declared risk tolerance' }).press('ArrowRight');
    await shows(/risk +0\.65/);
    for (const theme of ['dark', 'contrast', 'light'] as const) {
      await bench.theme(theme);
      await bench.screenshot(`tune-${theme}`);
    }
  });

  it('takes a suggestion only on a click, and follows a change that the CLI makes', async () => {
    await question('audit.accept-stale').getByText('You took the recommendation 12 times of 12').waitFor();
    await shows(/audit\.accept-stale +always-ask/);
    await question('audit.accept-stale').getByRole('button', { name: 'Stop asking' }).click();
    await shows(/audit\.accept-stale +never-ask/);
    await tune('set', 'audit.accept-stale', 'ask-only-for-one-way');
    await eventually(async () =>
      assert.equal(
        await question('audit.accept-stale').getByRole('combobox').getAttribute('current-value'),
        'ask-only-for-one-way',
      ),
    );
  });

  it('reports a damaged file, and leaves it', async () => {
    writeFileSync(stored('question-registry.json'), '{"questions": ');
    await bench.panel.getByText(/question-registry\.json is damaged/).waitFor();
    await bench.screenshot('tune-damaged');
    assert.equal(readFileSync(stored('question-registry.json'), 'utf8'), '{"questions": ');
  });
});
