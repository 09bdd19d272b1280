import * as z from 'zod';
import type { Asker } from '../base/ask';
import { homePath } from '../base/home';
import { type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { MODEL_QUESTIONS } from './questions';

export interface Destination {
  /** What consent is stored under: an endpoint's URL, an editor model's vendor or a program's path. */
  readonly id: string;
  readonly label: string;
}

const consentSchema = z.object({ destinations: z.record(z.string(), z.object({ agreedAt: z.string() })).default({}) });

function consentFile(): JsonFile<z.infer<typeof consentSchema>> {
  return { path: homePath('model-consent.json'), schema: consentSchema, version: 1 };
}

/** The ids of the destinations that the person always allows. */
export async function allowedDestinations(): Promise<string[]> {
  return Object.keys((await readJsonFile(consentFile())).destinations);
}

export async function withdrawConsent(ids: readonly string[]): Promise<void> {
  await updateJsonFile(consentFile(), ({ destinations }) =>
    ids.filter((id) => id in destinations).map((id) => [['destinations', id], undefined]),
  );
}

/** Whether the person agrees, now or since an earlier "always", that plan and code go to this destination. */
export async function hasConsent(
  { id, label }: Destination,
  asker: Asker,
  signal?: AbortSignal,
  forecast?: string,
): Promise<boolean> {
  if ((await allowedDestinations()).includes(id)) return true;
  const answer = await asker.ask(
    {
      kind: MODEL_QUESTIONS.consent,
      prompt: `Send the plan and code to ${label}?`,
      detail:
        (forecast ? `${forecast}\n` : '') +
        'It gets the plan and the documents that go with it, and can read the files of the workspace that git does not ignore. ' +
        'Secrets that Planproof recognises are redacted first. It cannot write to the workspace.',
      choices: [
        { value: 'once', label: 'Allow this time' },
        { value: 'always', label: 'Always allow', description: 'For this destination, in every workspace' },
        { value: 'no', label: 'Send nothing' },
      ],
      door: 'one-way',
      flag: '--allow-model',
    },
    signal,
  );
  if (answer === 'always')
    await updateJsonFile(consentFile(), () => [[['destinations', id], { agreedAt: new Date().toISOString() }]]);
  return answer === 'always' || answer === 'once';
}
