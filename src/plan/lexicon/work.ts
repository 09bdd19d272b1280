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
    'send|store|save|persist|load|read|show|display|render|print|return|generate|limit|reject|refuse|validate|parse|pass|map|compute|calculate|attach|connect|configure',
  ),
  /** Where the thing that a step acts on ends. */
  objectEnd:
    / (?:to|for|in|on|at|of|by|with|that|which|so|from|into|under|using|as|when|if|via|covering) |[:;(：（]|\. | [—–-] /i,
  removal: opening(
    '(?:(?:also|then|next|finally),? )?(?:remove|delete|drop|disable|revert|undo|truncate|wipe|purge|erase|turn off|take out|get rid of|stop)',
  ),
  asksRemoval: cue(
    'remov\\w+|delet\\w+|drop\\w*|disabl\\w+|revert\\w*|undo|truncat\\w+|wipe|purge|erase|stop|replac\\w+|instead|no longer|deprecat\\w+|clean ?up',
    '削除|廃止|删除|移除',
  ),
  /** It opens by looking at other work. */
  checking: opening(
    '(?:manually |finally,? )?(?:test|verify|check|confirm|review|read|investigate|audit|lint|commit|(?:final )?checkpoint|document|smoke' +
      '|(?:re-?)?run(?= .{0,40}(?:test|lint|build|suite|check|validat|fmt|format|clippy|vet\\b|tsc|spec))|(?:ensure|make sure|validate)(?= .{0,60}(?:\\bpass|tests|`openspec|--strict)))',
  ),
  /** "Verify addresses" may be a feature, where "verify that…" is none. */
  checkOrFeature:
    /^(?:verify|check|confirm|review|audit) (?!.*(?:\b(?:that|whether|if|is|are|pass\w*|works?|tests?|build|green|code|changes)\b|`))/i,
  /** A statement of what is to come. */
  announcing: cue('also|will|now'),
  /** The last words of a thing that only checks or describes other work. */
  checkNoun:
    /\b(?:tests?|testing|(?:test|spec) \w+s|suites?|coverage|fixtures?|mocks?|assertions?|specs?|verification|docs?|documentation|readme|changelog|changeset|release notes)(?:\.md)?\W*$/i,
  checkAdjective: /^(?:unit|integration|e2e|end-to-end|contract|regression|property|manual|run)?$/i,
  checkingUnspaced: /テスト|测试|单测|ドキュメント|文档|(?:確認|検証)(?:する)?$|^(?:验证|核对|确认|运行)/,
  buildingUnspaced: /実装(?:し|と|する、)|^实现/,
  /** A requirement that a test or a document can meet. */
  asksForChecks: cue(
    'tests?|tested|testing|verif\\w+|lint|docs?|document\\w*|readme|changelog|specs?|continue to|unchanged',
    'テスト|ドキュメント|测试|文档|維持|保持',
  ),
};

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
