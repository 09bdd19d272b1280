import type { Asker } from '../base/ask';
import { hasConsent } from '../models/consent';
import { ModelError, type ModelSource } from '../models/model';
import { chosenAgent, NO_MODEL, type SettingName } from '../models/settings';
import { modelSource } from '../models/source';
import type { ModelOptions } from './options';

const VARIABLES: Readonly<Record<SettingName, string>> = {
  endpoint: 'PLANPROOF_ENDPOINT',
  name: 'PLANPROOF_MODEL',
  protocol: 'PLANPROOF_PROTOCOL',
  agentCli: 'PLANPROOF_AGENT_CLI',
  timeoutSeconds: 'PLANPROOF_MODEL_TIMEOUT',
  tokenBudget: 'PLANPROOF_TOKEN_BUDGET',
};

/** What one flag or variable says by itself. `NAME@URL` names an endpoint too. */
function settingsIn(choice: string): Partial<Record<SettingName, string>> {
  const [, name = choice, endpoint] = /^(.*?)@(https?:\/\/.*)$/i.exec(choice.trim()) ?? [];
  return endpoint ? { name, endpoint } : { name };
}

/** The model that the flag or the environment chooses. No file of a repository can, and there is no default endpoint. */
export function cliModels(
  asker: Asker,
  { model, allowModel }: ModelOptions = {},
  env: NodeJS.ProcessEnv = process.env,
): ModelSource {
  const flag = model === false ? NO_MODEL : model;
  const chosen = settingsIn(flag ?? env[VARIABLES.name] ?? '');
  // The flag's agent goes before an endpoint in the environment.
  if (chosenAgent({ name: flag })) chosen.endpoint = '';
  const choiceLabel = flag === undefined ? VARIABLES.name : '--model';
  const missing = chosen.name
    ? `${choiceLabel} names no agent and no endpoint: give it claude, codex, NAME@URL or none, or set ${VARIABLES.endpoint}.`
    : `No model is set up: set ${VARIABLES.name}, or pass --model, as claude, codex, NAME@URL or none.`;
  return modelSource({
    env,
    valueOf: (setting) => chosen[setting] ?? env[VARIABLES[setting]],
    labelOf: (setting) => (setting in chosen ? choiceLabel : VARIABLES[setting]),
    apiKey: () => env.PLANPROOF_API_KEY,
    consent: async (destination, signal, forecast) => allowModel || hasConsent(destination, asker, signal, forecast),
    ownModel: () => Promise.reject(new ModelError('unavailable', missing)),
  });
}
