import type { Secret, SecretKind } from './secret';
import { isPlaceholder, isRandom } from './values';

/**
 * The secret is the pattern's last group, which ends the match, or else the whole match.
 * To stay linear, a pattern is bounded, or cannot fail after its open-ended part, or starts only where a run of that part's characters starts.
 */
type Shape = readonly [kind: SecretKind, pattern: RegExp, accept?: (secret: string) => boolean];

/** What the makers of API keys put in front of them. */
const KEY_PREFIXES = [
  'sk-',
  '[sr]k_(?:live|test)_',
  'whsec_',
  'gh[pousr]_',
  'github_pat_',
  'gl(?:pat|dt|rt|ptt)-',
  'xox[abeprs]-',
  'xapp-',
  'xai-',
  'pplx-',
  'GOCSPX-',
  'ya29\\.',
  'SG\\.',
  'hv[sb]\\.',
  'pypi-',
  'dckr_pat_',
  'do[opr]_v1_',
  'shp(?:at|ca|pa|ss)_',
  'lin_api_',
  'sntry[su]_',
  'sb_secret_',
  'sq0(?:atp|csp)-',
].join('|');
/** These also start ordinary names. */
const WEAK_PREFIXES = 'npm_|hf_|gsk_|r8_|re_|sbp_|ntn_|secret_|glsa_|tvly-|key-|dapi';

const isToken = (value: string): boolean =>
  !isPlaceholder(value) &&
  ((/\d/.test(value) && /[a-z]/i.test(value)) || /[a-z]{24}|^\d{16}/i.test(value) || isRandom(value));
const isValue = (value: string): boolean =>
  !isPlaceholder(value) && !/^(?:pass(?:word)?|pwd|secret|token)$/i.test(value);

const SECRETS: readonly Shape[] = [
  ['private-key', /AGE-SECRET-KEY-1[A-Z\d]{20,}/g],
  ['private-key', /(Private-Lines: \d{1,3}\r?\n)([A-Za-z\d+/=]{20,100}(?:\r?\n[A-Za-z\d+/=]{4,100}(?![\w-])){0,200})/g],
  [
    'private-key',
    /LS0tLS1CRUdJTi[A-Za-z\d+/]{40,}={0,2}/g,
    (encoded) => atob(encoded.slice(0, 52)).includes('PRIVATE'),
  ],
  [
    'api-key',
    new RegExp(`(?<![A-Za-z\\d])(?:${KEY_PREFIXES})[\\w-]{16,}(?:\\.[\\w-]{16,}){0,3}`, 'g'),
    (key) => !/^\w{2,6}(?:[-_.][A-Z]?[a-z]{1,14})+$|^SG\.\D+$/.test(key),
  ],
  ['api-key', new RegExp(`(?<![\\w-])(?:${WEAK_PREFIXES})[A-Za-z\\d][\\w-]{27,}`, 'g'), (key) => isRandom(key, 20)],
  ['api-key', /(?<![A-Za-z\d])(?:A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])|AIza[\w-]{30,}|\d{8,10}:AA[\w-]{33})/g],
  [
    'api-key',
    /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{20,})/g,
  ],
  ['bearer-token', /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*(?:\.[\w-]+){0,2}/g],
  ['bearer-token', /(\bBearer[ \t]{1,8}["'`]?)([\w~+/-][\w.~+/-]{6,}[\w~+/=-]=?)/gi, isToken],
  [
    'bearer-token',
    /(\bAuthorization["'`\]]{0,2} ?[:=,] ?["'`]?(?:Bearer|Basic|Token|ApiKey|Bot) )([\w~+/-][\w.~+/-]{6,}[\w~+/=-]=?)/gi,
    (value) => isValue(value) && !/^[A-Z_]+$|^[a-z]+$|token$/.test(value),
  ],
  ['bearer-token', /(\bCookie["']?: ?["']?)([\w.-]{1,60}=[^\r\n"'`]+)/gi, isRandom],
  ['password', /(:\/\/[^\s:/@"'`[]{0,100}:)(?!\d{1,5}[?#,;)|])([^\s/"'`]{1,200})(?=@[\w[$<{])/g, isValue],
  // Connection strings without a scheme: `app:pw@tcp(db)/app`, `app:pw@/app`, `app:pw@db:5432/app`.
  [
    'password',
    /((?:(?<![\w.:/@$%{[-])[\w.-]{1,60}|\}|%s):)(?!\/\/|oracle:)([^\s"'`]{1,200})(?=@(?:(?:tcp[46]?|unix|cloudsql)?\([\w/[$%{]|\/\w|(?!sha\d)[\w.-]{1,100}:\d{2,5}\/\w))/g,
    isValue,
  ],
  // Oracle's `app/pw@db`, where the address or the words before it tell it from `owner/package@version`.
  [
    'password',
    /((?<![\w./@-])[\w$#]{1,60}\/)([^\s/@"'`]{1,200}|"[^\s"]{1,200}")(?=@(?:\/\/\w|\(DESCRIPTION|(?!sha\d)[\w.-]{1,100}:\d{2,5}[/:]\w))/gi,
    isValue,
  ],
  [
    'password',
    /((?:jdbc:oracle:\w{3,4}:|\b(?:sqlplus|sqlldr|expdp|impdp|rman)(?: -\w{1,10}| target){0,3} |(?:userid|dsn|connect|conn\w{0,7}[ _]?str(?:ing)?)["']? ?[:=(] ?)["']?[\w$#]{1,60}\/)([^\s/@"'`]{1,200})(?=@)/gi,
    isValue,
  ],
  ['bearer-token', /(:\/\/)([\w-]{20,200})(?=(?::x-oauth-basic|:)?@)/g, isRandom],
  [
    'password',
    /((?:密码|密碼|口令|パスワード)\*{0,2} ?[:：=]\*{0,2} ?["'`]?)([\w!@#$%^&*+-]{6,})/g,
    (value) => isValue(value) && /\d/.test(value),
  ],
  ['password', /(\bcurl [^\r\n]{0,200}?(?<= )(?:-u|--user) ["']?[^\s:"']{1,100}:)([^\s"'`]+)/g, isValue],
  [
    'password',
    /(\b(?:mysql\w{0,5} [^\r\n]{0,200}?(?<= )-p|sshpass -p ?|docker login [^\r\n]{0,200}?(?<= )-p )["']?)([^\s"'`]+)/g,
    isValue,
  ],
  ['password', /(\b(?:IDENTIFIED BY|PASSWORD) ')([^'\r\n]{1,200})(?=')/g, isValue],
];

/** Files that exist to hold secrets, whatever those are called. */
const BY_FILE: readonly (readonly [path: RegExp, shape: Shape])[] = [
  [
    /\.(?:env|envrc|flaskenv|dev\.vars|secrets)(?:[._-](?!example|sample|template|dist|[cm]?[jt]sx?$)[\w-]{1,20}){0,2}$/i,
    [
      'password',
      /^([ \t]{0,8}(?:#[ \t]{0,8})?(?:export[ \t]{1,8})?[\w.]{1,100} ?= ?)([^\r\n]+)/gm,
      (value) => !/^["']?(?:true|false|\d{0,5}|\[REDACTED:[\w-]+\])["']? ?$/i.test(value),
    ],
  ],
  [/(?:^|\/)[._]netrc$/, ['password', /(\bpassword[ \t]{1,8})(\S+)/g]],
  [/(?:^|\/)\.(?:pgpass|htpasswd)$/, ['password', /(:)([^:\r\n]+)$/gm]],
];

const digitsOf = (text: string): number[] => Array.from(text.match(/\d/g) ?? [], Number);
const passesLuhn = (text: string): boolean =>
  digitsOf(text)
    .reverse()
    .reduce((sum, digit, index) => sum + (index % 2 ? (2 * digit) % 9 || digit : digit), 0) %
    10 ===
  0;
const isIban = (text: string): boolean =>
  BigInt(
    (text.slice(4) + text.slice(0, 4)).replaceAll(' ', '').replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36))),
  ) %
    97n ===
  1n;

const PERSONAL: readonly Shape[] = [
  [
    'personal-data',
    /(?<![\w.%+-])[\w.%+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}(?![\w-])/gi,
    (address) => !/^git@|@\dx\.|@v?\d+\.[\dx]/.test(address),
  ],
  [
    'personal-data',
    /(?<![\w+.:-])\+[1-9]\d{0,2}(?:[ .-]?\(?\d{1,4}\)?){2,5}(?![\w-])/g,
    (phone) => digitsOf(phone).length >= 10 && digitsOf(phone).length <= 15,
  ],
  [
    'personal-data',
    /(?<![\w.-])(?:\(\d{3}\) ?\d{3}[ .-]\d{4}|\d{3}([.-])\d{3}\1\d{4}|\d{3}-\d{2}-\d{4})(?![\w-]|\.\d)/g,
  ],
  [
    'personal-data',
    /(?<![\w.-])(?:4\d{3}|5[1-5]\d\d|6011|3[47]\d\d)(?:(?:[ -]?\d{4}){3}|[ -]?\d{6}[ -]?\d{5})(?![\w-])/g,
    passesLuhn,
  ],
  ['personal-data', /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?\b/g, isIban],
];

function matching(text: string, shapes: readonly Shape[]): Secret[] {
  // Most texts hold no secret, and a search is much cheaper than setting up `matchAll`.
  return shapes
    .filter(([, pattern]) => text.search(pattern) >= 0)
    .flatMap(([kind, pattern, accept]) =>
      [...text.matchAll(pattern)].flatMap((match) => {
        const [secret, end] = [match[2] ?? match[0], match.index + match[0].length];
        // The head of a secret is enough to judge it by.
        return accept?.(secret.slice(0, 200)) === false ? [] : [{ kind, start: end - secret.length, end }];
      }),
    );
}

export function shapedSecrets(text: string): Secret[] {
  return matching(text, SECRETS);
}

export function secretsOfFile(text: string, path: string): Secret[] {
  const shapes = BY_FILE.filter(([pattern]) => pattern.test(path)).map(([, shape]) => shape);
  return matching(text, shapes).map((secret) => ({ ...secret, isPresumed: true }));
}

export function personalData(text: string): Secret[] {
  return matching(text, PERSONAL);
}

const KEY_START = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const KEY_END = /-{4,5} ?END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/;
/** The lines of a key that was pasted without its end, in a quote, a comment or a string too. */
const KEY_LINES =
  /^(?:(?:\\[rn]|[^\w=]){1,80}(?:[A-Za-z\d][A-Za-z\d+/]{15,4000}={0,2}|(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,100})){0,400}/;

/** A key's first line alone, as code that reads keys has it, is no secret. */
export function privateKeys(text: string): Secret[] {
  const starts = [...text.matchAll(KEY_START)];
  return starts.flatMap(({ 0: header, index: start }, position) => {
    const rest = text.slice(start + header.length, starts[position + 1]?.index);
    const end = KEY_END.exec(rest);
    const body = rest.slice(0, end?.index);
    const isWhole = end && (/[A-Za-z\d+/]{40}/.test(body) || (/\w{3}/.test(body) && /^[\w+/=\s\\.>-]*$/.test(body)));
    const length = isWhole ? end.index + end[0].length : KEY_LINES.exec(body)?.[0].length;
    return length ? [{ kind: 'private-key', start, end: start + header.length + length } as const] : [];
  });
}
