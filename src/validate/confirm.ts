import { causeOf } from '../base/errors';
import { plural } from '../base/words';
import { type Answers, answerTo, parseAnswers } from './answers';
import { askOrLeave } from './ask';
import { VALIDATE_QUESTIONS } from './questions';
import type { Validation } from './result';
import type { ValidateHost } from './run';
import { questionLines } from './write/summary-text';

const CONFIRM = 'confirm';
const LEAVE = 'leave';

/** Puts all open questions in one prompt. Gives the answers that differ from the proposals, or undefined where nothing was confirmed. */
export async function askToConfirm(validation: Validation, host: ValidateHost): Promise<Answers | undefined> {
  const { questions } = validation;
  const proposals = questions.filter(({ proposed }) => proposed).length;
  const how = `To change or give answers, type them as in ${questions[0]?.key.split('-')[0]}=no. The other proposals are then confirmed.`;
  let problem = '';
  for (;;) {
    const typed = await askOrLeave(
      host.asker,
      {
        kind: VALIDATE_QUESTIONS.proposals,
        prompt: `${problem}${plural(questions.length, 'question')}, ${proposals} with a proposed answer. Is that right?`,
        detail: [...questionLines(validation), how].join('\n'),
        choices: [
          { value: LEAVE, label: 'Leave them open' },
          ...(proposals ? [{ value: CONFIRM, label: `Confirm ${plural(proposals, 'proposal')}` }] : []),
        ],
        freeText: true,
        door: 'two-way',
        flag: '--confirm',
      },
      host.signal,
    );
    if (typed === undefined || typed === LEAVE) return undefined;
    if (typed === CONFIRM) return {};
    try {
      const answers = parseAnswers(typed);
      // A mistyped key would otherwise confirm the very proposal that it was meant to change.
      const stray = Object.keys(answers).find((name) => !questions.some(({ key }) => answerTo(key, { [name]: 'yes' })));
      if (!stray) return answers;
      problem = `No open question has the key ${stray}. `;
    } catch (error) {
      problem = `${causeOf(error)} `;
    }
  }
}
