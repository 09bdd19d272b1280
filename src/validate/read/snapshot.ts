import { stripVTControlCharacters } from 'node:util';
import { unique, uniqueBy } from '../../base/collections';
import { type Redactor, redactorFor } from '../../base/redact';
import type { SecretKind } from '../../base/secrets/secret';
import { shorten } from '../../base/words';
import type { PlanInput } from '../../plan/input';
import { plainText, type Role } from '../../plan/item';
import { PLAN_INSTRUCTION } from '../../plan/lexicon/instructions';
import { CUES } from '../../plan/lexicon/statements';
import type { Plan } from '../../plan/plan';
import { readPlan } from '../../plan/read-plan';
import { sectionOf } from '../../plan/sections';
import type { Claim } from '../result';
import { isStruck, type TracedStep, stepsOf } from './steps';
import { sentencesOf } from './terms';

export interface Passage {
  readonly line: number;
  readonly section: string;
  readonly role: Role;
  readonly text: string;
}

/** A file or a symbol that the plan edits. */
export interface Change {
  readonly target: string;
  readonly line: number;
  /** The first line of its step. */
  readonly step: number;
  /** The plan says so in as many words. */
  readonly isSure: boolean;
}

/** All that later stages know of the plan. */
export interface Snapshot {
  readonly path: string;
  readonly title: string;
  /** The redacted plan, line for line. */
  readonly text: string;
  readonly passages: readonly Passage[];
  readonly sections: readonly string[];
  readonly steps: readonly TracedStep[];
  readonly changes: readonly Change[];
  readonly claims: readonly Claim[];
  /** What the plan records as the person's own words. */
  readonly prompts: string;
  readonly redacted: readonly SecretKind[];
  /** Lines that gave orders to the plan's reviewer, which were left out. */
  readonly withheld: readonly number[];
}

/** Pasted text brings no-break spaces and colour codes, which would hide a list's number or cut a secret in two. */
export function asTyped(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => stripVTControlCharacters(line).replaceAll('\u00a0', ' '))
    .join('\n');
}

/** Knows the secrets and the personal data of all these texts, so that what one gives away is hidden in the others. */
export function redactorOfTexts(texts: readonly { readonly name: string; readonly text: string }[]): Redactor {
  return redactorFor(
    texts.map(({ name, text }) => ({ path: name, text: asTyped(text) })),
    { personalData: true },
  );
}

export function takeSnapshot({ text: raw, path }: PlanInput & { readonly path: string }, redactor: Redactor): Snapshot {
  const [redacted, kinds] = [redactor.text(asTyped(raw), path), redactor.kindsIn(asTyped(raw), path)];
  const lines = redacted.split('\n');
  const withheld = lines.flatMap((line, index) => (PLAN_INSTRUCTION.test(line) ? [index + 1] : []));
  const plan = readPlan(lines.map(withoutOrders).join('\n'), path);
  const passages = plan.items
    .filter((item) => item.shape !== 'heading' && item.shape !== 'code')
    .map((item): Passage => ({
      line: item.line,
      section: sectionOf(plan.items, item),
      role: item.role,
      text: plainText(item),
    }));
  const steps = stepsOf(plan);
  return {
    path,
    title: plan.title,
    text: plan.text,
    passages,
    sections: unique([...passages, ...steps].sort((a, b) => a.line - b.line).map((part) => part.section)),
    steps,
    changes: changesOf(plan, steps),
    claims: claimsIn(passages),
    prompts: promptsIn(
      plan.text,
      plan.items.filter((item) => item.role === 'prompts' && !item.level),
    ),
    redacted: [...kinds],
    withheld,
  };
}

function changesOf(plan: Plan, steps: readonly TracedStep[]): Change[] {
  return plan.edits
    .filter(({ item }) => !isStruck(plan, item))
    .flatMap((edit) => {
      const { line } = edit.item;
      const step = steps.findLast((one) => one.line <= line && line <= one.endLine)?.line ?? line;
      const change = (target: string, isSure = true): Change => ({ target, line, step, isSure });
      if (edit.subject === 'file') return [edit.reference, edit.to ?? []].flat().map(({ path }) => change(path));
      const files = edit.files.slice(0, 1).map(({ reference, place }) => change(reference.path, place !== 'task'));
      return edit.subject === 'symbol' ? [change(edit.reference.name, edit.isSure), ...files] : files;
    });
}

/** Drops the sentence that gives the order. Quotes and brackets around it stay, so that JSON and YAML still parse. */
function withoutOrders(line: string): string {
  if (!PLAN_INSTRUCTION.test(line)) return line;
  return line
    .split(/(?<=[.!?] |["'] ?: ?["']|<!--)|(?=["'][,}\] ]{0,9}$|-->)/)
    .map((part) => (PLAN_INSTRUCTION.test(part) ? '' : part))
    .join('');
}

/** The lines of the prompts, with all other lines blank. */
function promptsIn(text: string, items: readonly { line: number; endLine: number }[]): string {
  const lines = text.split('\n');
  const kept = new Set(
    items.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, row) => line + row - 1)),
  );
  return kept.size
    ? lines
        .map((line, index) => (kept.has(index) && !/^\s*(?:```|~~~)/.test(line) ? line : ''))
        .join('\n')
        .trimEnd()
    : '';
}

/** An entry under "Assumptions" or "Open questions" is one statement, however many sentences it takes. A lead-in is none. */
export function statementsOf({ role, text }: Passage): string[] {
  return (role === 'assumptions' || role === 'questions' ? [text] : sentencesOf(text)).filter(
    (statement) => !/[:：]$/.test(statement),
  );
}

/** What the plan states as a fact about the world, as opposed to what it will do. */
function claimsIn(passages: readonly Passage[]): Claim[] {
  const claims = passages
    .filter(({ role }) => role !== 'prompts' && role !== 'excluded' && role !== 'checks')
    .flatMap((passage) =>
      statementsOf(passage).flatMap((sentence): Claim[] => {
        const { line, role } = passage;
        const statesFact =
          role === 'assumptions' ||
          CUES.assumption.test(sentence) ||
          (CUES.fact.test(sentence) && !CUES.imperative.test(sentence) && !CUES.supporting.test(sentence.slice(0, 10)));
        const isRemote = /\bhttps?:\/\/(?!localhost|127\.|(?:[\w-]{1,63}\.)?example\.(?:com|org)\b)/.test(sentence);
        const outside =
          isRemote && (statesFact || (CUES.attribution.test(sentence) && !CUES.imperative.test(sentence)));
        return statesFact || outside ? [{ line, text: shorten(sentence, 400), outside, evidence: 'not-reviewed' }] : [];
      }),
    );
  return uniqueBy(claims, (claim) => claim.text);
}
