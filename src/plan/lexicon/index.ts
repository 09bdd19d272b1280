/** Every word that tells what a plan means, by the cue that it gives. Phrases are lower case and split at `|`. */
const LEXICON = {
  // Verbs, as a step gives them.
  create: 'create|scaffold|新規作成|作成|新設|新建|创建|建立',
  add:
    'add|write|implement|introduce|define|declare|author|generate|extract|build|expose|export|provide|emit|produce|output|save|record|' +
    'store|copy|duplicate|port|split|draft|ship|put|place|append|insert|register|document|set up|persist|make|inject|give|' +
    'swap in|drop in|factor out|refactor out|pull out|' +
    '追加|実装|定義|生成|導入|抽出|用意|記述|記載|配置|新增|添加|增加|实现|定义|编写|写|引入|产出|补|加|抽取|输出|记录|提供|' +
    '抽|支持|支援|拆出|拆分|暴露|封装|封裝|移到|搬到|挪到|插入|导出|注册|實作|實現|撰寫|補|產出|匯出|註冊',
  modify:
    'modify|update|edit|change|extend|refactor|fix|patch|rewrite|adjust|amend|revise|rework|simplify|tweak|alter|touch|wrap|convert|' +
    '変更|更新|修正|編集|拡張|書き換え|改修|修改|扩展|重构|调整|改造|改|擴充|重構|調整',
  replace: 'replace|swap|置き換え|置換|替换|替換',
  delete: 'delete|remove|drop|削除|除去|廃止|删除|移除|删掉|去掉|刪除|刪掉',
  rename: 'rename|move|relocate|移動|リネーム|改名|重命名|移动|迁移',
  use: 'read|see|review|reuse|follow|following|mirror|mirroring|open|inspect|find|locate|consult|参照|再利用|找到|复用|参考|沿用|见|參考|複用',
  call: 'call|calls|calling|invoke|invokes|呼び出|调用|呼叫',

  // The same, as labels and markers tell them.
  created: 'new|created|新規|新しい|新文件|新的|新',
  added:
    'adds|added|adding|creates|creating|introduces|introduced|introducing|defines|defining|gains|produces|provides|writes|written|' +
    'implements|implementing|generated|generates|exposes|exports|emits|extracted|named|called|becomes|proposed|planned|future',
  modified: 'modified|updated|changed|edited|changes|modifications|updates|extended',
  deleted: 'deleted|removed',
  neutral: 'file|files|test|tests|path|paths|target|artifacts|location|ファイル|対象|文件',
  consumed: 'reference|references|consumes|context|input|inputs|patterns to follow|read first',
  exists: 'exists|exist|lives|is defined|is declared',
  existing: 'existing|current|currently|already|today|legacy|old|既存|現在|现有|既有|已有|当前|現有',

  // How the parts of a sentence hang together.
  place:
    'in|inside|within|into|to|from|of|on|at|under|after|before|near|above|below|alongside|beside|next to|around|在|到|从|向|于',
  means:
    'with|using|via|for|by|as|like|than|through|per|against|instead of|in favor of|in favour of|用|为|為|按|与|照|仿',
  clause:
    'that|which|when|where|while|so|because|but|until|unless|since|whether|once|is|are|was|were|has|have|returns|if',
  joint: ',|and|or|/|&|+|plus|、|和|及|と|および|・|，',
  article: 'the|a|an|this|these|its|our|all|both|entire|whole',
  opener:
    "and|then|also|to|will|must|should|we|first|now|finally|next|just|simply|please|possibly|not|do not|never|don't|or",
  arrow: '→|->|=>|⇒|-->',
  objectMark: 'を',
  placeMark: 'に|へ|の|から|内|で|的|中|里',
  /** Nouns after a name that show that the verb is about something of it, not about the thing itself. */
  part:
    'import|imports|call|calls|usage|usages|use|uses|reference|references|entry|entries|check|checks|line|lines|section|block|branch|' +
    'case|cases|test|tests|assertion|assertions|mock|mocks|logic|handling|argument|param|parameter|parameters|cast|casts|prop|option|flag|key|' +
    "registration|re-export|mention|mentions|link|dependency|wiring|guard|return|returns|'s|インポート|呼び出し|宣言",
  code: 'function|method|class|struct|interface|type|helper|trait|enum|constant|関数|メソッド|函数|方法',

  // What takes the force out of a claim.
  negation:
    "not|do not|does not|no|never|don't|doesn't|won't|cannot|can't|shouldn't|mustn't|without|avoid|neither|nor|rather than|instead of|no longer|" +
    '不要|不得|禁止|无需|不|勿|无|零|而非|并非|不是|非',
  negationAfter: 'しない|せず|不要|禁止|ません',
  hedge:
    'only if|if present|if exists|if it exists|if they exist|if any|if needed|if necessary|if applicable|if required|if absent|if missing|if not|' +
    'as needed|or similar|or equivalent|or wherever|or whichever|or whatever|or create|or new|create or|e.g|eg|for example|such as|example|may|might|' +
    'maybe|possibly|perhaps|probably|typically|optional|optionally|consider|could|would|hypothetical|tbd|formerly|previously|' +
    '必要に応じ|必要なら|あれば|例えば|例|任意|例如|比如|如有|可选|如|或',
  /** The names in a task's code are not meant to the letter. */
  sketch:
    'illustrative|pseudocode|pseudo-code|sketch|skeleton|adapt|adapting|adjust names|adjust to|adjust the names|' +
    'placeholder names|follow whatever|use whatever|疑似コード|示意|伪代码|骨架',
  setUp: 'helper|helpers|fixture|fixtures|harness|preamble|boilerplate',
  sameFile: 'same file|that file|同じファイル|同一文件|同文件',
  problem: 'issue|problem|bug|root cause|symptom|問題|问题',
  style: 'style|harness|utilities|conventions',
  doubt: 'likely|if|or|either|場合|若|如果',
  exception:
    'except|except for|outside|outside of|other than|apart from|aside from|besides|beyond|exception|unless|以外|除了',
  foreign:
    'upstream|third-party|git history|other repo|other repository|another repo|another repository|sibling repo|reference implementation',
  frozen: 'unchanged|untouched|unmodified|be changed|be modified|be edited|be touched|alone|as is|不变|零改',
  denial: "there is no|there's no|there are no|has no|have no|no existing",
  denialAfter: "does not exist|doesn't exist|do not exist|does not yet exist|not yet exist|存在しない|不存在|有误",
  expectation: 'expected|expect|error|期待|预期',
  users:
    'caller|callers|call site|call sites|call-site|call-sites|usages|importers|consumers|implementations|mocks|fakes|stubs|呼び出し元|调用方',
  shape:
    'signature|parameter|parameters|param|params|argument|arguments|arg|args|accept|accepts|optional|引数|シグネチャ|参数|签名',
  member:
    'field|fields|property|properties|attribute|prop|props|option|variant|variable|fixture|getter|setter|methods|functions|helpers|字段|欄位',
  exports: 'export|exports|exported|re-export|re-exports|re-exported|reexport|expose|exposes|barrel|エクスポート|导出',
  imports: 'import|imports|imported|importing|インポート|导入',
  rewrite: 'rewrite|overwrite|書き換え|重写',
  wholeFile:
    'entire file|whole file|full file|contents|entire content|full content|file content|full replacement|the file with|ファイル全体|整个文件',
  run: 'run|execute|verify|実行|运行|执行',
  failure: 'fail|fails|failing|failure|red|失敗|失败',
  test: 'test|tests|spec|specs|coverage|cover|regression|テスト|测试|用例',
  sweep:
    'all references|all callers|all usages|all uses|all imports|all call sites|all importers|all consumers|every caller|every import|' +
    'every reference|every call site|each importer|each caller|each call site|each import|every importer|the callers|the importers|its callers|its users|its importers|update imports|update callers|update references|everywhere|across the codebase|' +
    'throughout the codebase|参照を全て|すべての参照|全ての参照|参照箇所|呼び出し元|所有引用|所有调用|编译器报',
  before: 'before|current|currently|old|existing|original|from|today|現在|変更前|修改前|当前',
  after: 'after|new|with|to|becomes|should|proposed|target|変更後|修改后',
  outcome:
    'leaving|leave|keep|keeping|remain|remains|remaining|result|resulting|now|afterwards|final|ends|end up|只留|保留|只剩',
  approximate: 'around|about|near|approx|approximately|roughly|circa|付近|あたり|附近|左右|约',

  // What a section or statement is.
  outOfScope:
    'out of scope|out-of-scope|non-goals|non-goal|non goals|not doing|not in scope|対象外|スコープ外|非目标|不在范围',
  aside: 'alternatives|alternative|rejected|deferred|future|follow-up|follow-ups|open questions|代替案|备选',
  decision: 'decision|decisions|decided|we will use|we chose|tradeoffs|決定|决策|决定',
  assumption: 'assumption|assumptions|assume|assumes|assuming|前提|仮定|假设',
  constraint: "constraint|constraints|must|never|do not|don't|invariant|invariants|guardrails|制約|禁止|约束|必须|不得",
  dependency: 'dependency|dependencies|package|packages|library|libraries|deps|依存|依赖',
  dependsOn:
    'depends on|depends_on|depend on|blocked by|requires|dependencies|prerequisite|prerequisites|builds on|earlier plan|earlier plans|previous plan|prior plan|依存|依赖',
  /** Said of another plan, these too make its work a given. */
  continues:
    'build on|building on|on top of|stacked on|follow-up to|follow-on|continues|continuation|predecessor|preceded by|preceding plan|assumes|前置|前提',
  supersedes: 'supersedes|replaces|overrides|obsoletes|instead of|取代',
} as const;

export type Cue = keyof typeof LEXICON;

const CUES = new Map<string, Cue[]>();
for (const [cue, phrases] of Object.entries(LEXICON) as [Cue, string][]) {
  for (const phrase of phrases.split('|')) CUES.set(phrase, [...(CUES.get(phrase) ?? []), cue]);
}
const NONE: readonly Cue[] = [];

export const LONGEST_PHRASE = 4;

/** The first words of the phrases that have several. */
export const PHRASE_STARTS: ReadonlySet<string> = new Set(
  [...CUES.keys()].filter((phrase) => phrase.includes(' ')).map((phrase) => phrase.split(' ')[0] ?? ''),
);

/** Chinese and Japanese cues, longest first: those scripts have no spaces to find words by. */
export const UNSPACED_PHRASES: readonly string[] = [...CUES.keys()]
  .filter((phrase) => /^[\u3040-\u9fff]/.test(phrase))
  .sort((a, b) => b.length - a.length);

export function cuesOf(phrase: string): readonly Cue[] {
  return CUES.get(phrase) ?? NONE;
}

export function phrasesOf(cue: Cue): string[] {
  return LEXICON[cue].split('|');
}
