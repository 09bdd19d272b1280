import * as z from 'zod';
import { ModelError } from './model';

export const AGENT_NAMES = ['codex', 'claude'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];
/** The name of the choice to have no model. */
export const NO_MODEL = 'none';

const NOT_A_URL = 'must be an http or https URL with no password, query or fragment';
const optional = z
  .string()
  .trim()
  .optional()
  .transform((text) => text || undefined);

const settingsSchema = z.object({
  endpoint: optional.refine((url) => url === undefined || !endpointProblem(url), NOT_A_URL),
  name: optional,
  protocol: z.enum(['auto', 'openai', 'anthropic'], 'must be auto, openai or anthropic').default('auto'),
  agentCli: optional,
  timeoutSeconds: z.coerce
    .number('must be a number of seconds')
    .positive('must be above 0')
    .max(86_400, 'must be a day at most')
    .default(300),
  tokenBudget: z.coerce.number('must be a number of tokens').min(2000, 'must be 2000 or more').default(100_000),
});

export type ModelSettings = z.infer<typeof settingsSchema>;
export type SettingName = keyof ModelSettings;
export type ModelLimits = Pick<ModelSettings, 'timeoutSeconds' | 'tokenBudget'>;

/** Where a host keeps the settings, and what a person knows each of them as. */
export interface SettingsStore {
  valueOf(setting: SettingName): unknown;
  labelOf(setting: SettingName): string;
}

export function readSettings(store: SettingsStore): ModelSettings {
  const given = settingsSchema
    .keyof()
    .options.map((name) => [name, store.valueOf(name)])
    .filter(([, value]) => value !== '' && value !== null);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(given));
  if (data) return data;
  throw new ModelError(
    'unavailable',
    error.issues.map(({ path, message }) => `${store.labelOf(path[0] as SettingName)} ${message}.`).join(' '),
  );
}

export function isNoModel(name: unknown): boolean {
  return typeof name === 'string' && name.trim().toLowerCase() === NO_MODEL;
}

/** Beside an endpoint, the name is that of one of its models. */
export function chosenAgent({
  name,
  endpoint,
}: Partial<Pick<ModelSettings, 'name' | 'endpoint'>>): AgentName | undefined {
  return endpoint ? undefined : AGENT_NAMES.find((agent) => agent === name?.toLowerCase());
}

export function endpointProblem(text: string): string | undefined {
  if (!URL.canParse(text)) return NOT_A_URL;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash
    ? undefined
    : NOT_A_URL;
}
