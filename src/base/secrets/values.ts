const PLACEHOLDERS = [
  /^\$(?:[a-zA-Z_]+$|[A-Z_][A-Z\d_]*(?!\w)|\d$|\()|[$#]\{[\w .:?-]{0,80}(?:[{}(["']|$)|\{\{|^%(?:[\w(]+[%)]s?|[sdv])$/,
  /^[<{[](?:[a-z][\w .:-]*|.*[>}\]])$|\[REDACTED/i,
  /^your[-_ ]|[-_ ]here$|^[\W_x]*$|^.{0,15}(?:\.{3}|…)$/i,
];

/** Stands for a value that is kept elsewhere, or left for the reader to fill in. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDERS.some((pattern) => pattern.test(value));
}

/** Letters and digits in one word. */
export function isMixed(value: string): boolean {
  return /[a-z]/i.test(value) && /\d/.test(value) && !/\s/.test(value);
}

/** A machine made it: it changes between letters, capitals and digits more often than a name does. */
export function isRandom(value: string, length = 16): boolean {
  return (
    (value.match(/[A-Za-z\d+/=]+/g) ?? []).some(
      (run) => run.length >= length && run.length / wordsOf(run).length < 3.4,
    ) || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]{0,24}\d)[\da-f]{24}/i.test(value)
  );
}

/** `getAPIKey2` is get, api, key and 2. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).map((word) => word.toLowerCase());
}
