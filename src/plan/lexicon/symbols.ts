// Each pattern is matched against one word or phrase of a sentence.

/** Verbs by which code holds a name. */
export const HOLDS =
  /^(?:ha(?:s|ve)|(?:import|use|call|set|define|declare|export|contain|include|read|mention|render|reference)s?|导入|引入|调用|包含)$/;

/** What a sentence may deny of a name and still mean that the code never says it. */
export const TRACE = /^(?:handling|support|calls?|uses?|usages?|imports?|references?|mentions?|yet|exists?|anywhere)$/;

/** Words that make a statement one about the code as it is, not as the plan leaves it. */
export const TODAY = /^(?:already|currently|today|yet|now|assum\w+|已|已经|已有|当前)$/;

/** After these, "in `a.ts`" is where a use of the name goes, not where the name is. */
export const PUTS_TO_USE =
  /^(?:(?:call|use|reuse|wire|import|invoke|pass|set|mock|test|render|read|emit|throw|raise|return)(?:s|d|ed)?|using|calling|调用|使用)$/;

/** What follows "in" or "to" after these is a means, as often a library's as the project's. */
export const PUTS_INTO_MEANS = /^(?:wrap|store|save|put|persist|record|write|convert|output|emit|register)$/;

export const MEMBER_NOUN = /^(?:methods?|fields?|propert(?:y|ies)|variants?|方法|字段|欄位)$/;

/** Prepositions that put an edit in or beside a declaration. */
export const WITHIN =
  /^(?:in|inside|within|into|to|of|on|after|before|near|above|below|alongside|beside|next to|\P{ASCII}+)$/u;

/** Prepositions that give an edit's place by the code around it. */
export const NEXT_TO = /^(?:inside|within|after|before|above|below|beside|next to|alongside|near)$/;

export const FINDS = /^(?:find|locate|找到)$/;

/** What may stand between a file and the list of its helpers. */
export const BEFORE_HELPERS = /^(?:[(:,—]|own|full|local|private|tests?|including|的)$/;

export const DEFINED = /^(?:is|are|defined|declared|present|\()$/;

export const ASKS_FOR = /^(?:support|surface|enable|allow|accept|need)$/;

/** After a name, these say what it is or does today. */
export const GOES_ON = /^(?:currently|already|today|unchanged|untouched|unmodified)$/;

/** These do too, with the right word after them: "keeps returning", "continues to work", "remains available". */
export const GOES_ON_AS =
  /^(?:keeps (?:\w+ing|its)|continues to|(?:remains?|stays?) (?:available|unchanged|untouched|intact|as|exported|public|the same|in place)|still (?:works|exists))\b/;

/** Before a name, these say that it is there. */
export const ALREADY_THERE = /^(?:already-\w+|pre-?existing)$/;

export const KEEPS = /^(?:keep|retain|preserve)$/;

export const AS_IT_IS = /^(?:as-is|intact|working|exactly)$/;

export const ADDS_TO = /^(?:add|append|insert|move|copy|port|expose|provide|inject)$/;
