import * as z from 'zod';
import { isProse } from '../../base/languages';
import type { Redactor } from '../../base/redact';
import { type Codebase, textOf } from '../../codebase/codebase';
import { isOwnRecord } from '../../codebase/derived';
import { citationSchema, filesHolding, lookUpCitation, relativePath } from '../../models/citation';
import type { PlanInput } from '../../plan/input';
import { withExcerpt } from '../findings/excerpt';
import type { ShownEvidence } from '../report';

export const proofSchema = citationSchema.extend({
  absent: z
    .string()
    .max(200)
    .optional()
    .describe('In place of a quote: words that `file`, or without one the whole code, does not hold.'),
});

type Proof = z.infer<typeof proofSchema>;

export interface Sources {
  readonly input: PlanInput;
  readonly codebase: Codebase;
  readonly redactor: Redactor;
}

/** Undefined unless the words are really there, on another line than the one at fault, or really are not. */
export async function lookUpProof(proof: Proof, line: number, sources: Sources): Promise<ShownEvidence | undefined> {
  const { input, codebase, redactor } = sources;
  if (!proof.quote?.trim() && !proof.symbol?.trim())
    return proof.absent?.trim() ? absenceOf(proof, sources) : undefined;
  const place = await lookUpCitation(proof, { codebase, plan: input });
  if (!place.found || !place.line) return undefined;
  if (place.file) return withExcerpt({ kind: 'code', file: place.file, line: place.line }, codebase, redactor);
  const text = redactor.line(redactor.text(input.text).split(/\r\n?|\n/)[place.line - 1] ?? '');
  return place.line === line ? undefined : { kind: 'plan', line: place.line, text };
}

async function absenceOf(
  { file, absent = '' }: Proof,
  { codebase, redactor }: Sources,
): Promise<ShownEvidence | undefined> {
  const words = absent.trim().replaceAll('`', '');
  const tree = await codebase.tree();
  const path = file && relativePath(file, codebase.root);
  const isThere = async (holder: string): Promise<boolean> =>
    Boolean((await textOf(codebase, holder))?.includes(words));
  if (path) {
    const isRead = (await textOf(codebase, path)) !== undefined;
    return isRead && !(await isThere(path))
      ? { kind: 'search', text: redactor.line(`${path} does not have ${words}`) }
      : undefined;
  }
  if (
    !/\w/.test(words) ||
    tree.filesEndingWith(words).length ||
    tree.foldersEndingWith(words.replace(/\/$/, '')).length
  )
    return undefined;
  for (const holder of await filesHolding(words, codebase))
    if (!isProse(holder) && !isOwnRecord(holder) && (await isThere(holder))) return undefined;
  return { kind: 'search', text: redactor.line(`No file of the code has ${words}`) };
}
