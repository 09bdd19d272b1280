import { causeOf, errorCode } from '../base/errors';
import { PassingError } from './conversation';
import { ModelError } from './model';
import { parseJson, quoted } from './reply';

interface CallFailure {
  readonly message?: string;
  readonly statusCode?: number;
  readonly responseHeaders?: Readonly<Record<string, string>>;
  readonly responseBody?: string;
}

const LONGEST_RETRY_SECONDS = 60;
/** Rate limits count by the minute. With the doubling, two retries wait it out. */
const RATE_LIMIT_SECONDS = 20;

/** What went wrong with a call, in the provider's own words, and whether another try may help. */
export function failureOf(error: unknown, name: string, apiKey: string | undefined): ModelError {
  const chain = [error];
  for (let inner = error; inner instanceof Error && inner.cause && chain.length < 10; inner = inner.cause)
    chain.push(inner.cause);
  const own = chain.find((inner) => inner instanceof ModelError);
  if (own) return own;
  const failure = (error ?? {}) as CallFailure;
  const { message = causeOf(error), statusCode: status = 200, responseBody = '' } = failure;
  // A server may echo the key in its complaint.
  const said = (text: string): string => quoted(apiKey ? text.replaceAll(apiKey, '[REDACTED:api-key]') : text);
  if (status >= 400) {
    const complaint =
      complaintIn(parseJson(responseBody)) ?? (/^\s*<|^\s*$/.test(responseBody) ? message : responseBody);
    const text = `${name} answered ${status}: ${said(complaint)}.${status === 401 || status === 403 ? ' Check the API key.' : ''}`;
    const asked = secondsAsked(failure);
    if (!(status === 408 || status === 429 || status >= 500) || asked > LONGEST_RETRY_SECONDS)
      return new ModelError('unavailable', text);
    if (asked >= 0) return new PassingError(text, () => asked * 1000);
    return new PassingError(text, status === 429 ? (retry) => RATE_LIMIT_SECONDS * 1000 * 2 ** retry : undefined);
  }
  if (status >= 300)
    return new ModelError(
      'unavailable',
      `${name} redirects to another address, which is not followed. Set that one as the endpoint.`,
    );
  const root = chain.at(-1);
  if (/^(?:ECONNREFUSED|ENOTFOUND|UND_ERR_ABORTED)$|CERT|SSL/.test(errorCode(root) ?? '')) {
    return new ModelError('unavailable', `Cannot reach ${name}: ${said(causeOf(root) || errorCode(root) || message)}.`);
  }
  return new PassingError(
    `The reply of ${name} could not be read: ${said(root instanceof Error ? root.message : message)}.`,
  );
}

/** Providers put it under `error`, `message` or `detail`, and some in a list. */
function complaintIn(body: unknown): string | undefined {
  if (typeof body !== 'object' || body === null) return typeof body === 'string' && body ? body : undefined;
  const { error, message, detail, msg } = body as Record<string, unknown>;
  return complaintIn(Array.isArray(body) ? body[0] : (message ?? error ?? detail ?? msg));
}

/** By `Retry-After`, or by Gemini's `retryDelay`. NaN where the server asks for no wait. */
function secondsAsked({ responseHeaders, responseBody = '' }: CallFailure): number {
  const asked = responseHeaders?.['retry-after'] || /"retryDelay":\s*"([\d.]+)s"/.exec(responseBody)?.[1] || '';
  return /^[\d.]+$/.test(asked) ? Number(asked) : Math.max(0, (Date.parse(asked) - Date.now()) / 1000);
}
