/** Where an explicit audit writes its page, from the root. It quotes the plan, so a name in it proves nothing. */
export const VERDICT_PAGE = 'diagrams/plan-review.html';
