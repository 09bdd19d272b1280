/** English cues match whole words in any case; a second list holds cues of languages that put no space between words. */
export function cue(words: string, unspaced?: string): RegExp {
  return new RegExp(`\\b(?:${words})\\b${unspaced ? `|${unspaced}` : ''}`, 'i');
}

export function opening(words: string, unspaced?: string): RegExp {
  return new RegExp(`^(?:${cue(words, unspaced).source})`, 'i');
}
export function anyOf(flags: string, ...forms: readonly RegExp[]): RegExp {
  return new RegExp(forms.map(({ source }) => source).join('|'), flags);
}

export function inOrder(...parts: readonly RegExp[]): RegExp {
  return new RegExp(parts.map(({ source }) => source).join(''), 'i');
}
