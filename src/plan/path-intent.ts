import { isImperative, lastInList, type Role, step } from './grammar';
import { isAboutPart, isSaidToBeNew, isSaidToExist, NAMED, type Reading, said, VALUE } from './readings';
import { has, isVerb, type Sentence } from './sentences';

/** In "extend the `cart.ts` line", the name tells which line of some list is meant. "The `cart.ts` line that…" is in the file. */
function namesEntry(words: Sentence, index: number): boolean {
  const after = words[index + 2];
  return (
    words[index - 1]?.text === 'the' &&
    /^(?:line|row|bullet)$/.test(words[index + 1]?.text ?? '') &&
    !has(after, 'clause') &&
    !after?.token
  );
}

/** What the verb of a sentence does with the path at `index`. */
export function pathByVerb(words: Sentence, index: number, role: Role): Reading {
  const verb = words[role.verb ?? -1];
  const [second, first] = [words[role.head - 2], words[role.head - 1]];
  // "Change the link from `a.css` to `b.css`" gives two values.
  if (role.marker === 'from' && has(verb, 'modify', 'replace') && words[index + 1]?.text === 'to') return VALUE;
  if (namesEntry(words, index)) return VALUE;
  if (isSaidToBeNew(words, index, role) && !has(verb, 'create'))
    return said(second?.text === 'new' && first?.text === 'file' ? 'create' : 'touch');
  // "Create the parser (`a.ts`)", and "all new tests live under `b/`".
  const earlier = words.slice(0, role.head);
  const isApposed = first?.text === '(' && words[index + 1]?.text === ')' && !earlier.some((word) => word.token);
  if (isApposed && has(earlier.find(isVerb), 'create', 'add')) return { intent: 'touch', force: 'named' };
  if (role.part === 'place' && !verb && earlier.some((word) => word.text === 'new')) return said('touch');
  // "No changes to X", and "the logic lives in X".
  if (first?.text === 'to' && has(second, 'modified') && has(words[role.head - 3], 'negation') && role.head <= 4)
    return said('modify');
  const isImported = first?.text === 'from' && words.slice(0, role.head).some((word) => word.text === 'import');
  // An import's `../tax.js` starts from the importing file.
  if (isImported && words[index]?.token?.path?.path.startsWith('../')) return VALUE;
  if (
    (first?.text === 'in' && has(second, 'exists')) ||
    isImported ||
    (/^(?:use|import)$/.test(first?.text ?? '') && isImperative(words, role.head - 1))
  )
    return said('use');
  // "Add a flag to update `config.yaml`" tells what the program will do.
  const isPurpose =
    words[(role.verb ?? 0) - 1]?.text === 'to' && words.slice(0, role.verb).some((word) => has(word, 'add', 'create'));
  if (isPurpose && !has(verb, 'add', 'create')) return NAMED;
  if (role.part === 'object') {
    const next = words[step(words, lastInList(words, index), 1)];
    const isAdjunct =
      /^[a-z]{3}/.test(next?.text ?? '') &&
      !next?.cues.length &&
      !/^(?:folders?|director|dir|modules?|scripts?|package|containing|\w+ly$|\w+ing$)/.test(next?.text ?? '');
    const isWhole = !isAboutPart(words, index) && next?.text !== 'from' && !isAdjunct;
    if (has(verb, 'create')) return said(isWhole ? 'create' : 'touch');
    if (has(verb, 'add')) return said('touch');
    if (has(verb, 'delete')) return isWhole ? said('delete') : NAMED;
    if (has(verb, 'rename') && earlier.some((word) => has(word, 'imports'))) return VALUE;
    if (has(verb, 'rename')) return said(isAboutPart(words, index) ? 'modify' : 'rename');
    if (has(verb, 'modify', 'replace')) return said('modify');
    if (has(verb, 'use')) return said('use');
  }
  if (role.part === 'place') {
    if (has(verb, 'rename')) return said(/^(?:from|in|から|内|の|从|在)$/.test(role.marker ?? '') ? 'modify' : 'touch');
    if (isSaidToExist(words, role)) return said(has(verb, 'modify', 'add') && role.marker !== 'at' ? 'modify' : 'use');
    const opensSentence = role.head === 1 && role.marker === 'in';
    if (verb && role.marker === (has(verb, 'create', 'add') ? 'from' : 'at')) return NAMED;
    if (has(verb, 'create', 'add'))
      return said(
        opensSentence || (role.marker === 'to' && /^(?:add|append)$/.test(verb?.text ?? '')) ? 'modify' : 'touch',
      );
    if (/^(?:alongside|beside|next to)$/.test(role.marker ?? '')) return NAMED;
    if (has(verb, 'modify', 'replace', 'delete') && role.marker !== 'to') return said('modify');
    if (opensSentence) return said(verb ? 'use' : 'modify');
  }
  if (isSaidToExist(words, role)) return said('use');
  if (role.head === 0 && /^[—:(]$/.test(words[index + 1]?.text ?? '') && isVerb(words[index + 2])) {
    return said(has(words[index + 2], 'modify', 'delete', 'replace') ? 'modify' : 'touch');
  }
  return has(verb, 'create', 'add', 'replace', 'rename') ? { intent: 'touch', force: 'named' } : NAMED;
}
