// Words can be compared only within one language.
import { isUnspaced } from './terms';

/** The small words that no text in a language does without, and that the others here lack. */
const SMALL_WORDS: Readonly<Record<string, RegExp>> = {
  english: /^(?:the|and|to|of|for|with|that|is|from|on|in)$/,
  iberian: /^(?:el|los|las|del|y|para|con|una|por|que|de|da|dos|das|com|uma|não|em)$/,
  french: /^(?:le|les|des|du|et|pour|avec|une|dans|que|de|est)$/,
  german: /^(?:der|die|das|und|für|mit|eine?|von|zu|den|wenn)$/,
  italian: /^(?:il|di|che|della|gli|con|una|del|nel|dei)$/,
  cyrillic: /^\p{sc=Cyrillic}{1,3}$/u,
};
/** With fewer of its small words, a language is a guess. */
const TELLING = 8;
/** Templates keep a few English words, so a language counts where it has this share of the commonest one's small words. */
const PRESENT = 0.5;

function languagesOf(text: string): string[] {
  const words = text.replace(/`[^`]*`/g, ' ').match(/\p{L}+/gu) ?? [];
  // Capitals are the keywords of a template: "WHEN … THE System SHALL".
  const small = words.filter((word) => word === word.toLowerCase());
  const counts = Object.entries(SMALL_WORDS)
    .map(([language, cue]): [string, number] => [language, small.filter((word) => cue.test(word)).length])
    .concat([['unspaced', small.filter(isUnspaced).length]]);
  const most = Math.max(...counts.map(([, count]) => count));
  return most < TELLING ? [] : counts.filter(([, count]) => count >= most * PRESENT).map(([language]) => language);
}

/** Both are plainly in some language, and in none together. */
export function differInLanguage(one: string, other: string): boolean {
  const [ours, theirs] = [languagesOf(one), languagesOf(other)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((language) => theirs.includes(language));
}
