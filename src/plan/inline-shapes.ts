import type { Fragment, SymbolEdit } from './edit';
import type { Item } from './item';
import type { SymbolReference } from './reference';
import { says } from './sentences';

/** The new form that code in a sentence gives a declaration. */
export type Shape = Pick<SymbolEdit, 'parameters' | 'result' | 'members' | 'isHidden'>;

const LEAD_LENGTH = 120;
const ADDS_PARAMETER = /\badd(?: an?)?(?: new)? required\b[^.]* (?:param|arg)\w* to(?: the)? `[\w.:]*$/i;
const GAINS_PARAMETER = /^(?:\(\))?` (?:gains|gets|takes|now takes) an?(?: new)? required\b[^.]* (?:param|arg)/i;
const GIVES_SIGNATURE =
  /(?:\bsignature\b(?:[^.,`]|`[^`.]*`)* (?:to|becomes|→)|\bnew signature:?)\**\s+`(?:\w+ )*[\w.:]*$/i;
/** These promise a signature only where it has its types. */
const PROMISES =
  /(?:\b(?:becomes|is now)|\b(?:change|update|extend|widen)\b[^.]*` to|`\s*(?:→|->))\s+`(?:\w+ )*[\w.:]*$/i;
const HIDES = /\b(?:stop exporting|un-?export|(?:remove|drop) (?:the )?`?export`?(?: keyword)? (?:from|on|of)) `$/i;
const SIGNATURE = /^(\w+(?:<[^`()]*>)?\()((?:[^`()]|\((?:[^`()]|\([^`()]*\))*\))*)\)/;
const TYPED = /\w\??: *\S|\w [*[\]]*[\w$]|\*\w/;
const ELIDED = /\.{3}\s*(?:,|$)|…/;
const CHANGES = /\b(?:change|widen|narrow|update)\b[^.`]*`[\w.:]*$/i;
const RESULT = /^(?:\(\))?`(?:'s)? (?:return(?: type)?\W* (?:from `[^`]+` )?to|to return) `([^`]+)`/;
const RESULT_OF = /\breturn type of `[\w.:]*$/i;
const RESULT_AFTER = /^(?:\(\))?` (?:from `[^`]+` )?to `([^`]+)`/;
const BRACES = /^(\w+(?: struct| interface)? ?\{)([^`{}]*)\}`/;
const MEMBER = String.raw`\x60(?:#\[[^\]\x60]*\] |pub |readonly |async )*(?:fn )?\w+(?:\??: |\([^\x60]*\)[^\x60]| [*[\]\w.]+\x60)[^\x60]*?\x60?`;
const ADDED_TO = new RegExp(
  String.raw`\badd (?:an? |the )?(?:new )?(?:required )?(?:field |method )?(${MEMBER})(?: field| method)? to (?:the )?(?:struct |interface |trait )?\x60(?:\w+\.)?$`,
  'i',
);
const GAINS = /^` (?:struct |interface |trait )?(?:gains|gets) (?:an? )?(?:new )?(?:field |method )?`([^`]+)`/;
const IS_MEMBER = new RegExp(`^${MEMBER}$`);
/** Commas and semicolons inside brackets part nothing. */
const ENTRY = /(?:[^,;<([]|<(?:[^<>]|<[^<>]*>)*>|\([^()]*\)|\[[^\]]*\])+/g;

export function shapeOf(item: Item, reference: SymbolReference): Shape | undefined {
  const at = reference.start - item.start;
  const around: Around = {
    lead: item.text.slice(Math.max(0, at - LEAD_LENGTH), at),
    from: item.text.slice(at),
    rest: item.text.slice(reference.end - item.start),
    isPromised: /^\W*produces\b/i.test(item.text),
  };
  if (HIDES.test(around.lead)) return { isHidden: true };
  const parameters = parametersOf(reference, around);
  const result = resultOf(reference, around);
  const members = /^[A-Z]/.test(reference.name) ? membersOf(item, reference, around) : [];
  if (members.length) return { members };
  return (parameters ?? result) && { parameters, result };
}

interface Around {
  /** The words before the name, those from its start, and those after it. */
  readonly lead: string;
  readonly from: string;
  readonly rest: string;
  /** The item lists what its task produces. */
  readonly isPromised: boolean;
}

/** "Change the signature to `total(cart, user)`", "add a required parameter to `total()`", "Produces: `total(cart: Cart)`". */
function parametersOf(reference: SymbolReference, { lead, from, rest, isPromised }: Around): Shape['parameters'] {
  if (ADDS_PARAMETER.test(lead) || GAINS_PARAMETER.test(rest)) return 'one more';
  const [, opening, text] = SIGNATURE.exec(from) ?? [];
  if (!opening || text === undefined || ELIDED.test(text)) return undefined;
  // "Add signature checks to `load()`" only names the function.
  if (!text && /\badd\b[^.]*$/i.test(lead)) return undefined;
  const isGiven = GIVES_SIGNATURE.test(lead) || ((isPromised || PROMISES.test(lead)) && TYPED.test(text));
  return isGiven ? { start: reference.start + opening.length, text } : undefined;
}

/** "Change `load()` to return `Result<Cart>`", "change the return type of `load` from `Cart` to `Option<Cart>`". */
function resultOf({ end }: SymbolReference, { lead, rest }: Around): Fragment | undefined {
  const match = RESULT_OF.test(lead) ? RESULT_AFTER.exec(rest) : CHANGES.test(lead) ? RESULT.exec(rest) : null;
  return match ? lastSpanOf(match, end) : undefined;
}

/** "Add `coupon: string` to `Cart`", "`Cart` gains `coupon: string`", "Produces: `Cart { …, coupon: String }`". */
function membersOf(item: Item, { start, end }: SymbolReference, { lead, from, rest, isPromised }: Around): Fragment[] {
  const added = ADDED_TO.exec(lead);
  if (added?.[1] && !/^`(?:'s| (?:params|arg|constructor|call))/.test(rest))
    return [{ start: start - lead.length + lead.lastIndexOf(added[1]) + 1, text: added[1].slice(1, -1) }];
  const gained = GAINS.exec(rest);
  if (gained && IS_MEMBER.test(`\`${gained[1]}\``)) return [lastSpanOf(gained, end)];
  const [, opening, inside = ''] = BRACES.exec(from) ?? [];
  // Braces without an elision or a `pub` may as well be a literal.
  const isDeclaration = /…|\.{3}|\bpub /.test(inside) && (isPromised || says(item.text, 'add', 'modify', 'added'));
  if (!opening || !isDeclaration) return [];
  return [...inside.matchAll(ENTRY)]
    .map(({ 0: entry, index }) => ({ start: start + opening.length + index + entry.search(/\S/), text: entry.trim() }))
    .filter(({ text }) => IS_MEMBER.test(`\`${text}\``));
}

/** The code span with which a match ends. `at` is where the plan has the match. */
function lastSpanOf({ 0: whole, 1: text = '' }: RegExpExecArray, at: number): Fragment {
  return { start: at + whole.length - text.length - 1, text };
}
