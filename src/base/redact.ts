export type SecretKind = 'api-key' | 'bearer-token' | 'password' | 'private-key' | 'personal-data';

const PATTERNS: readonly (readonly [SecretKind, RegExp])[] = [
  ['private-key', /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g],
  ['bearer-token', /(?<=\bBearer )[\w.~+/=-]{16,}/gi],
  ['api-key', /\b(?:sk-[\w-]{16,}|gh[pousr]_\w{20,}|AKIA[0-9A-Z]{16})/g],
  ['password', /(?<=(?:password|secret)["']? ?[:=] ?["'])[^"'\n]{4,}/gi],
];

export interface RedactOptions {
  readonly personalData?: boolean;
}

/** Replaces each secret with `[REDACTED:<kind>]`. Every line keeps its number. */
export function redact(text: string, options?: RedactOptions): string {
  return redactWithKinds(text, options).text;
}

export function redactWithKinds(text: string, { personalData }: RedactOptions = {}): { text: string; kinds: SecretKind[] } {
  const kinds = new Set<SecretKind>();
  const patterns = personalData ? [...PATTERNS, ['personal-data', /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}/g] as const] : PATTERNS;
  for (const [kind, pattern] of patterns) {
    text = text.replace(pattern, (secret) => {
      kinds.add(kind);
      return `[REDACTED:${kind}]${secret.replace(/[^\n]/g, '')}`;
    });
  }
  return { text, kinds: [...kinds] };
}
