import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasConsent } from '../../src/models/consent';
import { readApproval } from '../../src/review/approval';
import { openRunStore } from '../../src/review/journal';
import { viewOf } from '../../src/review/run-view';
import { inspectTuning } from '../../src/tune/inspect';
import { scriptedAsker } from '../support/asker';
import { auditOnDisk } from '../support/check';
import { scratchRepository } from '../support/scratch';
import { useScratchHome } from '../tune/home';

describe('what release 0.1.0 stored', () => {
  const home = useScratchHome();
  let shop: ReturnType<typeof scratchRepository>;

  /** A file as that release wrote it, with this test's folders in place of its own. */
  const stored = (name: string) =>
    readFileSync(join(__dirname, '0.1.0', name), 'utf8').replace(/\{\{(root|home)\}\}([^"]*)/g, (_, place, rest) =>
      JSON.stringify(join(place === 'root' ? shop.root : home.root, rest)).slice(1, -1),
    );
  const restore = (...names: string[]) =>
    home.write(Object.fromEntries(names.map((name) => [`planproof/${name}`, stored(name)])));
  const cli = (...args: string[]) =>
    shop.cli(args, { env: { HOME: home.root, USERPROFILE: home.root, PLANPROOF_HOME: home.path('planproof') } });

  /** Puts a run under the name that the release gave it, and its plan in the repository. */
  function restoreRun(flow: string, plan: string) {
    const [text, path] = [stored(`${flow}-run.json`), shop.path(plan)];
    const hash = createHash('sha256').update(process.platform === 'linux' ? path : path.toLowerCase());
    home.write({ [`planproof/runs/${flow}-${hash.digest('hex').slice(0, 24)}.json`]: text });
    const run = JSON.parse(text);
    shop.write({ [plan]: run.texts.at(-1) });
    return run;
  }

  /** The release's estimate of model calls is the one field that is not read any more. */
  async function reopened(flow: 'spar' | 'consensus', plan: string) {
    const { backend, ...old } = restoreRun(flow, plan);
    const run = (await openRunStore(flow, shop.path(plan))).last()!;
    assert.deepEqual(run, {
      ...old,
      version: run.version,
      backend: { name: backend.name, fellBack: backend.fellBack },
    });
    return viewOf(run, { text: shop.read(plan), live: false, approval: await readApproval(shop.root) });
  }

  beforeEach(() => {
    shop = scratchRepository({
      'src/cart.ts': 'export const cart = [];\n',
      'src/vat.ts': 'export const rate = 0.2;\n',
      'waived.md': readFileSync(join(__dirname, '0.1.0/waived.md')),
    });
    shop.git('mv', 'src/vat.ts', 'src/tax.ts');
    shop.commit('Rename');
  });

  it('keeps the switches, the preferences and the profile', async () => {
    restore('hooks.json', 'question-registry.json', 'developer-profile.json');
    const { switches, questions, traits, problems } = await inspectTuning();
    assert.deepEqual([switches, problems], [{ tuning: true, review: true }, []]);
    // The two other stored preferences are for questions that recommend nothing, which that release always asked too.
    assert.deepEqual(
      questions!
        .filter(({ preference = 'always-ask' }) => preference !== 'always-ask')
        .map(({ id, preference }) => `${id} ${preference}`),
      ['audit.apply-fixes never-ask', 'replan.append ask-only-for-one-way'],
    );
    assert.deepEqual(
      traits!.find(({ id }) => id === 'risk'),
      { id: 'risk', declared: 0.3, observed: 0.8, samples: 5, gap: 0.5 },
    );
    assert.match(questions!.find(({ id }) => id === 'spar.lock')!.suggestion!.reason, /5 times of 5/);
  });

  it('keeps consent, for that destination alone', async () => {
    restore('model-consent.json');
    const asker = scriptedAsker({ 'models.consent': 'no' });
    const allows = (id: string) => hasConsent({ id, label: id }, asker);
    assert.deepEqual([await allows('http://localhost:11434/v1'), asker.asked.length], [true, 0]);
    assert.equal(await allows('http://localhost:8080/v1'), false);
  });

  it("keeps a review's rounds and issues, and undoes its revision", async () => {
    const { open } = await reopened('consensus', 'rate.md');
    assert.deepEqual(
      open.map(({ id }) => id),
      ['YOU0001', 'GOAL0005', 'GOAL0006'],
    );
    assert.equal(open[0].summary, 'Say which rate');
    const { stderr } = await cli('review', 'rate.md', '--undo');
    assert.equal(shop.read('rate.md'), '# Rate\n\n1. Modify `src/vat.ts` to raise the rate.\n', stderr);
  });

  it("keeps a spar's answers and hand-off", async () => {
    shop.write({ '.bcc/session.json': stored('session.json') });
    const { answers, handOff } = await reopened('spar', 'PLAN.md');
    assert.deepEqual(answers, [
      { prompt: 'What else do you want to settle?', answer: 'risk: A coupon may exceed the total' },
    ]);
    assert.match(handOff!, /approved plan in PLAN\.md: "Coupons"/);
  });

  it('holds an approval through a new tick, and not through the loss of an old one', async () => {
    const plan = restoreRun('spar', 'PLAN.md').texts.at(-1);
    shop.write({ '.bcc/session.json': stored('session.json'), 'PLAN.md': plan.replace('[ ]', '[x]') });
    assert.match((await cli('approved')).stdout, /approved at 2027-01-02 16:05 UTC, and the approval holds/);
    shop.write({ 'PLAN.md': plan.replace('[x]', '[ ]') });
    assert.equal((await cli('approved')).status, 1);
  });

  it('honours a waiver and an acceptance, with their reasons', async () => {
    const { decision, items } = await auditOnDisk(shop.root, shop.path('waived.md'));
    assert.equal(decision, 'approve');
    assert.deepEqual(
      items.flatMap(({ findings }) =>
        findings.flatMap(({ target, waiver }) => (waiver ? [[target, waiver.kind, waiver.reason]] : [])),
      ),
      [
        ['src/gen/api.ts', 'waive', 'The build generates it'],
        ['src/vat.ts', 'accept', 'The rename is reverted first'],
      ],
    );
  });

  it("takes over an installed hook's entry and copy", async () => {
    const old = JSON.parse(stored('copy.json')).folder;
    home.write({
      '.claude/settings.json': stored('claude-settings.json'),
      'planproof/hook/copy.json': stored('copy.json'),
      [`planproof/hook/${old}/dist/cli.js`]: '',
    });
    assert.match((await cli('hook', 'install')).stdout, /^Updated/);
    const [{ matcher, hooks }, ...others] = JSON.parse(home.read('.claude/settings.json')).hooks.PreToolUse;
    assert.deepEqual(
      [matcher, others, hooks.length, hooks[0].args, hooks[0].timeout],
      ['ExitPlanMode', [], 1, undefined, 600],
    );
    assert.match(hooks[0].command, /^node .*planproof-hook\.cjs.* hook run$/);
    const { folder } = JSON.parse(home.read('planproof/hook/copy.json'));
    assert.notEqual(home.read(`planproof/hook/${folder}/dist/cli.js`), '');
    assert.throws(() => home.read(`planproof/hook/${old}/dist/cli.js`), { code: 'ENOENT' });
  });
});
