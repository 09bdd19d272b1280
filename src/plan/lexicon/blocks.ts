const CHANGE =
  '(?:(?:replace|change|update|rewrite|convert|swap)(?: (?:it|this|that|them|these|those))? (?:with|to|as|into|for)|(?:this |it |which )?(?:becomes|should become))';
const ELSEWHERE =
  'ersetzen? durch|ändern (?:zu|in)|wird zu|(?:reemplaza|sustitu|remplace)\\S* (?:por|con|par)|заменить на|(?:修改|改|替换|替換|换|換)[为為成]';

/** All that stands between old code and its new form. It has no object of its own, so it speaks of the block before. */
export const LEADS_TO_NEW_FORM = new RegExp(
  `^[\\s*_]*(?:(?:and|then) )?(?:${CHANGE}(?: this| the following)?|${ELSEWHERE})(?: ?[(（][^]*[)）])?[\\s*_:：]*$`,
  'i',
);
