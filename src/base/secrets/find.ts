import { cached } from '../collections';
import { textCache } from '../text-cache';
import { kubernetesSecrets } from './kubernetes';
import { namedSecrets } from './named';
import type { Secret } from './secret';
import { personalData, privateKeys, secretsOfFile, shapedSecrets } from './shaped';
import { columnSecrets } from './tables';

export interface FindOptions {
  /** Also e-mail addresses and phone, card, account and social security numbers. */
  readonly personalData?: boolean;
  /** The file that the text is. A bare word is a value in a configuration file and a name in code, and `.env` holds little but secrets. */
  readonly path?: string;
}

const CONFIGURATION =
  /(?:^|[./])(?:env|envrc|vars|ini|cfg|cnf|conf|properties|ya?ml|npmrc|pypirc|credentials)(?:\.(?![cm]?[jt]sx?$|py$|go$|r[sb]$)[\w-]{1,20})?$/i;
const CACHED_CHARACTERS = 8_000_000;

/** The editor audits a plan again at each keystroke, and nearly all of its texts are the same as before. */
const results = textCache<string, readonly Secret[]>({
  max: 50_000,
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (_secrets, key) => key.length,
});

/** What the text itself gives away as a secret, by a shape, a name or a place. They may overlap. */
export function findSecrets(text: string, { path = '', personalData: isWanted }: FindOptions): readonly Secret[] {
  return cached(results, `${isWanted} ${path}\0${text}`, () => [
    ...privateKeys(text),
    ...shapedSecrets(text),
    ...secretsOfFile(text, path),
    ...namedSecrets(text, CONFIGURATION.test(path)),
    ...kubernetesSecrets(text),
    ...columnSecrets(text, path),
    ...(isWanted ? personalData(text) : []),
  ]);
}
