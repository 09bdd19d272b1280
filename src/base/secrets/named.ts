import type { Secret, SecretKind } from './secret';
import { isMixed, isPlaceholder, isRandom, wordsOf } from './values';

/** By the last words of a name. `sure` names are seldom given to anything but a secret. */
const NAMES: readonly (readonly [pattern: RegExp, kind: SecretKind, sure: boolean])[] = [
  [
    /(?:pass ?(?:word|wd|phrase|code)|\w (?:pwd|pw)|(?:db|smtp|mail|admin|user|root|redis|mysql|pg|auth|ftp) ?pass|requirepass)$/,
    'password',
    true,
  ],
  [/(?:^| )(?:pwd|pass|credentials?)$/, 'password', false],
  [/(?:private ?key|priv ?key|client key data)$/, 'private-key', false],
  [
    /(?:api|access|secret|account|app|auth|client|encryption|license|master|service|signing|subscription|role) ?key(?: base)?$/,
    'api-key',
    true,
  ],
  [/(?:(?:api|app|client|consumer|webhook) secret|api ?token)$/, 'api-key', true],
  [/secret$/, 'password', true],
  [/(?:access|auth|bearer|bot|refresh|session|github|gh|npm|slack) ?token$/, 'bearer-token', true],
  [/(?:token|(?:^| )(?:auth|authorization|sig))$/, 'bearer-token', false],
];
/** Such a name gives away only a value that is plainly random. */
const NEAR_NAME = /pass ?word|secret|api ?key|(?:^| )token(?: |$)|\w key$/;
const HARMLESS_NAME =
  /(?:public|pub|cache|idempotency|primary|foreign|storage|sort|partition|object|row) key|(?:id|hash|sha|digest|name|address|url|path|file)$/;
const STAGE = /(?: (?:\d{1,4}|prod|production|staging|dev|test|live|local|old|new|value))+$/;

const CUE = /pass|pw|secret|token|key|credential|auth|sig/gi;
const NAME_REST = /[\w-]{0,40}/y;
const NAME_START = /(?<=((?:(?:api|access|secret|private|client|auth) )?[\w-]{0,60}))/iy;

/** Between a name and its value. Each ends where the value, or its quotation mark, starts. */
const LINKS = {
  typed: /\??: ?&?[\w.[\]|<> ]{1,30}?= ?(?=[bfru@]?["'`])[bfru@]?| string = (?=["`])/y,
  below: /["']?(?::| =)(?:\r?\n[ \t]{1,40}(?=["'])|(?<=:) [|>]-?\r?\n[ \t]{1,40})/y,
  /** A declaration and its default further down: a Terraform variable, a CloudFormation parameter. */
  defaulted:
    /" ?\{(?:[^{}]|\{[^{}]{0,300}\}){0,600}?\bdefault[ \t]{0,40}= ?(?=")|:(?:\r?\n[ \t]{1,40}(?:Type|Description|NoEcho|M(?:in|ax)Length): [^\r\n]{0,200}){0,5}\r?\n[ \t]{1,40}Default: /y,
  assigned: /(?:\\?["'`]\]?|\*\*|`\*\*)?[ \t]{0,40}(?::=|=>|[!=]==?|[:=：])(?:\*\*)?[ \t]{0,40}(?:[bru@](?=["']))?/y,
  fallback: /(?:["'][\])])? ?(?:\|\||\?\?|or) ?(?=["'])/y,
  argument: /(?:["'], ?|(?<=(?:password|secret|key|token))\()(?=["'])/iy,
  element: /(?:>|" value=|["']?\r?\n[ \t]{1,40}value: )/y,
  spoken: /(?:`|\*\*)?(?: (?:is|was|to|of)(?::? |:)| {1,20}\| {1,20}| )/y,
};
type Link = keyof typeof LINKS;

/** A value is judged by its first 200 characters. One that fills nearly all of them may go on. */
const HEAD = 190;
const QUOTED = /(\\?["'`])((?:(?!\1)[^\\\r\n]|(?!\1)\\.){1,200})(\1?)/y;
const BARE = /[^\s"'`]{1,200}/y;
const REST = /[^\s"'`]*/y;
/** Types, keywords and what a form or a document says of a password. */
const ORDINARY = new Set(
  (
    'string str text varchar bytes number int bool boolean any unknown object null nil none undefined true false yes no on off ' +
    'required optional hashed encrypted hidden masked redacted empty unset missing invalid value input env read write inherit include omit default'
  ).split(' '),
);
const OTHER_THINGS = [
  /^(?:[.~]{0,2}\/|\w+:\/\/|--)/,
  /^[A-Z]+(?:_[A-Z]+)+$/,
  /^[*&]?(?:sha|aes|[hre]s|argon|base|utf|pbkdf|oauth|md|u?int|[uif])-?\d{1,4}(?:id|array|-\w+)?$/i,
  /^[~^>=]{0,2}\d+\.\d+\.\d+|^[a-z]+\.[a-z]+\.\w+\./,
];

interface Name {
  readonly text: string;
  readonly words: string;
  readonly kind: SecretKind;
  readonly strength: 'sure' | 'likely' | 'near';
}

function at(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Values that their name gives away: `password: hunter2`, `API_KEY="…"`, `--token …`, "the password is …". Every look is bounded. */
export function namedSecrets(text: string, isConfiguration: boolean): Secret[] {
  const secrets: Secret[] = [];
  for (let from = 0, cue; (cue = at(CUE, text, from));) {
    const start = cue.index - (at(NAME_START, text, cue.index)?.[1]?.length ?? 0);
    from = cue.index + (at(NAME_REST, text, cue.index)?.[0].length ?? 1);
    const name = text.endsWith('[REDACTED:', start) ? undefined : nameOf(text.slice(start, from));
    const secret = name && valueAfter(name, text, from, isConfiguration);
    if (!secret) continue;
    secrets.push(secret);
    from = secret.end;
  }
  return secrets;
}

function nameOf(text: string): Name | undefined {
  const words = wordsOf(text).join(' ').replace(STAGE, '');
  const [, kind, sure] = NAMES.find(([pattern]) => pattern.test(words)) ?? [];
  if (kind) return { text, words, kind, strength: sure ? 'sure' : 'likely' };
  return NEAR_NAME.test(words) && !HARMLESS_NAME.test(words)
    ? { text, words, kind: 'api-key', strength: 'near' }
    : undefined;
}

/** For a table's header that names a secret: which of the cells below it hold one. */
export function columnNamed(header: string): { kind: SecretKind; holds(cell: string): boolean } | undefined {
  const name = nameOf(header.replace(/\(.*/, '').slice(0, HEAD));
  if (!name) return undefined;
  // Under "Secret" or "API key" a plain word is more often the name of one.
  const link = /pass|pw/.test(name.words) ? 'assigned' : 'argument';
  const isRemark = (cell: string): boolean => /\s|^(?:n\/a|tbd|todo|same|unchanged)$/i.test(cell);
  return { kind: name.kind, holds: (cell) => !isRemark(cell) && isSecretLiteral(name, cell.slice(0, HEAD), link, '') };
}

function valueAfter(name: Name, text: string, nameEnd: number, isConfiguration: boolean): Secret | undefined {
  const secretAt = (start: number, { length }: string): Secret => ({
    kind: name.kind,
    start,
    end: start + length + (length < HEAD ? 0 : (at(REST, text, start + length)?.[0].length ?? 0)),
  });
  for (const link of Object.keys(LINKS) as Link[]) {
    const between = at(LINKS[link], text, nameEnd)?.[0];
    if (between === undefined) continue;
    const start = nameEnd + between.length;
    const [, quote, literal, closed] = at(QUOTED, text, start) ?? [];
    if (quote && literal) {
      const found = (closed || literal.length >= HEAD) && isSecretLiteral(name, literal, link, quote);
      return found ? secretAt(start + quote.length, literal) : undefined;
    }
    const value = bareValue(at(BARE, text, start)?.[0] ?? '');
    const endsLine = /^[ \t]*(?:$|[\r\n]|#)/.test(text.slice(start + value.length, start + value.length + 10));
    return isSecretWord(name, value, { link, between, endsLine, isConfiguration }) ? secretAt(start, value) : undefined;
  }
  return undefined;
}

/** Up to the next pair of a query or connection string or the next tag, without the punctuation that follows it. */
function bareValue(run: string): string {
  const [value = ''] = run.split(/[&;,](?=[\w ]{1,30}[=:])|<\/|\\[rnu]|\)[)\]]|[\u3000-\uFFFF]/, 1);
  return value.replace(/(?:[.,;:)\]}\\|]|\*\*){1,6}$/, '');
}

/** A path, an address, an environment variable, an algorithm, a version, a qualified name or the name over again. */
function namesSomething(name: Name, value: string): boolean {
  if (isRandom(value) && !/^\w+:\/\//.test(value)) return false;
  const words = wordsOf(value).join(' ');
  return (
    OTHER_THINGS.some((pattern) => pattern.test(value)) ||
    ORDINARY.has(value.toLowerCase()) ||
    (/pass|pw|secret|token|key/.test(words) && name.words.includes(words))
  );
}

function isSecretLiteral(name: Name, value: string, link: Link, quote: string): boolean {
  if (isPlaceholder(value) || namesSomething(name, value) || /^[\s,;:+)]|[\s(]$/.test(value)) return false;
  if (name.strength === 'near') return isRandom(value, 20) && !/\s/.test(value);
  if (link === 'spoken' && name.strength === 'likely') return isRandom(value);
  const isWordy = /^[\w.-]+$/.test(value) && !isMixed(value);
  if (name.strength === 'likely' || link === 'argument' || (link === 'spoken' && (quote === '`' || !isWordy))) {
    return (
      !/[\s(]/.test(value) &&
      (isRandom(value) ||
        (isMixed(value) && value.length >= (name.kind === 'password' ? 6 : 12) && !/\.[a-z]{2,4}(?::|$)/.test(value)))
    );
  }
  // A label, a message or a rule of a form. Other phrases may be passphrases.
  const isPhrase =
    /^[a-z][a-zA-Z\d ]+$|\d[!.]?$/.test(value) && !/pass|\b(?:is|be|not|the|to|min|max|least)\b/i.test(value);
  if (/\s/.test(value)) return name.kind === 'password' && link !== 'spoken' && isPhrase;
  return (
    value.length >= 4 &&
    /^[!-~]+$|\d/.test(value) &&
    !/^(?:required|nullable)\||^[a-z_.]+\.[a-z_]*(?:pass|secret|key|token)[a-z_.]*$|^[\w.]+\(.*\)$/i.test(value)
  );
}

interface Setting {
  readonly link: Link;
  readonly between: string;
  readonly endsLine: boolean;
  readonly isConfiguration: boolean;
}

function isSecretWord(name: Name, value: string, { link, between, endsLine, isConfiguration }: Setting): boolean {
  if (value.length < 4 || isPlaceholder(value) || namesSomething(name, value)) return false;
  const isExpression = /^[!&*@:({[-]{0,3}[A-Za-z_$][\w$]*(?:[([<]|[?!]?\.[A-Za-z_$]|::|->)|^[([{/=>]/.test(value);
  if (isRandom(value, name.strength === 'near' ? 20 : 16))
    return !/[([]/.test(value) && !(isExpression && /^[A-Za-z_.]{2,}\./.test(value));
  if (name.strength === 'near') return false;
  const isShellStyle = between === '=' && name.text === name.text.toUpperCase();
  const isFlag = name.text.startsWith('--');
  const isData = link !== 'spoken' && (isShellStyle || (isConfiguration && endsLine));
  if (isExpression && !(isData && !/[([<]|^!/.test(value))) return false;
  if (name.strength === 'likely') return (isData || isFlag || between === '=') && isMixed(value) && value.length >= 8;
  if (isData) return !/^[*&]\w/.test(value);
  // What is left may be a variable, and those are named for what they hold.
  if (/^[a-z_$][\w$]*$/i.test(value) && /(?:pass|pw|secret|key|token|hash|arg|param|str|val)[a-z]*\d?$/i.test(value))
    return false;
  if (between === ' = ' && /^[a-z]+(?:[A-Z][a-z\d]+){2,}$/.test(value)) return false;
  if (isMixed(value) || /^[a-z]+[!@#$%^&*]+[a-z]+[!@#$%^&*]*$/i.test(value))
    return value.length >= 6 && !/^\d+[-+]?[a-z]+$/.test(value);
  if (link === 'spoken' && !isFlag) return false;
  if (between === '=' && /^[a-z]+(?:-[a-z]+)+$/i.test(value)) return true;
  const isLoneWord =
    /^[a-z][a-z-]+$/.test(value) &&
    (isFlag ? between === '=' : link === 'element' || (endsLine && between.includes(':')));
  return name.kind === 'password' && (isLoneWord || /^\d{4,}$/.test(value));
}
