import { STEP_WORDS } from './lexicon/steps';

export type StepKind = keyof typeof STEP_WORDS;

/** What a step goes by: "Task 3", "1.2" or "T004". */
export interface StepName {
  /** The plan's own word, in lower case. */
  readonly word?: string;
  /** In upper case. */
  readonly id: string;
}

export interface StepOpening extends StepName {
  /** Where the title begins, after the name and marks such as `[P]`. */
  readonly length: number;
  /** Set off from what follows, as a title's number is and the subject of "Task 3 covers it" is not. */
  readonly setOff: boolean;
}

const KINDS = new Map(
  Object.entries(STEP_WORDS).flatMap(([kind, words]) => words.split('|').map((word) => [word, kind as StepKind])),
);

export const STEP_WORD = [...KINDS.keys()].join('|');
export const STEP_ID = String.raw`(?:[A-Z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3}){0,4}[a-z]?(?![a-z\d])`;

const OPENING = new RegExp(
  String.raw`^[^\p{L}\p{N}\x60]{0,6}(?:(?<word>${STEP_WORD}) ?#?(?<worded>${STEP_ID}|(?<= )[A-H](?= ?[:.—–(*-]|$))` +
    String.raw`|(?<bare>[TU]\d{1,4}(?:\.\d{1,3})*[a-z]?(?!\w)|\d{1,3}(?:\.\d{1,3})*[a-z]?(?=[.):、*]?(?:\s|$)|[.、]\p{L}|[.:)]?\*\*)))` +
    String.raw`(?<gap>(?:[\s*_~:：.、)\]—–-]|\[\w{1,6}\](?!\()|\(P\)){0,40})`,
  'iu',
);
const LONGEST_OPENING = 100;

export function kindOfWord(word: string | undefined): StepKind | undefined {
  return KINDS.get(word ?? '');
}

/** The name that a text opens with. Whether the text is a step depends on where it stands. */
export function stepOpening(text: string): StepOpening | undefined {
  const match = OPENING.exec(text.slice(0, LONGEST_OPENING));
  if (!match) return undefined;
  const { word, worded, bare = '', gap = '' } = match.groups ?? {};
  const { length } = match[0];
  return {
    word: word?.toLowerCase(),
    id: (worded ?? bare).toUpperCase(),
    length,
    setOff: gap.trim() !== '' || length === text.length || /[(（]/.test(text[length] ?? ''),
  };
}

/** "2" or "2.1", which may number a section as well as a step. */
export function isNumberOnly({ word, id = '0' }: Partial<StepName>): boolean {
  return !word && /^\d/.test(id);
}

/** "task 3", "T004". */
export function nameOfStep({ word, id }: Partial<StepName>): string {
  return [word, id].filter(Boolean).join(' ');
}
