import { anyOf, cue, opening } from './patterns';

const BUILD =
  'add|build|create|implement|introduce|write|set up|install|integrate|adopt|migrate|rewrite|redesign|port|expose|ship|support' +
  '|switch|upgrade|refactor';
const CHANGE =
  `${BUILD}|make|update|change|fix|remove|delete|drop|rename|replace|move|allow|let|enable|disable|show|display|hide|send|email|notify` +
  '|log|record|store|save|return|reject|validate|check|limit|cache|retry|sort|filter|export|import|include|use|keep|document|test|handle|ensure' +
  '|print|give|provide|require|warn|bump|convert|extract|split|redirect|lock|block|expire|track|list';

export const CUES = {
  negation: cue(
    "not|no|never|without|avoid|cannot|dont|\\w+n['’]t|unchanged|untouched|as is|alone",
    'ない(?!.{0,2}(?:場合|とき|時))|禁止|不得|不要|不改|零改|不变',
  ),
  /** A sentence that opens by ruling something out. */
  ruledOut: opening(
    "(?:we |i |this plan )?(?:do not|don['’]?t|will not|won['’]t|never|no|skip|defer|postpone|leave out|not)",
  ),
  putOff: cue(
    'out of scope|not (?:included|needed|planned|implemented|in this)|(?:is|are|be) (?:deferred|skipped|postponed)' +
      '|(?:left|leave \\w+) for (?:later|a follow-up)',
  ),
  constraint: cue(
    "(?:must|shall|should|may) (?:not|never|stay|remain)|(?:must|should)n['’]t",
    '禁止|不得|してはならない',
  ),
  constraintOpening: opening("do not|don['’]?t|never|no|without|avoid|keep|leave|preserve|only|stay|out of scope"),
  demand: cue('must|shall|should|needs? to|ha(?:s|ve) to|required', '必须|应当|すること'),
  imperative: opening(`(?:please |also |then )?(?:${CHANGE})`),
  /** Where one sentence goes on to ask for a second thing. */
  secondAsk: new RegExp(
    '(?:, (?:and |but |then )?| (?:and|but) )(?:also |then |please )?' +
      `(?=(?:${CHANGE}) (?!and |or |to |as |of |for |from )\\S|do not |don['’]?t |never |no new )|,? (?=without \\w+ing )`,
    'i',
  ),
  courtesy: /^(?:(?:hi|hey|hello|ok|okay|so|also|and|please|can you|could you|would you)\b[,!]? ?){1,4}/i,
  aside: opening(
    'thanks|thank you|cheers|currently|today|right now|at the moment|for context|fyi|because|this is because|let me know',
  ),
  pronoun: opening('they|it|this|these'),
  build: new RegExp(`^(?:(?:also|then|next|finally),? )?(${BUILD}) (.{1,120})`, 'i'),
  supporting: cue(
    'tests?|testing|specs?|verify|check|confirm|validate|run|command|lint|format|typecheck|commit|push|review|docs?|document\\w*|readme' +
      '|changelog|release|clean ?up|checkpoint|read|investigate',
    'テスト|確認|検証|ドキュメント|测试|验证|核对|确认|文档',
  ),
  speculative: cue(
    'future[- ]proof\\w*|for (?:the )?future|in the future|in case we|just in case|might (?:need|want)|may (?:need|want) \\w+ later' +
      '|for later use|down the (?:road|line)|some ?day' +
      "|while (?:we['’]re|we are) (?:at it|here|there)|nice[- ]to[- ]have|as a bonus|for extensibility",
    '将来のため|将来的な拡張|ついでに|顺便|以备将来',
  ),
  assumption: cue(
    "(?:we|i|we['’]ll|we will) (?:also )?(?:assume|presume|believe)|(?:plan|this|approach|design|step|it) assumes|assuming|^assumes?" +
      '|is assumed|assumption(?=:| is)|presumably',
    'と仮定|を前提と|^假设|假定',
  ),
  undecided: /\bTBD\b|NEEDS CLARIFICATION|\bto be (?:decided|confirmed)\b/,
  hedge: cue('probably|hopefully|should be (?:fine|enough|safe)|i think|we think', 'おそらく|大概'),
  fallback: cue(
    'if not|otherwise|if (?:that|this) is (?:wrong|false)|falls? back|(?:verify|confirm|check) (?:this|that|it|first)',
  ),
  existence: cue('exists?|(?:is|are) (?:already )?(?:defined|declared|exported|present)|lives? in'),
  fact: cue(
    'supports|already|currently|requires|provides|returns|accepts|allows|handles|guarantees|defaults to|ships with|(?:does|do) not support' +
      '|(?:is|are) (?:not )?(?:deprecated|thread-safe|idempotent|available|supported|limited|capped|compatible)|limit is|has a limit',
  ),
  attribution: cue(
    'according to|as (?:documented|stated|described|shown)|per (?:the|https?)' +
      '|(?:docs?|documentation|page|site) (?:says?|states?|shows?|confirms?)|source(?=:)',
  ),
};

/** Machinery that plans take on unasked, each with what would do instead. */
export const MACHINERY: readonly (readonly [RegExp, string])[] = [
  [cue('cach(?:e|ing)|redis|memcached'), 'Compute it each time, and cache once a measurement calls for it.'],
  [
    cue('plug-?ins?|framework|abstraction layer|registry|pluggable|extensible'),
    'Write the one case that was asked for, directly.',
  ],
  [
    cue('(?:message|job|task) queue|kafka|rabbitmq|event bus|microservices?'),
    'Make a direct call within the existing process.',
  ],
  [cue('dashboard|admin (?:panel|ui)|analytics|telemetry'), 'Leave it out, or write one log line.'],
  [cue('feature flags?|a/b test\\w*'), 'Ship the one behaviour that was asked for.'],
  [cue('i18n|internationali[sz]ation|locali[sz]ation|dark mode|theming'), 'Keep to the language and look that exist.'],
  [cue('rewrite|redesign|overhaul'), 'Change only the parts that the request touches.'],
];

/** After a path, words which say that its author is not sure that it is there, or of its name. */
export const UNSURE_OF_PATH = anyOf(
  'i',
  /[(;.,—–-]\s*(?:or )?creat(?:e|ing) (?:it |one |this |the file )?(?:first )?(?:if|when|unless)\b/,
  /\bif (?:it|this|the|that)(?: file)? (?:does not|doesn['’]t|does) (?:yet |already )?exist\b/,
  /\bor (?:the |its |an? )?(?:equivalent|nearest|closest|wherever|whichever)\b/,
  /\b(?:check|confirm|verify|find|locate) (?:the )?(?:actual|exact|real) (?:path|file ?name|file|location)\b/,
  /\bpath may (?:differ|vary)\b/,
);

/** The label of what other work must have done before the plan starts. */
export const PREREQUISITE =
  /^\W*(?:(?:pre-?requisites?|preconditions?|depends on|blocked by)\b|先决条件|前置(?:条件|依赖)|前提条件)/i;
