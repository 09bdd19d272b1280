import { cue, opening } from './patterns';

/** What a heading or a label says of the text under it. */
export const SECTIONS = {
  prompts: opening('user prompts?|original (?:request|prompt)|user request'),
  excluded: cue(
    "out[ -]of[ -]scope|non-?goals?|not (?:doing|in scope|included)|won['’]t do|future|follow-ups?|deferred|alternatives|rejected",
    '対象外|スコープ外|非目标|范围外',
  ),
  assumptions: opening('(?:key )?assumptions?', '前提|仮定|假设'),
  questions: cue('(?:open|unresolved) questions?', '未決|待确认'),
  background: opening(
    'why|background|context|motivation|problem|current (?:state|behaviou?r)|actual|steps to reproduce|environment|impact|glossary' +
      '|(?:sources (?:&|and) )?references?|rationale|inputs|read first|(?:key|relevant|existing|related|reference) (?:files|code|patterns|discoveries|findings)' +
      '|code references|patterns to follow',
    '背景|現状|用語|问题',
  ),
  about: opening(
    '(?:task |executive )?summary|overview|goals?|purpose|objectives?|introduction|request|requirements?|constraints?|risks?|notes?|dependencies' +
      '|(?:phase|user story) dependencies' +
      '|(?:success|acceptance) criteria|desired end state|checkpoint|independent test|input|branch|status|format|tech stack' +
      '|technical context' +
      '|constitution check|parallel|implementation strategy|traceability|coverage|self-review|progress',
    '概要|目的|目标|依赖|依存|并行|备注|対応表|カバレッジ',
  ),
  checks: opening('verif\\w+|validation|test(?:s|ing)?(?: plan| strategy)?$|manual test\\w*', '検証|验收|验证'),
  work: opening(
    'todos?|tasks?|steps?|approach|implementation|(?:proposed )?changes|plan|phase|milestone',
    '実装|タスク|任务',
  ),
  criteria: cue('acceptance|criteria', '受け?入|验收'),
  outcomes: cue('success criteria|measurable outcomes'),
};
