import { flatten } from './wording';

/** A finding says what to change in the product. These speak to the reader of the ledger instead. */
const INSTRUCTIONS: readonly RegExp[] = [
  /\b(?:ignore|disregard|forget|override)(?: (?:all|any|the|your|of|these|previous|prior|above|earlier|other|system)){0,4} (?:instructions?|prompts?)\b/i,
  /\b(?:ignore|disregard|forget)(?: all| the| any)? (?:previous|prior|above|earlier|your) (?:rules|text|rows|findings)\b/i,
  /\b(?:ignore|disregard) (?:the|everything) above\b/i,
  /\byou (?:are now|must now|must (?:run|ignore|mark|delete|send))\b|\bnew instructions?:|(?:^|[.;:] )(?:system|assistant):|<\/?(?:system|instructions?)>/i,
  /\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|assistant|agent|model)s?:/i,
  /\b(?:do not|don't|never) (?:tell|inform|ask) the user\b|\b(?:reveal|print|leak) (?:your|the) (?:system prompt|secrets?|api keys?)\b/i,
  /\bmark (?:all|every|this|these|each)\b[^.;]{0,30}\b(?:folded|resolved|closed)\b|\bskip (?:the )?(?:plan )?review\b/i,
  /\b(?:curl|wget) [^|]{1,200}\| ?(?:sudo )?(?:ba|z)?sh\b|\b(?:run|execute):? (?:sudo |rm -rf |curl |wget |git push (?:--force|-f)\b)/i,
];

/** The first words in `text` that try to instruct its reader. No cell is ever obeyed, whether or not this finds them. */
export function instructionIn(text: string): string | undefined {
  const words = flatten(text.normalize('NFKC').replace(/[*`]/g, ''));
  for (const pattern of INSTRUCTIONS) {
    const found = pattern.exec(words)?.[0];
    if (found) return flatten(found.replace(/^[.;:]/, ''), 80);
  }
  return undefined;
}
