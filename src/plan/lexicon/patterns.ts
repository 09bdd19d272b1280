/** English cues match whole words in any case; a second list holds cues of languages that put no space between words. */
export function cue(words: string, unspaced?: string): RegExp {
  return new RegExp(`\\b(?:${words})\\b${unspaced ? `|${unspaced}` : ''}`, 'i');
}

export function opening(words: string, unspaced?: string): RegExp {
  return new RegExp(`^(?:${cue(words, unspaced).source})`, 'i');
}
