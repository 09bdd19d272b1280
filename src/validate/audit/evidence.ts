import { shorten } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import type { Source } from '../read/requirements';
import { keyTermsOf, sentencesOf, shareOf, termsOf } from '../read/terms';
import type { Claim } from '../result';

const SAME_SUBJECT = 0.7;

/** Holds claims against the sentences of some files: `unsupported` where the nearest one differs in a number or a negation. */
export function reviewClaims(claims: readonly Claim[], files: readonly Source[]): Claim[] {
  if (!claims.length) return [];
  const sentences = files.flatMap(({ name, text }) =>
    text
      .split(/\r\n?|\n/)
      .flatMap((row, index) =>
        sentencesOf(row).map((sentence) => ({ file: name, line: index + 1, text: sentence, terms: termsOf(sentence) })),
      ),
  );
  return claims.map((claim): Claim => {
    const stated = [/https?:\/\/\S+/g, CUES.assumption, CUES.attribution, /\b(?:already|currently|docs?)\b/gi].reduce(
      (text, cue) => text.replace(cue, ''),
      claim.text,
    );
    const terms = [...termsOf(stated)];
    const words = new Map(terms.filter(([term]) => !/^\d/.test(term)));
    const matches =
      words.size < 2
        ? []
        : sentences
            .map((sentence) => ({ sentence, share: shareOf(words, sentence.terms) }))
            .filter(({ share }) => share >= SAME_SUBJECT)
            .sort((a, b) => b.share - a.share);
    const nearest = matches.filter(({ share }) => share === matches[0]?.share).map(({ sentence }) => sentence);
    const isFlipped = ({ text }: { text: string }): boolean => CUES.negation.test(text) !== CUES.negation.test(stated);
    const keys = [...keyTermsOf(stated)];
    const agreeing = nearest.find((sentence) => !isFlipped(sentence) && keys.every((term) => sentence.terms.has(term)));
    const differing = nearest.find(
      (sentence) =>
        keys.every((term) => !words.has(term) || sentence.terms.has(term)) &&
        (isFlipped(sentence) || /\d/.test(sentence.text)),
    );
    const found = agreeing ?? differing;
    if (!found) return { ...claim, evidence: 'unclear' };
    return {
      ...claim,
      evidence: agreeing ? 'supported' : 'unsupported',
      source: { file: found.file, line: found.line, text: shorten(found.text, 200) },
    };
  });
}
