import { cue, opening } from './patterns';

/** What the words of a step say about the kind of work that it is. */
export const WORK = {
  /** A verb that says nothing of what is built. */
  plainVerb: opening(
    '(?:(?:also|then|next|finally|please),? )?(?:add|build|create|implement|introduce|write|set up|install|integrate|support|update|extend|modify' +
      '|change|adjust|set|move|make|define|register|wire(?: up)?|hook up|apply|handle|use|call|run|ensure|enable|allow|provide|expose|refactor|fix|refresh)',
  ),
  /** A verb that work on any subject needs. */
  everydayVerb: opening(
    'send|store|save|persist|load|read|show|display|render|print|return|generate|limit|reject|refuse|validate|parse|pass|map|compute|calculate|attach|connect|configure|iterate|loop|extract|replace|rename|reuse|wrap|import|initiali[sz]e',
  ),
  /** A whole word that work on any subject needs, and that a request has no cause to use. */
  plumbing: new RegExp(
    '^(?:helpers?|functions?|methods?|class(?:es)?|types?|interface|struct|enum|trait|fields?|columns?|tables?|migration|index|constants?' +
      '|imports?|export(?:s|ing)|files?|modules?|routes?|endpoints?|handlers?|buttons?|links?|forms?|components?|hooks?|middleware' +
      '|param\\w*|options?|flags?|errors?|guards?|quer(?:y|ies)|model|schema|service|templates?|config\\w*|dependency|code|it|them' +
      '|logic|handling|utility|constructor|signature|variant|layer|domain|port|adapter|api|cli|return|early|iterate|through|during|shared|reusable|duplication|implementation' +
      '|proper|appropriate|necessary|needed|applicable|accordingly|already|instead' +
      '|ヘルパー|関数|メソッド|シグネチャ|トレイト|構造|フィールド|カラム|エンティティ|ハンドラー?|ロジック|リポジトリ|モジュール|クレート|依存|引数' +
      '|アトリビュート|バリアント|フラグ|サブ|コマンド|サブコマンド|プライベート|リスト|データ|フロー|セットアップ|定義|設定|対応|拡張|抽出|処理|機能|新規|実施|永続' +
      '|函数|方法|接口|类型|字段|枚举|文件|目录|骨架|脚本|定义|扩展|接入|接线|新建)$',
    'i',
  ),
  /** A whole word for how code is built or finished. It may tie a step to the request, but it names no feature. */
  technique:
    /^(?:singleton|patterns?|basic|structure|static|private|computed|propert(?:y|ies)|instances?|annotations?|edge|cases|graceful|fallback|states|required|following|architecture|finali[sz]e|consistency|integration)$/i,
  /** It asks to keep something, or checks that it was kept. */
  keeps: cue('(?:shall|must) (?:preserve|retain)|remains? (?:intact|unchanged)|still works?'),
  /** A requirement so named leaves something as it is. */
  namesKeeping: cue('keeps?|stays?|remains?|unchanged'),
  /** It changes what is there, so it brings in no machinery. */
  upkeep: opening('update|modify|adjust|fix|refresh'),
  /** Housekeeping that any change may need. */
  chore: opening(
    '(?:(?:set up|create|initiali[sz]e|scaffold) (?:the )?(?:project|repository|directory|folder|module) (?:structure|layout|skeleton)(?: per (?:the )?implementation plan)?' +
      '|(?:configure|set up) (?:the )?(?:lint|format)\\w*(?: and (?:lint|format)\\w*)?(?: tools)?|(?:update|extend) `?\\.gitignore' +
      '|(?:final )?code clean-?up(?: and refactoring)?|archive (?:this|the) change|(?:open|create) (?:a|the) (?:pr|pull request))',
    '(?:创建|建立).{0,4}目录(?:骨架|结构)|扩展 `[./]*gitignore|建 CI 工作流',
  ),
  /** It moves the change along, and adds nothing to the product. */
  process: opening(
    '(?:(?:then|finally),? )?(?:(?:create|cut|check out|switch to) (?:an? |the )?(?:new )?(?:feature |git |topic )?(?:branch|worktree)(?= `| from | off | named |\\W*$)' +
      '|(?:open|create|submit|merge) (?:an? |the )?(?:draft )?(?:pr|pull request|merge request)(?= against | to | into | with |\\W*$)' +
      '|push(?= (?:the |all )?(?:feature )?(?:branch|commits?)\\b| to (?:github|gitlab|origin)\\b)' +
      '|redeploy|deploy(?= (?:it |the (?:change|branch|app|stack|build) )?to (?:the )?(?:staging|production|prod|dev|test|preview)\\b)' +
      '|wait(?= (?:for|until) (?:the )?(?:ci|stack|deploy\\w*|build|pipeline|checks|review)\\b)' +
      '|(?:apply|run) (?:the )?(?:database |db )?migrations?|regenerate (?:the )?(?:\\w+ )?(?:types|lock ?file)' +
      '|(?:execute|follow|walk through)(?= .{0,40}(?:checklist|quickstart))|try (?:it|this) (?:out|by hand|manually)|manually try' +
      '|aplicar (?:la )?migraci\\S+n)',
  ),
  /** It brings in a thing, where other verbs say how a thing is done. */
  adding: opening('(?:(?:also|then),? )?(?:add|build|create|implement|introduce)'),
  /** A detail that opens so says how its step is done. */
  means: opening('use|reuse|follow|handle|ensure|keep|wrap|wire|call|pass|initiali[sz]e|extract|refactor'),
  /** It keeps a set to some members, so the others have to go. */
  narrowing: cue('only|exactly|limited to|restricted to'),
  /** Where a demand goes on to give its reason. */
  reason: /,? (?:so|because|in order to|to (?:prevent|avoid|ensure)) /i,
  /** Where the thing that a step acts on ends. */
  objectEnd:
    / (?:to|for|in|on|at|of|by|with|that|which|so|from|into|under|using|as|when|if|via|covering) |[:;(：（]|\. | [—–-] /i,
  /** Where a step goes on to say why, or by what means. */
  purpose: /,? (?:so|because|using|by|via|without|instead of) /i,
  removal: opening(
    '(?:(?:also|then|next|finally),? )?(?:remove|delete|drop|disable|revert|undo|truncate|wipe|purge|erase|turn off|take out|get rid of|stop)',
  ),
  asksRemoval: cue(
    'remov\\w+|delet\\w+|drop\\w*|disabl\\w+|revert\\w*|undo|truncat\\w+|wipe|purge|erase|stop|replac\\w+|instead|no longer|deprecat\\w+|clean ?up',
    '削除|廃止|删除|移除',
  ),
  /** It opens by looking at other work. */
  checking: opening(
    '(?:manually |finally,? )?(?:test|verify|check|confirm|review|read(?!.{1,200} and (?:pass|return|set|store|parse) )|investigate|audit|lint|commit|(?:final )?checkpoint|document|smoke|probar|testar|verificar|documentar|(?:crear|criar|escribir) (?:tests?|testes|pruebas)|assert|(?:capture|note|record)(?= that )' +
      '|(?:re-?)?run(?= .{0,40}(?:test|lint|build|suite|check|validat|fmt|format|clippy|vet\\b|tsc|spec|prettier|ruff|mypy|pint|rubocop))|(?:ensure|make sure|validate)(?= .{0,60}(?:\\bpass|tests|`openspec|--strict|compil)))',
  ),
  /** "Verify addresses" may be a feature, where "verify that…" is none. */
  checkOrFeature:
    /^(?:verify|check|confirm|review|audit) (?!.*(?:\b(?:that|whether|if|is|are|pass\w*|works?|tests?|build|green|code|changes)\b|`))/i,
  /** Products check and read things too. */
  checksOrBuilds: opening('check(?! that )|read'),
  /** A statement of what is to come. */
  announcing: cue('also|will|now'),
  /** The last words of a thing that only checks or describes other work. */
  checkNoun:
    /\b(?:tests?|testing|(?:test|spec) \w+s|suites?|coverage|fixtures?|mocks?|assertions?|specs?|verification|docs?|documentation|readme|changelog|changeset|release notes|guide|(?:cli|command) help|help text|docstrings?)(?:\.md)?\W*$/i,
  checkAdjective: /^(?:unit|integration|e2e|end-to-end|contract|regression|property|manual|smoke|run)?$/i,
  checkingUnspaced:
    /テスト|测试|单测|ドキュメント|文档|(?:確認|検証)(?:する)?$|^品質(?:チェック|確認)(?:を実[施行]する)?$|^(?:验证|核对|确认|运行)|^[^:：(（]{0,8}(?:核对|核验|走查|验收|静态检查)/,
  /** It states an outcome to check: a success criterion, or a command that passes. */
  outcome: /^SC-\d|^`[^`]+` (?:passes|succeeds|is (?:green|clean))\b/,
  buildingUnspaced: /実装(?:し|と|する、)|^实现/,
  /** A requirement that a test or a document can meet. */
  asksForChecks: cue(
    'tests?|tested|testing|verif\\w+|lint|docs?|document\\w*|readme|changelog|specs?|continue to|unchanged|clippy|(?:regression|integration) coverage',
    'テスト|ドキュメント|测试|文档|維持|保持|不变',
  ),
  /** The heading of such requirements. */
  headsChecks: cue(
    '(?:unit|integration|existing) tests?|test coverage|testing|documentation|readme|no regressions?|backwards? compatibility|preserv\\w+ (?:of )?existing',
    'テスト|ドキュメント|既存.{0,12}(?:維持|保持)|後方互換',
  ),
  /** What stands under it says in which order the tasks go. */
  ordering: /(?:依存関係|execution order|task dependencies)[:：]?$/i,
  /** The number of a sample task, which shows how tasks are written: "N.M Title". */
  sampleNumber: /^[NX]\.(?:[MY]\.?)? /,
};

/** A new way in for users. The first group that matches is its name. */
export const NEW_ENTRY_POINT =
  /^(?:add|implement|introduce|create|support) (?:an? |the |new )*(?:`?(--[a-z][\w-]+)|`?([\w-]+)`? (?:sub-?command|command|page|screen)(?= (?:that|to|for|which) |$))|`([\w-]+)` ?(?:サブ)?コマンドを(?:追加|実装)/i;

/** Things that a product does for its users, each in its usual words. None is a mere means to other work. */
export const CAPABILITIES: readonly RegExp[] = [
  cue('notify|notifications?|(?<!deprecation )notices?|alerts?|remind\\w*|e-?mails?|mail|sms|slack|webhooks?'),
  cue('upload\\w*|publish\\w*|subir|publicar'),
  cue('download\\w*|descarga\\w*|export (?:\\w+ ){1,3}as', 'ダウンロード|下载'),
  cue('share|sharing|compartir|invit\\w+'),
  cue('back ?ups?', 'バックアップ|备份'),
  cue('encrypt\\w*|cifra(?:r|do)', '暗号化|加密'),
  cue('payments?|billing|subscriptions?|coupons?|discounts?|pagos?|descuentos?', '決済|支付'),
  cue('oauth|sso|2fa|mfa|two-factor|passwordless|passkeys?|captcha'),
  cue('dark (?:mode|theme)|theme (?:selector|switch\\w*|toggle|picker)|(?:modo|tema) (?:claro y )?oscuro'),
  cue('(?:pre-commit|pre-push|git) hooks?'),
  cue('recommendations?|ratings?|leaderboards?|favou?rites?|bookmarks?|recomendaciones|valoraciones|favoritos'),
];

/** A kind of change that a request may forbid, and how a plan's edits show it. */
export interface ChangeKind {
  /** In the request. */
  readonly named: RegExp;
  /** An edit of such a file is such a change. */
  readonly files?: RegExp;
  /** So is such code. */
  readonly code?: RegExp;
  /** Words or file names in a step that may mean one. */
  readonly hints: RegExp;
}

export const CHANGE_KINDS: readonly ChangeKind[] = [
  {
    named:
      /^(?:(?:database|db) )?(?:schemas?|migrations?)(?: or (?:schemas?|migrations?))?$|^(?:database|db)(?: tables?)?$/i,
    files: /(?:^|\/)(?:migrations?|migrate|alembic)\/|(?:^|\/)(?:schema\.(?:prisma|rb|sql)|structure\.sql)$/i,
    code: /\b(?:alter|create|drop) (?:table|(?:unique )?index)\b|\b(?:add|drop|remove)_column\b|\bcreate_table\b/i,
    hints: cue('migrations?|migrate|schemas?|columns?|tables?|index(?:es)?|foreign keys?|models\\.py|sql'),
  },
  {
    named: /^(?:(?:runtime|external|third-party|npm) )?(?:dependenc(?:y|ies)|packages?|librar(?:y|ies))$/i,
    code: /\b(?:(?:npm|pnpm|yarn|cargo|gem|bundle|uv|poetry|pip3?) (?:install|add|i)|go get|composer require)(?: -[DSP]| --save\S*| --dev)* [a-z@]/,
    hints: cue(
      'dependenc(?:y|ies)|packages?|librar(?:y|ies)|crates?|gems?|install|requirements\\.txt|pyproject|Cargo\\.toml|go\\.mod|Gemfile|pom\\.xml',
    ),
  },
  {
    named: /^(?:ci|(?:ci )?(?:workflows?|pipelines?))$/i,
    files: /(?:^|\/)(?:\.github\/workflows\/|\.circleci\/|\.gitlab-ci\.yml$|Jenkinsfile$)/,
    hints: cue('ci|workflows?|pipelines?'),
  },
];

/** The words of a prohibition that only say "leave it": what remains is the thing. */
export const LEAVE_IT =
  /\b(?:there|we|you|it|do|does|don['’]?t|not|no|never|must|shall|should|may|be|is|are|without|avoid|keep|leave|stay|remain|make|making|any(?:thing)?|the|an?|to|in|under|new|existing|chang\w+|modif\w+|touch\w*|edit\w*|alter\w*|add\w*|introduc\w+|files?|folder|alone|unchanged|untouched|as|please)\b|[.,!]/gi;
