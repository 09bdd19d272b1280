import type { Cue } from './lexicon';
import type { Intent } from './reference';
import { has, type Sentence, sentencesOf } from './sentences';

/** In order of precedence: "Test (modify)" modifies, and "New files" creates. */
const LABELS: readonly (readonly [Intent, readonly Cue[]])[] = [
  ['rename', ['rename']],
  ['delete', ['delete', 'deleted']],
  ['create', ['create', 'created']],
  ['modify', ['modify', 'modified', 'replace']],
  ['use', ['use', 'consumed', 'existing']],
  ['touch', ['add', 'added', 'neutral']],
];
const OR_CREATE = /^(?:create or|or create|or new)$/;
const FILLERS: readonly Cue[] = ['article', 'joint', 'place', 'hedge'];

/** What a label such as "Modify", "New files" or "(deleted)" says. Undefined for words that are more than a label. */
export function labelIntent(words: Sentence): Intent | undefined {
  const own = words.filter((word) => !/^[():—|]$/.test(word.text));
  if (own[0]?.text === 'already') return 'use';
  if (own.length <= 3 && own.some((word) => word.text === 'touch'))
    return own.some((word) => has(word, 'negation')) ? 'use' : 'touch';
  if (
    own
      .map(({ text }) => text)
      .join(' ')
      .match(/^add new(?: files?)?$/)
  )
    return 'create';
  const isKnown = (word: Sentence[number]): boolean =>
    has(word, ...FILLERS) || LABELS.some(([, cues]) => has(word, ...cues));
  if (own.length > 6 || own.some((word) => word.token) || own.filter((word) => !isKnown(word)).length > 1)
    return undefined;
  const intents = LABELS.filter(([, cues]) => own.some((word) => has(word, ...cues))).map(([intent]) => intent);
  const edits = intents.filter((intent) => intent !== 'use' && intent !== 'touch');
  // "Files to create or modify" leaves it open, and "New tests" or "Remove imports" is not about whole files.
  const mayCreate = own.some((word) => has(word, 'add') || OR_CREATE.test(word.text));
  if (edits.length > 1 || (edits.length && mayCreate)) return 'touch';
  if (own.map(({ text }) => text).join(' ') === 'new tests') return 'touch';
  const isAboutParts = own.some(
    (word) =>
      (!isKnown(word) || has(word, 'consumed')) &&
      !/^(?:folders?|director(?:y|ies)|modules?|source|step|task|be)$/.test(word.text),
  );
  return isAboutParts && edits.length ? 'touch' : intents[0];
}

/** The same for a heading, a lead-in, a table cell or a key. */
export function labelIntentOf(text: string): Intent | undefined {
  if (text.length > 80 || text.includes('`')) return undefined;
  // Tools list new files under these keys too.
  if (/^files_modified$|^files[_ ]touched$|changed$/i.test(text)) return 'touch';
  const intentOf = (label: string): Intent | undefined => labelIntent(sentencesOf(label.replaceAll('_', ' ')).flat());
  // "Files modified (whichever option is taken):"
  return intentOf(text) ?? (/^\W*files\b.*\(/i.test(text) ? intentOf(text.replace(/\(.*\)/, '')) : undefined);
}
