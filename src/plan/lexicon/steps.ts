/** The words that a plan numbers its work by, under the one that stands for them. */
export const STEP_WORDS = {
  phase: 'phase|stage|milestone|chunk|wave|fase|etapa|фаза|этап|フェーズ|阶段',
  task: 'task|unit|aufgabe|tarea|tarefa|tâche|задача|タスク|任务|작업|태스크',
  step: 'step|schritt|paso|passo|étape|шаг|ステップ|手順|步骤|단계',
} as const;

/** The keys of YAML or JSON, and the headers of a table's column, that hold each part of a step. */
export const STEP_KEYS = {
  list: /^(?:|plan|(?:sub[_-]?)?(?:steps?|tasks?)|todos?|phases|stages|milestones|actions|changes|items|checklist)$/i,
  id: /^(?:id|#|no\.?|number|(?:step|task)(?:[_ ]?(?:id|#|number))?)$/i,
  title: /^(?:title|name|content|summary|step|task|description|action)$/i,
  dependencies: /^(?:depends[_ -]?on|depends|dependencies|deps|blocked[_ -]?by|requires|needs|after)$/i,
  parallel: /^parallel(?:izable)?$/i,
  files: /^files_(?:modified|changed|touched|created)$/i,
  status: /^status$/i,
};

export const CANCELLED = /^(?:cancell?ed|dropped|skipped|obsolete)$/i;

/** A title of work that leaves no code behind: "Final verification", "Run the tests", "Open the PR". */
export const ONLY_CHECKS =
  /\b(?:verif(?:y|ication)|checklist|definition of done|smoke[ -]test|test suite|quality gates?|final (?:\w+ )?(?:review|validation|testing|sweep|checks?|gates?))\b|^\W*(?:(?:re-?)?run|confirm|reproduce|keep|preserve|manual(?:ly)?|commit|push|lint|create (?:an? )?(?:backup |feature |new )?branch|open (?:a |the )?(?:PR|pull request))\b|検証|验证|验收|核验|复跑/i;

export const IF_ABSENT =
  /\bcreate\b.{0,200}\bif (?:it )?(?:(?:does ?)?n[o']t (?:already |yet )?exists?|(?:is )?(?:absent|missing))\b/i;
