import * as z from 'zod';
import { redacted } from '../base/redacted-schema';
import { CLASSES, DECISIONS } from './classes';

const line = z.int().positive();
const position = z.object({ line, column: z.int().positive() });
const range = z.object({ start: position, end: position });

const evidence = z.discriminatedUnion('kind', [
  /** A place in the codebase, relative to the report's root. An excerpt starts at `excerpt.line`. */
  z.object({ kind: z.literal('code'), file: z.string(), line, excerpt: z.object({ line, text: redacted }).optional() }),
  z.object({ kind: z.literal('plan'), line, text: redacted }),
  z.object({ kind: z.literal('commit'), id: z.string(), subject: redacted }),
  /** What was looked for, or looked at, where there is nothing to open. */
  z.object({ kind: z.literal('search'), text: redacted }),
]);

const finding = z.object({
  code: z.string(),
  classification: z.enum(CLASSES),
  target: redacted,
  line,
  /** Where the plan says it. */
  range,
  /** A few words, for a lens. */
  summary: redacted,
  message: redacted,
  /** For a reference that resolves, the first `code` entry is its definition. */
  evidence: z.array(evidence),
  /** A fix that is not `certain` is a guess, and is never applied unasked. */
  fix: z.object({ title: redacted, range, newText: redacted, certain: z.boolean() }).optional(),
  /** Why a stale finding does not hold the plan back: following the step as written does no harm. */
  rationale: redacted.optional(),
  /** Part of its target was not looked up, and the message says which. */
  partial: z.boolean().optional(),
  /** The line of the finding that has reported this fault already. It gives its item its class, and is no alarm of its own. */
  repeatOf: z.int().optional(),
  /** A person accepted it, or waived it as a false alarm; a waived finding counts as correct. */
  waiver: z.object({ kind: z.enum(['accept', 'waive']), reason: redacted }).optional(),
  /** The model whose judgement this is. Absent for what was looked up. */
  model: redacted.optional(),
  /** What a model's finding rests on, as digests of its step and of those files, and its class before any waiver. */
  basis: z
    .object({
      step: z.string(),
      item: z.int(),
      files: z.array(z.string()),
      code: z.string(),
      classification: z.enum(CLASSES),
    })
    .optional(),
});

const item = z.object({
  line,
  endLine: line,
  shape: z.enum(['heading', 'list-item', 'statement', 'row', 'field', 'code']),
  kind: z.enum(['change', 'file-target', 'decision', 'assumption', 'constraint', 'action']),
  /** Shortened. */
  text: redacted,
  /** The heading that it stands under. */
  section: redacted,
  done: z.boolean(),
  /** It opens a numbered or tickable step that is no part of a list's entry. */
  opensStep: z.boolean().optional(),
  classification: z.enum(CLASSES),
  /** Something in it was looked up in the code. */
  checked: z.boolean(),
  /** What looks like a reference and claims nothing that could be checked. */
  mentions: z.array(redacted),
  findings: z.array(finding),
});

export const reportSchema = z.object({
  version: z.literal(1),
  decision: z.enum(DECISIONS),
  rationale: redacted,
  root: z.string(),
  plan: z.object({
    title: redacted,
    path: z.string().optional(),
    origin: z.enum(['file', 'stdin', 'selection', 'untitled', 'inline']),
    form: z.enum(['markdown', 'text', 'yaml', 'json']),
  }),
  /** Items by class. `correct` also holds those that were not checked, which are never shown as correct. */
  counts: z.record(z.enum(CLASSES), z.int()),
  /** How many items were checked against code. */
  checked: z.int(),
  /** Only in the editor: the dry run has yet to end, so the decision may still get worse. */
  pending: z.boolean().optional(),
  items: z.array(item),
});

/** As a check states it, in plain strings. */
export type Evidence = z.input<typeof evidence>;
export type ShownEvidence = z.infer<typeof evidence>;
export type Finding = z.infer<typeof finding>;
export type Fix = NonNullable<Finding['fix']>;
export type ReportItem = z.infer<typeof item>;
export type Report = z.infer<typeof reportSchema>;
