import type { Asker, Question } from '../base/ask';
import { causeOf } from '../base/errors';
import { type JsonEdit, readJsonFile, updateJsonFile } from '../base/json-file';
import { type Profile, profileFile, registryFile, switchesFile } from './state';
import { type Preference, TRAIT_IDS } from './terms';

/**
 * Puts a person's preferences in front of a host's asker, and notes their answers for the profile, both only while tuning is on.
 * `say` gets one line for each answer taken unasked. State that cannot be read silences nothing.
 */
export function tunedAsker(inner: Asker, say: (line: string) => void): Asker {
  return {
    async ask(question, signal) {
      signal?.throwIfAborted();
      const preference = await preferenceFor(question).catch((error: unknown) =>
        say(`Your preferences were not applied. ${causeOf(error)}`),
      );
      if (preference && isSilenced(question, preference)) {
        say(takenUnasked(question, preference));
        return question.recommended;
      }
      const answer = await inner.ask(question, signal);
      if (preference && answer !== undefined) {
        await updateJsonFile(profileFile(), (profile) => observation(profile, question, answer)).catch(
          (error: unknown) => say(`Your answer stands, but was not added to your profile. ${causeOf(error)}`),
        );
      }
      return answer;
    },
  };
}

/** Undefined while tuning is off. */
async function preferenceFor({ kind }: Question): Promise<Preference | undefined> {
  if (!(await readJsonFile(switchesFile())).tuning) return undefined;
  return (await readJsonFile(registryFile())).questions[kind.id]?.preference ?? 'always-ask';
}

function isSilenced({ kind, recommended, door }: Question, preference: Preference): boolean {
  if (!kind.tunable || recommended === undefined) return false;
  return preference === 'never-ask' || (preference === 'ask-only-for-one-way' && door === 'two-way');
}

/** At a one-way door the line also gives the answer's terms, which the person would have read in the question. */
function takenUnasked({ kind, prompt, choices, recommended, door }: Question, preference: Preference): string {
  const choice = choices.find(({ value }) => value === recommended);
  const line = `${prompt} Took the recommended answer, "${choice?.label ?? recommended}", since ${kind.id} is set to ${preference}.`;
  return door === 'one-way' && choice?.description ? `${line} ${choice.description}` : line;
}

function observation({ observed, answers }: Profile, question: Question, answer: string): JsonEdit[] {
  const suggests = question.choices.find(({ value }) => value === answer)?.suggests ?? {};
  const edits = TRAIT_IDS.flatMap((trait): JsonEdit[] => {
    const [value, { mean = 0, samples = 0 } = {}] = [suggests[trait], observed[trait]];
    if (value === undefined) return [];
    const moved = Number((mean + (value - mean) / (samples + 1)).toFixed(6));
    return [
      [['observed', trait, 'mean'], moved],
      [['observed', trait, 'samples'], samples + 1],
    ];
  });
  if (!question.kind.tunable || question.recommended === undefined) return edits;
  const { answered = 0, followed = 0 } = answers[question.kind.id] ?? {};
  return [
    ...edits,
    [['answers', question.kind.id, 'answered'], answered + 1],
    [['answers', question.kind.id, 'followed'], followed + Number(answer === question.recommended)],
  ];
}
