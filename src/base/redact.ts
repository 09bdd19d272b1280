export type SecretKind = 'api-key' | 'bearer-token' | 'password' | 'private-key' | 'personal-data';

const PATTERNS: readonly (readonly [SecretKind, RegExp])[] = [
  ['private-key', /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g],
  ['bearer-token', /(?<=\bBearer )[\w.~+/=-]{16,}/gi],
  ['api-key', /\b(?:sk-[\w-]{16,}|gh[pousr]_\w{20,}|AKIA[0-9A-Z]{16})/g],
  ['password', /(?<=(?:password|secret)["']? ?[:=] ?["'])[^"'\n]{4,}/gi],
];

/** Replaces each secret with `[REDACTED:<kind>]`. Every line keeps its number. */
export function redact(text: string): string {
  return PATTERNS.reduce(
    (rest, [kind, pattern]) => rest.replace(pattern, (secret) => `[REDACTED:${kind}]${secret.replace(/[^\n]/g, '')}`),
    text,
  );
}
