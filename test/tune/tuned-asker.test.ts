import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { AUDIT_QUESTIONS } from '../../src/audit/questions';
import type { Question } from '../../src/base/ask';
import { CATALOGUE } from '../../src/tune/catalogue';
import { declareTrait, setPreference, setSwitch } from '../../src/tune/change';
import { inspectTuning } from '../../src/tune/inspect';
import { tunedAsker } from '../../src/tune/tuned-asker';
import { scriptedAsker } from '../support/asker';
import { useScratchHome } from './home';

const { id } = AUDIT_QUESTIONS.applyFixes;
const QUESTION: Question = {
  kind: AUDIT_QUESTIONS.applyFixes,
  prompt: 'Apply?',
  choices: [
    { value: 'yes', label: 'Apply', suggests: { autonomy: 0.8 } },
    { value: 'no', label: 'Leave', suggests: { autonomy: 0.2, detail: 1 } },
  ],
  recommended: 'yes',
  door: 'two-way',
  flag: '--yes',
};

/** Asks a person who would give `answer`. */
async function ask(change: Partial<Question> = {}, answer: string | null = 'no') {
  const question = { ...QUESTION, ...change };
  const said: string[] = [];
  const person = scriptedAsker({ [question.kind.id]: answer ?? undefined });
  return { answer: await tunedAsker(person, (line) => said.push(line)).ask(question), said };
}

describe('the tuned asker', () => {
  const home = useScratchHome();

  for (const [preference, door, expected] of [
    ['always-ask', 'two-way', 'no'],
    ['always-ask', 'one-way', 'no'],
    ['never-ask', 'two-way', 'yes'],
    ['never-ask', 'one-way', 'yes'],
    ['ask-only-for-one-way', 'two-way', 'yes'],
    ['ask-only-for-one-way', 'one-way', 'no'],
  ] as const) {
    it(`${expected === 'no' ? 'asks' : 'takes the recommendation, and says so,'} at a ${door} door under ${preference}`, async () => {
      await setSwitch('tuning', true);
      await setPreference(id, preference);
      const said =
        expected === 'no' ? [] : [`Apply? Took the recommended answer, "Apply", since ${id} is set to ${preference}.`];
      assert.deepEqual(await ask({ door }), { answer: expected, said });
    });
  }

  it('asks, and notes nothing, while tuning is off', async () => {
    await setPreference(id, 'never-ask');
    assert.equal((await ask()).answer, 'no');
    assert.deepEqual(readdirSync(home.path('planproof')), ['question-registry.json']);
  });

  it('asks a question that has no recommended answer', async () => {
    await setSwitch('tuning', true);
    await setPreference(id, 'never-ask');
    assert.equal((await ask({ recommended: undefined })).answer, 'no');
  });

  it('leaves only approval, overwriting, consent and what recommends nothing outside the tunable set', () => {
    const untunable = CATALOGUE.filter((kind) => !kind.tunable).map((kind) => kind.id);
    assert.deepEqual(untunable.sort(), [
      'models.consent',
      'replan.check',
      'replan.layer',
      'replan.task',
      'review.own-issue',
      'review.save-revision',
      'spar.gate',
      'spar.replace-plan',
      'spar.withdraw-approval',
      'validate.overwrite',
      'validate.proposals',
    ]);
  });

  it('asks every untunable question, even where the file was edited to silence it', async () => {
    const untunable = CATALOGUE.filter((kind) => !kind.tunable);
    assert.ok(untunable.some((kind) => kind.id === 'models.consent'));
    const questions = Object.fromEntries(untunable.map((kind) => [kind.id, { preference: 'never-ask' }]));
    home.write({
      'planproof/question-registry.json': JSON.stringify({ questions }),
      'planproof/hooks.json': '{"tuning": true}',
    });
    for (const kind of untunable) assert.equal((await ask({ kind })).answer, 'no');
  });

  it('asks, and says why, where the preferences are damaged', async () => {
    home.write({ 'planproof/question-registry.json': '{', 'planproof/hooks.json': '{"tuning": true}' });
    const { answer, said } = await ask();
    assert.equal(answer, 'no');
    assert.match(said.join(), /not applied.*question-registry\.json is damaged/);
  });

  it('keeps the answer, and a damaged profile as it is', async () => {
    home.write({ 'planproof/developer-profile.json': '{', 'planproof/hooks.json': '{"tuning": true}' });
    const { answer, said } = await ask();
    assert.equal(answer, 'no');
    assert.match(said.join(), /not added to your profile/);
    assert.equal(home.read('planproof/developer-profile.json'), '{');
  });

  it('builds the observed track from answers, and leaves the declared one', async () => {
    await setSwitch('tuning', true);
    await declareTrait('autonomy', '0.9');
    for (const answer of ['yes', 'no', 'no', null]) await ask({}, answer);
    await setPreference(id, 'never-ask');
    await ask();
    const traits = (await inspectTuning()).traits!;
    assert.deepEqual(
      traits.find((trait) => trait.id === 'autonomy'),
      { id: 'autonomy', declared: 0.9, observed: 0.4, samples: 3, gap: -0.5 },
    );
    assert.deepEqual(
      traits.find((trait) => trait.id === 'detail'),
      { id: 'detail', declared: undefined, observed: 1, samples: 2, gap: undefined },
    );
  });

  it('suggests a preference after a run of taken recommendations, and never sets it', async () => {
    await setSwitch('tuning', true);
    const question = async () => (await inspectTuning()).questions!.find((one) => one.id === id)!;
    for (let times = 0; times < 4; times += 1) await ask({}, 'yes');
    assert.equal((await question()).suggestion, undefined);
    await ask({}, 'yes');
    assert.deepEqual((await question()).suggestion, {
      preference: 'never-ask',
      reason: 'You took the recommendation 5 times of 5.',
    });
    assert.equal((await ask()).answer, 'no');
    assert.equal((await question()).suggestion, undefined);
  });

  it('knows each question by one id of the form job.name', () => {
    const ids = CATALOGUE.map((kind) => kind.id);
    assert.deepEqual(
      [...new Set(ids)].filter((one) => /^[a-z]+\.[a-z-]+$/.test(one)),
      ids,
    );
  });
});
