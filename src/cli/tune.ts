import { declareTrait, setPreference, setSwitch } from '../tune/change';
import { inspectTuning } from '../tune/inspect';
import { signed, TRAITS } from '../tune/terms';
import type { TraitTracks, TunedQuestion } from '../tune/view';
import { columns, print, printJson, say } from './terminal';

const TUNING_IS_OFF =
  'Tuning is off: every question is asked, and no answer is noted. Turn it on with: planproof tune enable';

export const turn = (name: 'tuning' | 'review', on: boolean): Promise<void> => setSwitch(name, on).then(print);
export const set = (id: string, preference: string): Promise<void> => setPreference(id, preference).then(print);
export const declare = (trait: string, value: string): Promise<void> => declareTrait(trait, value).then(print);

export async function inspect(format: 'text' | 'json'): Promise<void> {
  const tuning = await inspectTuning();
  const { switches, questions, traits, folder, problems } = tuning;
  if (format === 'json') {
    printJson(tuning);
  } else {
    print(
      [
        switches && (switches.tuning ? 'Tuning is on.' : TUNING_IS_OFF),
        questions && questionTable(questions),
        traits && traitTable(traits),
        questions && suggestions(questions),
        `Stored in ${folder}`,
      ]
        .filter(Boolean)
        .join('\n\n'),
    );
  }
  for (const problem of problems) say(`planproof: ${problem}`);
  if (problems.length) process.exitCode = 2;
}

function questionTable(questions: readonly TunedQuestion[]): string {
  const ordered = questions.toSorted((a, b) => Number(!a.preference) - Number(!b.preference));
  const rows = ordered.map(({ id, preference, summary }) => [id, preference ?? '(not tunable)', summary]);
  return `${columns([['Question', 'Preference', 'What it asks'], ...rows])}\nA question that comes with no recommended answer is asked under any preference.`;
}

function traitTable(traits: readonly TraitTracks[]): string {
  return columns([
    ['Trait', 'Declared', 'Observed', 'Answers', 'Gap', 'From 0 to 1'],
    ...traits.map(({ id, declared, observed, samples, gap }) => [
      id,
      declared?.toFixed(2) ?? '-',
      observed?.toFixed(2) ?? '-',
      String(samples),
      gap === undefined ? '-' : signed(gap),
      `${TRAITS[id].label}: ${TRAITS[id].low} … ${TRAITS[id].high}`,
    ]),
  ]);
}

function suggestions(questions: readonly TunedQuestion[]): string {
  return questions
    .flatMap(({ id, suggestion }) =>
      suggestion
        ? [`${id}: ${suggestion.reason} To stop being asked: planproof tune set ${id} ${suggestion.preference}`]
        : [],
    )
    .join('\n');
}
