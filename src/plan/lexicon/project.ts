import { cue } from './patterns';

/** The nouns by which a plan tells what sort of thing a name is, where it is no symbol. */
export const THING_NOUNS = {
  variable: cue('env(?:ironment)?[ -]var(?:iable)?s?|env', '環境変数|环境变量'),
  setting: cue('settings?|config(?:uration)? (?:keys?|options?|values?)|feature flags?', '設定項目|配置项'),
  flag: cue('flags?|options?|switch(?:es)?', 'フラグ|オプション|选项'),
  route: cue('routes?|endpoints?', 'エンドポイント|端点|路由|接口'),
  column: cue('columns?', 'カラム'),
  table: cue('tables?', 'テーブル|表'),
  package: cue('dependency|dependencies|library|libraries|npm package|crate|gem', 'ライブラリ|依赖'),
} as const;

export const EXISTING = cue('existing|current|pre-existing|already[ -]installed', '既存の?|现有的?|已有的?|既有的?');
/** After a name: "`x` is already defined". */
export const IS_THERE = cue(
  'already exists?|(?:(?:is|are) |\\()already (?:an? |in |(?:defined|read|supported|installed|present|available|there|used)\\b)',
);
/** Before "existing", these deny the thing or leave it open. */
export const NOT_SURELY = cue('no|not|any|if|whether|without|unless|check|verify', '没有|如果');
/** "Parse the flags with `x`, as the other commands do." */
export const AS_ELSEWHERE = cue('(?:as|like) (?:the |all |our )?(?:other|rest|existing)|as elsewhere|already uses?');
export const MIGRATION = cue('migrations?', 'マイグレーション|迁移');
/** The plan leaves a migration's number to the one who writes it. */
export const NUMBER_IS_OPEN = cue(
  're-?number\\w*|auto-?generated|(?:or|use|pick|take) (?:the |whatever )?next|(?:number|name|prefix) (?:may|might|will) (?:differ|vary)|adjust the (?:number|prefix)',
);

/** The label of the line that lists what a project is built on. */
export const STACK = /^\W*(?:(?:tech(?:nology)? )?stack|primary dependencies|技术栈|技術スタック)\W{0,3}[:：]/i;
export const UPGRADES = cue(
  'upgrad\\w+|downgrad\\w+|bump\\w*|migrat\\w+ (?:\\S+ )?(?:to|from)|(?:install|add|require) \\S+[@:]\\W?\\d+',
  '升级|アップグレード',
);
