import { parse } from 'jsonc-parser';
import { PlanproofError } from '../base/errors';
import type { Item } from './item';
import type { Plan } from './plan';
import { isEdit } from './reference';
import { has, sentencesOf } from './sentences';

/** What gets saved in place of a plan, by how it begins. A plan may begin so too, and is told by its steps. */
const NOT_PLANS: readonly (readonly [what: string, beginning: RegExp])[] = [
  ['a web page', /^<(?:!doctype html|html)\b/i],
  // {"type": "error", "error": {…}}, <Error><Code>…
  [
    'an error message',
    /^[[{][^]*?"(?:errors?|error_?\w+|detail|message|status_?code)"\s*:|^(?:<\?xml.*?>\s*)?<error\b/i,
  ],
  // API Error: 529, openai.RateLimitError: …, Error code: 429, curl: (6) …
  [
    'an error message',
    /^(?!#)\W{0,4}(?:[\w.]+ ){0,2}[\w.]*(?:error|exception|fatal)(?: code)?\W{0,2}(?:[:(]|\d{3})|^curl: \(/i,
  ],
  // HTTP/1.1 502 Bad Gateway, 404: Not Found
  ['an error message', /^HTTP\S* [45]\d\d\b|^[45]\d\d(?::| [A-Z{]).*\s*$|^Traceback \(most recent call last\)/],
  [
    'an error message',
    /^(?!#).{0,40}\b(?:limit (?:reached|exceeded)|quota exceeded|timed out|internal server error|bad gateway|service unavailable|too many requests|invalid api key|balance is too low|something went wrong|an error occurred)\b/i,
  ],
  [
    "a model's refusal",
    /^(?:(?:I['’]m sorry|I am sorry|sorry|I apologi[sz]e)\b|I(?: can['’]t| cannot|['’]m unable to) (?:help|assist))/i,
  ],
  // null, undefined, TODO
  ['a single word', /^\w+\W*$/],
];
const BEGINNING_LENGTH = 1000;
/** The keys under which an error lists its parts. */
const ERROR_PARTS = /^(?:errors?|details?|loc|path|locations|violations|links|stack)$/i;

const STEP_LISTS = /^(?:steps|tasks|todos|phases|plan)$/i;
/** The tables of `package.json`, its lock file, `tsconfig.json` and `composer.json`. */
const MANIFEST_TABLES = /^(?:(?:dev|peer)Dependencies|dependencies|scripts|engines|packages|compilerOptions|require)$/;

/** Fails with the code `plan-empty` where there is no text, and `plan-not-a-plan` where the text is something else. */
export function requirePlan({ text, items, form }: Plan): void {
  if (form === 'json' && isManifest(parse(text), items))
    throw new PlanproofError(
      'plan-not-a-plan',
      "The text is not a plan: it reads as a project's manifest or settings.",
    );
  const beginning = text
    .trimStart()
    .slice(0, BEGINNING_LENGTH)
    .replace(/^```\w*\s*/, '');
  const what = NOT_PLANS.find(([, pattern]) => pattern.test(beginning))?.[0];
  if (what && !items.some(isStep))
    throw new PlanproofError('plan-not-a-plan', `The text is not a plan: it reads as ${what}, and holds no step.`);
  if (!items.length) throw new PlanproofError('plan-empty', 'The plan has no item to audit.');
}

function isManifest(json: unknown, items: readonly Item[]): boolean {
  const fields = new Map<string, unknown>(Object.entries(json ?? {}));
  const keys = [...fields.keys()];
  if (keys.some((key) => STEP_LISTS.test(key))) return false;
  const isPackage = fields.has('name') && fields.has('version');
  const hasTable = keys.some((key) => MANIFEST_TABLES.test(key) && !Array.isArray(fields.get(key)));
  if (fields.has('compilerOptions') || (isPackage && hasTable)) return true;
  // A plan may list the packages or the scripts that it adds.
  const asksForEdit = items.some(({ references }) => references.some((one) => isEdit(one) && one.force !== 'named'));
  return (isPackage || hasTable) && !asksForEdit;
}

function isStep({ shape, label = '', text, references }: Item): boolean {
  if (shape === 'code' || ERROR_PARTS.test(label)) return false;
  if (shape === 'list-item' || shape === 'row' || STEP_LISTS.test(label)) return true;
  if (references.some((reference) => isEdit(reference) && reference.force !== 'named')) return true;
  return sentencesOf(text).some(([first]) => has(first, 'create', 'add', 'modify', 'replace', 'delete', 'rename'));
}
