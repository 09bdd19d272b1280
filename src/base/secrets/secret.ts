export type SecretKind = 'api-key' | 'bearer-token' | 'password' | 'private-key' | 'personal-data';

/** Offsets into the text; `end` is the first one past the secret. */
export interface Secret {
  readonly kind: SecretKind;
  readonly start: number;
  readonly end: number;
  /** Only the place where it stands makes it one, as in `.env`, so it may be a setting like `production`. */
  readonly isPresumed?: boolean;
}

/** In order, and none overlaps another. Of two that start together, the first gives the kind. */
export function merged(found: readonly Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const secret of found.toSorted((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    // The end of `user:password@host` only looks like an e-mail address.
    else if (secret.kind !== 'personal-data')
      secrets[secrets.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
  }
  return secrets;
}
