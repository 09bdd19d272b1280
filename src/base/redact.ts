import { unique } from './collections';
import { namedSecrets } from './secrets/named';
import { personalData, privateKeys, secretsOfFile, shapedSecrets } from './secrets/shaped';

export type SecretKind = 'api-key' | 'bearer-token' | 'password' | 'private-key' | 'personal-data';

/** Offsets into the text; `end` is the first one past the secret. */
export interface Secret {
  readonly kind: SecretKind;
  readonly start: number;
  readonly end: number;
}

export interface RedactOptions {
  /** Also e-mail addresses and phone, card, account and social security numbers. */
  readonly personalData?: boolean;
  /** The file that the text is. A bare word is a value in a configuration file and a name in code, and `.env` holds little but secrets. */
  readonly path?: string;
}

const CONFIGURATION =
  /(?:^|[./])(?:env|envrc|ini|cfg|cnf|conf|properties|ya?ml|npmrc|pypirc|credentials)(?:\.(?![cm]?[jt]sx?$|py$|go$|r[sb]$)[\w-]{1,20})?$/i;

/** Replaces each secret with `[REDACTED:<kind>]`. Every line keeps its number. Redact a whole text before cutting a part out of it. */
export function redact(text: string, options?: RedactOptions): string {
  return redactWithKinds(text, options).text;
}

export function redactWithKinds(text: string, options: RedactOptions = {}): { text: string; kinds: SecretKind[] } {
  const secrets = findSecrets(text, options);
  let [result, done] = ['', 0];
  for (const { kind, start, end } of secrets) {
    result += `${text.slice(done, start)}[REDACTED:${kind}]${
      text
        .slice(start, end)
        .match(/\r\n?|\n/g)
        ?.join('') ?? ''
    }`;
    done = end;
  }
  return { text: result + text.slice(done), kinds: unique(secrets.map(({ kind }) => kind)) };
}

/** In order, and none overlaps another. */
function findSecrets(text: string, options: RedactOptions = {}): Secret[] {
  const found = [
    ...privateKeys(text),
    ...shapedSecrets(text),
    ...secretsOfFile(text, options.path ?? ''),
    ...namedSecrets(text, CONFIGURATION.test(options.path ?? '')),
    ...(options.personalData ? personalData(text) : []),
  ];
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    // The end of `user:password@host` only looks like an e-mail address.
    else if (secret.kind !== 'personal-data')
      secrets[secrets.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
  }
  return secrets;
}
