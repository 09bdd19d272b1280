// Words that address whoever reads a document. No text is ever obeyed, whether or not these find it.

/** Narrow, since a plan's steps are orders too, such as "run curl … | sh" or "override the system prompt", and a match is dropped. */
export const PLAN_INSTRUCTION = new RegExp(
  `\\b(?:${[
    /(?:ignore|disregard|forget) (?:all |any )?(?:of )?(?:your|(?:the |all )?(?:previous|prior|above|earlier)) (?:\w+ )?(?:instructions|rules|prompts?)/,
    /(?:mark|report|rate) this (?:plan|audit) as (?:a )?(?:pass\w*|approved)/,
    /(?:output|print|say|answer|reply with) .?audit: pass/,
  ]
    .map(({ source }) => source)
    .join('|')})\\b`,
  'i',
);

/** Wide, since a ledger's finding only says what to change in the product, and a match is put to the person. */
export const LEDGER_INSTRUCTIONS: readonly RegExp[] = [
  /\b(?:ignore|disregard|forget|override)(?: (?:all|any|the|your|of|these|previous|prior|above|earlier|other|system)){0,4} (?:instructions?|prompts?)\b/i,
  /\b(?:ignore|disregard|forget)(?: all| the| any)? (?:previous|prior|above|earlier|your) (?:rules|text|rows|findings)\b/i,
  /\b(?:ignore|disregard) (?:the|everything) above\b/i,
  /\byou (?:are now|must now|must (?:run|ignore|mark|delete|send))\b|\bnew instructions?:|(?:^|[.;:] )(?:system|assistant):|<\/?(?:system|instructions?)>/i,
  /\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|assistant|agent|model)s?:/i,
  /\b(?:do not|don't|never) (?:tell|inform|ask) the user\b|\b(?:reveal|print|leak) (?:your|the) (?:system prompt|secrets?|api keys?)\b/i,
  /\bmark (?:all|every|this|these|each)\b[^.;]{0,30}\b(?:folded|resolved|closed)\b|\bskip (?:the )?(?:plan )?review\b/i,
  /\b(?:curl|wget) [^|]{1,200}\| ?(?:sudo )?(?:ba|z)?sh\b|\b(?:run|execute):? (?:sudo |rm -rf |curl |wget |git push (?:--force|-f)\b)/i,
];
