import { PlanproofError } from '../base/errors';
import { readJsonFile, updateJsonFile } from '../base/json-file';
import { shorten } from '../base/words';
import { CATALOGUE } from './catalogue';
import { profileFile, registryFile, switchesFile } from './state';
import { PREFERENCES, TRAIT_IDS, TRAITS, UNSET } from './terms';

// Each change refuses what it does not know before any write, and returns one line that says what changed, and to what.

const SWITCHES = { tuning: 'Tuning', review: 'Consensus review in the agent hook' } as const;

export async function setSwitch(name: keyof typeof SWITCHES, on: boolean): Promise<string> {
  const before = await updateJsonFile(switchesFile(), (state) => (state[name] === on ? [] : [[[name], on]]));
  return `${SWITCHES[name]} ${before[name] === on ? 'was already' : 'is now'} ${on ? 'on' : 'off'}.`;
}

export async function setPreference(id: string, value: string): Promise<string> {
  const tunable = CATALOGUE.filter((kind) => kind.tunable).map((kind) => kind.id);
  if (CATALOGUE.some((kind) => kind.id === id && !kind.tunable)) {
    throw new PlanproofError(
      'not-tunable',
      `${id} is always asked, and no preference silences it. Valid questions: ${tunable.join(', ')}.`,
    );
  }
  oneOf('question', id, tunable);
  const preference = oneOf('preference', value, PREFERENCES);
  const before = await updateJsonFile(registryFile(), ({ questions }) =>
    questions[id]?.preference === preference ? [] : [[['questions', id, 'preference'], preference]],
  );
  const isOff = await readJsonFile(switchesFile()).then(
    ({ tuning }) => !tuning,
    () => true,
  );
  const note = isOff && preference !== 'always-ask' ? ' It applies once tuning is enabled.' : '';
  return changeLine(id, before.questions[id]?.preference ?? 'always-ask', preference) + note;
}

export async function declareTrait(name: string, text: string): Promise<string> {
  const trait = oneOf('trait', name, TRAIT_IDS);
  const { label, low, high } = TRAITS[trait];
  const value = /^(?:\d+(?:\.\d*)?|\.\d+)$/.test(text) ? Number(text) : undefined;
  if (value === undefined ? text !== UNSET : value > 1)
    throw new PlanproofError(
      'unknown-value',
      `"${shorten(text, 40)}" is not a number from 0 (${low}) to 1 (${high}), such as 0.7, nor "${UNSET}".`,
    );
  const before = await updateJsonFile(profileFile(), ({ declared }) =>
    declared[trait] === value ? [] : [[['declared', trait], value]],
  );
  return changeLine(`Declared ${label.toLowerCase()}`, before.declared[trait] ?? 'not set', value ?? 'not set');
}

function changeLine(subject: string, before: string | number, after: string | number): string {
  return before === after ? `${subject} was already ${after}.` : `${subject} is now ${after} (was ${before}).`;
}

function oneOf<Value extends string>(noun: string, given: string, valid: readonly Value[]): Value {
  const found = valid.find((value) => value === given);
  if (!found)
    throw new PlanproofError(
      'unknown-value',
      `Unknown ${noun} "${shorten(given, 80)}". Valid ${noun}s: ${valid.join(', ')}.`,
    );
  return found;
}
