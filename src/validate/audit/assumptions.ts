import { uniqueBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { CUES } from '../../plan/lexicon/statements';
import { quoted } from '../labels';
import { statementsOf } from '../read/snapshot';
import { termsOf } from '../read/terms';
import type { Assumption, Claim } from '../result';
import { type Brief, termsOfStep } from './brief';
import { reviewClaims } from './evidence';

type Verdict = Pick<Assumption, 'state' | 'note' | 'model'>;

interface Candidate extends Claim {
  readonly form: 'stated' | 'undecided' | 'hedged' | 'claim';
}

/** What the plan takes for granted, and how well each is backed by the evidence, the request and the code. */
export async function auditAssumptions(brief: Brief): Promise<Assumption[]> {
  const candidates = candidatesIn(brief);
  const inRequest = reviewClaims(candidates, brief.sources);
  const inCode = await lookUpInCode(
    candidates.filter(({ text }) => CUES.existence.test(text) && !CUES.negation.test(text)),
    brief,
  );
  const relied = new Set([
    ...brief.requirements.flatMap(({ text }) => [...termsOf(text).keys()]),
    ...brief.snapshot.steps.flatMap((step) => [...termsOfStep(step).keys()]),
  ]);

  function judge(candidate: Candidate, index: number): Verdict {
    const { form, text, outside, model } = candidate;
    const { evidence, source } = candidate.source || form === 'undecided' ? candidate : (inRequest[index] ?? candidate);
    const said = source && `${source.file}:${source.line} says ${quoted(source.text, 200)}`;
    if (evidence === 'supported') return { state: 'verified', note: `${said}.`, model };
    if (evidence === 'unsupported')
      return { state: model ? 'disproved' : 'unresolved', note: `It disagrees with what ${said}.`, model };
    if (outside)
      return {
        state: 'unresolved',
        note: 'Only an outside website could prove it, and no URL is opened. Save the page and give it as a context file, or answer.',
      };
    const looked = inCode.get(candidate);
    if (looked) return looked;
    if (form === 'undecided') return { state: 'unresolved', note: 'The plan leaves it undecided.' };
    if (form === 'hedged') return { state: 'weak', note: 'The plan is unsure of it, and nothing given backs it.' };
    if (CUES.fallback.test(text))
      return { state: 'weak', note: 'Nothing given backs it, but the plan allows for its being wrong.' };
    const matters = [...termsOf(text).keys()].some((term) => relied.has(term));
    return matters
      ? { state: 'unresolved', note: 'Nothing given backs it.' }
      : { state: 'weak', note: 'Nothing given backs it, and no step seems to rest on it.' };
  }

  return candidates.map((candidate, index) => ({
    line: candidate.line,
    text: candidate.text,
    ...judge(candidate, index),
  }));
}

function candidatesIn({ snapshot, claims }: Brief): Candidate[] {
  const reviewed = new Map(claims.map((claim) => [claim.text, claim]));
  const candidates = snapshot.passages
    .filter(({ role }) => role !== 'prompts' && role !== 'excluded')
    .flatMap((passage) =>
      statementsOf(passage).flatMap((sentence): Candidate[] => {
        const { line, role } = passage;
        const claim = reviewed.get(shorten(sentence, 400)) ?? {
          line,
          text: shorten(sentence, 400),
          outside: false,
          evidence: 'not-reviewed',
        };
        const prose = sentence.replace(/`[^`]*`/g, '');
        if (termsOf(sentence).size < 2 || /^(?:none|n\/a|no (?:open|further|assumptions))\b/i.test(sentence)) return [];
        if (
          (CUES.undecided.test(prose) && !CUES.negation.test(prose)) ||
          (role === 'questions' && /[?？]$/.test(sentence))
        )
          return [{ ...claim, form: 'undecided' }];
        if (role === 'assumptions' || CUES.assumption.test(prose)) return [{ ...claim, form: 'stated' }];
        if (claim.outside || claim.evidence === 'unsupported') return [{ ...claim, form: 'claim' }];
        return (role === 'work' || role === 'other') && CUES.hedge.test(prose) ? [{ ...claim, form: 'hedged' }] : [];
      }),
    );
  return uniqueBy(candidates, ({ text }) => text);
}

/** The audit can tell whether a file or symbol is there, and nothing more about it. */
async function lookUpInCode(candidates: readonly Candidate[], { audit }: Brief): Promise<Map<Candidate, Verdict>> {
  if (!candidates.length) return new Map();
  const report = await audit();
  return new Map(
    candidates.flatMap((candidate): [Candidate, Verdict][] => {
      const items = report.items.filter((item) => item.line === candidate.line);
      const unfound = items.flatMap((item) => item.mentions).filter((mention) => candidate.text.includes(mention));
      const findings = items.flatMap((item) => item.findings).filter(({ target }) => candidate.text.includes(target));
      const missing = findings.find((finding) => finding.classification === 'missing');
      if (missing) return [[candidate, { state: 'disproved', note: `${missing.target}: ${missing.message}` }]];
      if (unfound.length)
        return [[candidate, { state: 'unresolved', note: `The audit did not find ${unfound.join(', ')}.` }]];
      const isThere =
        findings.length > 0 &&
        findings.every((finding) => finding.classification === 'correct') &&
        !/ and (?!`)/.test(candidate.text);
      return isThere
        ? [
            [
              candidate,
              { state: 'verified', note: `The codebase has ${findings.map(({ target }) => target).join(', ')}.` },
            ],
          ]
        : [];
    }),
  );
}
