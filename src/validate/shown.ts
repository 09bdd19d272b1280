import type { Redacted, Redactor } from '../base/redact';
import type { Resolution } from './resolve';
import type { Claim, Finding, OpenQuestion, Validation } from './result';

type Shown = Pick<Validation, 'requirements' | 'assumptions' | 'findings' | 'questions' | 'answered' | 'answers'>;

/** What the auditors and the answers came to, as a result holds it. */
export function shownResolution(resolution: Resolution, findings: readonly Finding[], redactor: Redactor): Shown {
  const safe = (text: string): Redacted => redactor.text(text);
  const ifAny = (text?: string): Redacted | undefined => (text === undefined ? undefined : safe(text));
  const wording = ({ prompt, detail }: OpenQuestion): Record<'prompt' | 'detail', Redacted> => ({
    prompt: safe(prompt),
    detail: safe(detail),
  });
  return {
    requirements: resolution.traces.map(({ number, id, tag, text, source, line, coverage, basis, steps, note }) => ({
      ...{ number, id, tag, text: safe(text), source: safe(source), line },
      ...{ coverage, basis, steps, note: safe(note) },
    })),
    assumptions: resolution.assumptions.map((one) => ({
      ...one,
      text: safe(one.text),
      note: safe(one.note),
      model: ifAny(one.model),
    })),
    findings: findings.map((one) => ({
      ...one,
      section: safe(one.section),
      message: safe(one.message),
      alternative: ifAny(one.alternative),
      model: ifAny(one.model),
    })),
    questions: resolution.open.map((one) => ({ ...one, ...wording(one) })),
    answered: resolution.answered.map((one) => ({ ...one, ...wording(one) })),
    answers: Object.fromEntries(resolution.answered.map(({ key, answer }) => [key, answer])),
  };
}

export function shownClaims(claims: readonly Claim[], redactor: Redactor): Validation['claims'] {
  return claims.map(({ text, source, model, ...rest }) => ({
    ...rest,
    text: redactor.text(text),
    source: source && { ...source, file: redactor.text(source.file), text: redactor.text(source.text) },
    model: model === undefined ? undefined : redactor.text(model),
  }));
}
