import { errorCode } from '../../base/errors';
import type { Redactor } from '../../base/redact';
import { plural } from '../../base/words';
import type { ReviewContext, ReviewHost } from '../context';
import { REVIEW_QUESTIONS } from '../questions';
import type { InterviewQuestion, SparState } from '../record';
import { redactorOfRun } from '../run';
import { gapsIn, withEntries } from './draft';
import { modelTurn } from './model-questions';
import { ANYTHING_ELSE, questionAbout, testCommand, withAnswer } from './own-questions';
import { recordAdr, recordTerm } from './settled';

/** `pause`: the person dismissed a question, and the interview goes on from there next time. */
export type InterviewEnd = 'lock' | 'stop' | 'pause';

/** With no ceiling set, the person is asked this often, since a preference may be taking every recommended answer. */
const CHECK_IN = 50;

export async function interview(context: ReviewContext, spar: SparState, host: ReviewHost): Promise<InterviewEnd> {
  for (;;) {
    context.signal?.throwIfAborted();
    if (!spar.pending) await takeTurn(context, spar);
    if (spar.adr) await offerAdr(context, spar, spar.adr, host);
    const text = await context.plan.read();
    const isReady = !gapsIn(text).length;
    const atCeiling = spar.answers.length - spar.wentOnAt >= (spar.grillRounds || CHECK_IN);
    // A person who has just asked for the interview gets a question first.
    const isSpent = !spar.pending && (!spar.pastReady || spar.answers.length > spar.wentOnAt);
    if (isSpent || atCeiling || (isReady && !spar.pastReady)) {
      const choice = await askToLock(
        text,
        spar,
        isReady ? undefined : `That was ${plural(spar.answers.length, 'question')}.`,
        host,
      );
      if (choice !== 'go-on') return choice;
      Object.assign(spar, { wentOnAt: spar.answers.length, pastReady: isReady });
    }
    const question = (spar.pending ??= ANYTHING_ELSE);
    await context.save();
    const answer = await ask(question, redactorOfRun(context.run).with({ text }), host);
    if (answer === undefined) return 'pause';
    if (answer === 'lock' || answer === 'stop') return answer;
    spar.answers.push({
      ...question,
      answer: answer === 'recommended' ? question.recommended : answer,
      written: false,
    });
    spar.pending = undefined;
    await context.save();
  }
}

/** Writes the last answer into the draft and finds the next question: the model's, else one about what the draft lacks. */
async function takeTurn(context: ReviewContext, spar: SparState): Promise<void> {
  const last = spar.answers.find(({ written }) => !written);
  const writeLast = async (text: string): Promise<string> =>
    last && !last.written ? withAnswer(context, text, last, last.answer) : text;
  if (last && last.topic !== 'model') {
    await editDraft(context, writeLast);
    last.written = true;
    await context.save();
  }
  const turn = await context.during('Working on the draft', () => modelTurn(context, spar));
  const command = await testCommand(context.codebase);
  const text = await editDraft(context, async (before) => {
    const revised = turn?.revise(before) ?? before;
    // An answer that the model did not write down is kept as it was given.
    const answered = revised === before ? await writeLast(before) : revised;
    const isUnverified =
      command && !turn?.question && gapsIn(answered).some(({ section }) => section === 'verification');
    return isUnverified ? withEntries(answered, 'verification', [`\`${command}\` passes.`]) : answered;
  });
  if (last) last.written = true;
  for (const term of turn?.terms ?? []) await recordTerm(context.run.root, term);
  const [gap] = gapsIn(text);
  spar.pending = turn?.question ?? (gap && (await questionAbout(gap, text, spar, context.codebase)));
  spar.adr = turn?.adr;
  await context.save();
}

/** Applies a change to the draft as it now reads, and once more where the person typed in that moment. */
export async function editDraft(
  { plan }: Pick<ReviewContext, 'plan'>,
  change: (text: string) => string | Promise<string>,
  attempts = 3,
): Promise<string> {
  const before = await plan.read();
  const after = await change(before);
  try {
    if (after !== before) await plan.replace(before, after);
    return after;
  } catch (error) {
    if (errorCode(error) !== 'changed-meanwhile' || attempts === 1) throw error;
    return editDraft({ plan }, change, attempts - 1);
  }
}

function ask(
  { prompt, recommended, detail }: InterviewQuestion,
  redactor: Redactor,
  { asker, signal }: ReviewHost,
): Promise<string | undefined> {
  return asker.ask<string>(
    {
      kind: REVIEW_QUESTIONS.interview,
      prompt: redactor.text(prompt),
      detail: redactor.text([`Recommended: ${recommended}`, detail].filter(Boolean).join('\n')),
      choices: [
        { value: 'recommended', label: 'Take this answer', suggests: { autonomy: 0.7 } },
        { value: 'lock', label: 'Lock the plan now', suggests: { detail: 0.2, risk: 0.7 } },
        { value: 'stop', label: 'Stop' },
      ],
      freeText: true,
      recommended: 'recommended',
      door: 'two-way',
      flag: '--answer "<text>" or --answer recommended (earlier answers are saved), --yes for every recommended answer, --lock or --stop',
    },
    signal,
  );
}

/**
 * `ceiling` says how far an unfinished interview has come. Nothing is recommended there, nor where the gate is to be skipped:
 * a preference would otherwise keep the interview going for ever, or lead to an approval with no word from the person.
 */
export async function askToLock(
  text: string,
  { skipGate }: SparState,
  ceiling: string | undefined,
  { asker, signal }: ReviewHost,
): Promise<InterviewEnd | 'go-on'> {
  const lacking = gapsIn(text).map(({ lacks }) => lacks);
  const answer = await asker.ask(
    {
      kind: REVIEW_QUESTIONS.lock,
      prompt: [ceiling, 'Lock the plan for review?'].filter(Boolean).join(' '),
      detail: lacking.length
        ? `It still lacks ${lacking.join(', ')}.`
        : 'It has a goal, an approach, its decisions, an out-of-scope list and a checklist with checks.',
      choices: [
        { value: 'lock', label: 'Lock it' },
        { value: 'go-on', label: 'Go on with the interview', suggests: { detail: 0.8 } },
        { value: 'stop', label: 'Stop' },
      ],
      recommended: ceiling || skipGate ? undefined : lacking.length ? 'go-on' : 'lock',
      door: skipGate ? 'one-way' : 'two-way',
      flag: '--lock, --go-on or --stop',
    },
    signal,
  );
  return answer ?? 'pause';
}

async function offerAdr(
  context: ReviewContext,
  spar: SparState,
  { title, text }: NonNullable<SparState['adr']>,
  { asker, signal }: ReviewHost,
): Promise<void> {
  const answer = await asker.ask(
    {
      kind: REVIEW_QUESTIONS.adr,
      prompt: `Record this as an ADR? ${title}`,
      detail: text,
      choices: [
        { value: 'yes', label: 'Record it', suggests: { architecture: 0.8 } },
        { value: 'no', label: 'No', suggests: { architecture: 0.3 } },
      ],
      recommended: 'yes',
      door: 'two-way',
      flag: '--adr yes|no',
    },
    signal,
  );
  if (answer === 'yes') {
    const path = await recordAdr(context.run.root, title, text);
    context.say?.(`Wrote ${path}.`);
  }
  spar.adr = undefined;
  await context.save();
}
