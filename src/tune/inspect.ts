import type { QuestionKind, Trait } from '../base/ask';
import { causeOf } from '../base/errors';
import { homePath } from '../base/home';
import { type JsonFile, readJsonFile } from '../base/json-file';
import { CATALOGUE } from './catalogue';
import { type Profile, profileFile, type Registry, registryFile, switchesFile } from './state';
import { TRAIT_IDS } from './terms';
import type { TraitTracks, TunedQuestion, Tuning } from './view';

const ANSWERS_FOR_SUGGESTION = 5;
const SHARE_FOR_SUGGESTION = 0.9;

/** Everything that tuning holds. It writes nothing. */
export async function inspectTuning(): Promise<Tuning> {
  const problems: string[] = [];
  const read = <State>(file: JsonFile<State>): Promise<State | undefined> =>
    readJsonFile(file).catch((error: unknown) => void problems.push(causeOf(error)));
  const [switches, registry, profile] = [
    await read(switchesFile()),
    await read(registryFile()),
    await read(profileFile()),
  ];
  return {
    version: 1,
    folder: homePath(),
    switches: switches && { tuning: switches.tuning, review: switches.review },
    questions: registry && CATALOGUE.map((kind) => tuned(kind, registry, profile)),
    traits: profile && TRAIT_IDS.map((trait) => tracks(trait, profile)),
    problems,
  };
}

function tuned(
  { id, summary, tunable }: QuestionKind,
  registry: Registry,
  profile: Profile | undefined,
): TunedQuestion {
  if (!tunable) return { id, summary };
  const preference = registry.questions[id]?.preference ?? 'always-ask';
  const { answered = 0, followed = 0 } = profile?.answers[id] ?? {};
  if (preference === 'never-ask' || answered < ANSWERS_FOR_SUGGESTION || followed < SHARE_FOR_SUGGESTION * answered)
    return { id, summary, preference };
  return {
    id,
    summary,
    preference,
    suggestion: { preference: 'never-ask', reason: `You took the recommendation ${followed} times of ${answered}.` },
  };
}

function tracks(id: Trait, profile: Profile): TraitTracks {
  const declared = profile.declared[id];
  const { mean = 0, samples = 0 } = profile.observed[id] ?? {};
  const observed = samples ? hundredths(mean) : undefined;
  return {
    id,
    declared,
    observed,
    samples,
    gap: declared === undefined || observed === undefined ? undefined : hundredths(observed - declared),
  };
}

function hundredths(value: number): number {
  return Math.round(100 * value) / 100;
}
