import { PlanproofError } from '../../base/errors';
import type { ReviewContext } from '../../review/context';
import { challengeIssue, raiseOwnIssue, settleIssue } from '../../review/person';
import { REVIEW_MODES, type ReviewMode } from '../../review/terms';
import type { RoundFlags } from './flags';
import { say } from '../terminal';

export interface Settings {
  rounds?: number;
  mode?: ReviewMode;
  grillRounds?: number;
}

/** Takes `rounds=N`, `review=MODE` and `grill_rounds=N` out of a command's words. */
export function readWords(
  words: readonly string[],
  flags: RoundFlags & Pick<Settings, 'grillRounds'>,
): { settings: Settings; rest: string[] } {
  const settings: Settings = { rounds: flags.rounds, mode: flags.review, grillRounds: flags.grillRounds };
  const rest = words.filter((word) => {
    const [, name, value = ''] = /^(rounds|review|grill[_-]rounds)=(.*)$/s.exec(word.toLowerCase()) ?? [];
    if (name === 'review') {
      settings.mode = REVIEW_MODES.find((mode) => mode === value);
      if (!settings.mode)
        throw new PlanproofError('bad-option', `${word} names no reviewer. Use one of ${REVIEW_MODES.join(', ')}.`);
    } else if (name) {
      if (!/^\d{1,6}$/.test(value)) throw new PlanproofError('bad-option', `${word} needs a whole number.`);
      settings[name === 'rounds' ? name : 'grillRounds'] = Number(value);
    }
    return !name;
  });
  return { settings, rest };
}

/** A flag answers its question once; the next asking is about something that the person has not seen. */
export function firstTime(answer: string | undefined): () => string | undefined {
  const answers = [answer];
  return () => answers.pop();
}

/** Carries out `--settle`, `--challenge` and `--issue`. */
export async function actOnIssues(
  context: ReviewContext,
  { settle = [], challenge = [], issue = [] }: RoundFlags,
): Promise<void> {
  for (const id of settle) await settleIssue(context, id);
  for (const given of challenge) {
    const [id = '', reason = ''] = given.split(/:(.*)/s);
    const { ruling } = await challengeIssue(context, id.trim(), reason);
    say(`${id}: ${ruling?.verdict} (${ruling?.by}). ${ruling?.reason}`);
  }
  for (const given of issue) {
    const [, line, words = given] = /^(\d{1,9}):(.*)$/s.exec(given) ?? [];
    say(`Raised ${(await raiseOwnIssue(context, words, line === undefined ? undefined : Number(line))).id}.`);
  }
}
