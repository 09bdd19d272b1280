import { anyOf, inOrder } from './patterns';

/** Not where the plan speaks of one, as in "no TBD is left". */
export const PLACEHOLDER = anyOf(
  '',
  /(?<!\b(?:[Nn]o|[Aa]ny|or|[Tt]he|an?) |[/\w-])(?:TBD\b(?![/-]|, (?:TODO|FIXME))|(?:TODO|FIXME)(?=:|\)|[ .]*$)|\?\?\?)/,
  /\[NEEDS CLARIFICATION[^\]]{0,200}\]/,
  /\b(?:[Tt]o be (?:determined|decided|filled in)|[Ff]ill (?:this )?in later|[Ll]orem ipsum)\b/,
);

export const HISTORY = anyOf(
  'i',
  inOrder(
    /\b(?:revised|updated|changed|added|fixed|corrected|reworded|removed) (?:after|per|following|based on|in response to) (?:the )?(?:\w+ )?/,
    /(?:review(?:er)?(?:'s)?(?: feedback| comments?| round \d+)?|round \d+)(?! (?:is|are|agents?|phase|loop|step)\b)\b/,
  ),
  /\b(?:in|from) (?:the|an?) (?:previous|earlier|first) (?:version|draft) of this plan\b/,
  /\bas (?:the|a) reviewer (?:noted|suggested|pointed out|asked)\b/,
);

/** "As discussed in issue 12" names its source, and is not meant. */
export const CONVERSATION = anyOf(
  'i',
  /\bas (?:we |previously |already )?(?:discussed|agreed)(?: above| earlier| before)?(?! (?:in|on|at|under|below|with|by)\b)\b/,
  /\b(?:per|from|in|see) (?:our|the (?:earlier|previous|above)) (?:conversation|chat|discussion)\b/,
  /\bas you (?:said|mentioned|asked|requested|suggested)\b/,
  /\b(?:that|what) we (?:discussed|talked about)\b/,
);

/** Captures the word and the number of the step. */
export const STEP_POINTER = inOrder(
  /\b(?:after|see|(?:created|added|defined) in|from)[ :*]{1,5}/,
  /(task|unit|milestone) (\d{1,3})\b(?![.-]\d| (?:of|in|from)\b)/,
);

const CJK_VERIFICATION = /验证|测试|验收|確認|テスト|検証/;

/** Any sign that a plan verifies its result. */
export const VERIFICATION = anyOf(
  'i',
  /\b(?:verif|test|pytest|validat|acceptance|success criteria|done when|done-when|expected|assert|confirm|check(?!list))/,
  CJK_VERIFICATION,
);

/** Any sign that one item says how it is checked. */
export const CHECK = anyOf(
  'i',
  /\b(?:check(?:s|ed)?|verif\w+|tests?|tested|expect\w*|assert\w*|confirm\w*|pass(?:es)?|done when|exits?|returns|prints|shows)\b/,
  /`(?:npm|npx|pnpm|yarn|make|go|cargo|pytest|python3?|node|mvn|gradle|dotnet|curl|grep)\b/,
  CJK_VERIFICATION,
);

export const VAGUE_CRITERION = inOrder(
  /^(?:(?:make sure|ensure|verify|check|test)(?: that)? )?(?:it|everything|all|the (?:feature|app|code|change)) (?:still )?/,
  /(?:works|is working|looks (?:good|fine))(?: (?:correctly|properly|well|as expected))?\.?$/,
);
