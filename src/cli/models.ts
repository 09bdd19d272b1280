import type { Asker } from '../base/ask';
import { hasConsent } from '../models/consent';
import { ModelError, type ModelSource } from '../models/model';
import type { SettingName } from '../models/settings';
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

/** The models that the environment sets up. No file of a repository can, and there is no default endpoint. */
export function cliModels(
  asker: Asker,
  { allowModel }: ModelOptions = {},
  env: NodeJS.ProcessEnv = process.env,
): ModelSource {
  return modelSource({
    env,
    valueOf: (setting) => env[VARIABLES[setting]],
    labelOf: (setting) => VARIABLES[setting],
    apiKey: () => env.PLANPROOF_API_KEY,
    consent: async (destination, signal) => allowModel || hasConsent(destination, asker, signal),
    ownModel: () =>
      Promise.reject(
        new ModelError('unavailable', `No model is set up: set ${VARIABLES.endpoint} and ${VARIABLES.name}.`),
      ),
  });
}
