import * as z from 'zod';
import { textOf } from '../../codebase/codebase';
import { citationSchema } from '../../models/citation';
import { rootFile } from '../background';
import type { ReviewContext } from '../context';
import { checkCitations } from '../citations';
import { evidenceFor, readReviewInput } from '../input';
import type { InterviewQuestion, SparState } from '../record';
import { tampering } from '../revision-guard';
import { tidy } from '../run';
import { replacementSchema, withReplacements } from '../updater';
import { gapsIn, SECTION_IDS, sliceOf, withEntries } from './draft';
import { ENDEAVOR_FILES } from './endeavor';
import type { SettledTerm } from './settled';

const replySchema = z.object({
  add: z
    .array(z.object({ section: z.enum(SECTION_IDS), entries: z.array(z.string().max(2000)).max(30) }))
    .max(20)
    .default([])
    .describe('Entries to add to the draft, one line each, with no bullet.'),
  edits: z.array(replacementSchema).max(30).default([]).describe('Changes to what the draft already says.'),
  terms: z
    .array(z.object({ term: z.string(), definition: z.string(), avoid: z.array(z.string()).max(10).optional() }))
    .max(10)
    .default([])
    .describe("Terms of the domain that the person's last answer settled."),
  adr: z
    .object({ title: z.string(), text: z.string().describe('One to three sentences.') })
    .nullish()
    .describe('Only where the last answer settled a real trade-off that is hard to reverse.'),
  question: z
    .object({
      text: z.string().min(1),
      recommended: z.string().min(1).describe('The answer that you recommend.'),
      why: z.string().optional(),
      citations: z.array(citationSchema).max(10).optional(),
    })
    .nullish()
    .describe('The next question. Leave it out where nothing that matters is open.'),
});

/** One to find the code of a slice that names none yet, and one to read it. */
const TOOL_TURNS = 2;

const INSTRUCTIONS = [
  'You interview a developer to turn one slice of work into a short implementation plan.',
  'First write the last answer, and what you learn from the code, into the draft.',
  'Then ask the one question that matters most, with the answer that you recommend.',
  'Never ask what the code can tell. You get excerpts of what the draft names; read more only where they do not suffice. Use the terms of CONTEXT.md, and keep to the ADRs.',
  'A finished draft has a goal, a numbered approach, decisions that are settled or parked under risks, an out-of-scope list, its verification, ' +
    'and a checklist whose items each end in "— check: <how>".',
  'Name only files and symbols that exist or that a step creates.',
].join('\n');

export interface Turn {
  /** The model's changes, applied to the draft as it then reads. */
  revise(text: string): string;
  readonly question?: InterviewQuestion;
  readonly terms: readonly SettledTerm[];
  readonly adr?: SparState['adr'];
}

/** One conversation that takes in the last answer and finds the next question. Undefined where no model answers. */
export async function modelTurn(context: ReviewContext, spar: SparState): Promise<Turn | undefined> {
  if (!context.model()) return undefined;
  const { codebase } = context;
  const draft = await context.plan.read();
  const files = await Promise.all(
    Object.values(ENDEAVOR_FILES).map(async (label) => ({
      label,
      text:
        (await textOf(codebase, await rootFile(codebase, label)))?.slice(label === ENDEAVOR_FILES.plans ? 0 : -8000) ??
        '',
    })),
  );
  const input = await readReviewInput(context, draft);
  // These stay the same from question to question.
  const shared = [
    ...files,
    ...input.documents,
    { label: 'The slice', text: `${spar.slice}\n${spar.notes}`.trim() },
  ].filter(({ text }) => text);
  const { reply } = await context.consult({
    instructions: INSTRUCTIONS,
    sharedDocuments: shared.length,
    toolTurns: TOOL_TURNS,
    documents: [
      ...shared,
      ...(await evidenceFor(context, input)),
      { label: 'The draft', text: draft },
      {
        label: 'What the draft lacks',
        text: gapsIn(draft)
          .map(({ lacks }) => lacks)
          .join('\n'),
      },
      {
        label: 'The interview so far',
        text: spar.answers.map(({ prompt, answer }) => `Q: ${prompt}\nA: ${answer}`).join('\n\n'),
      },
    ].filter(({ text }) => text),
    schema: replySchema,
  });
  if (!reply) return undefined;
  const { add, edits, terms, adr, question } = reply;
  const failures = question
    ? (await checkCitations(context, draft, question.citations ?? [], `${question.text}\n${question.why ?? ''}`))
        .failures
    : [];
  const detail = [question?.why, ...failures.map((failure) => `Not borne out by a look-up: ${failure}`)]
    .filter(Boolean)
    .join(' ');
  return {
    question: question
      ? {
          topic: 'model',
          prompt: tidy(context.run, question.text),
          recommended: tidy(context.run, question.recommended),
          detail: tidy(context.run, detail) || undefined,
        }
      : undefined,
    revise(text) {
      const revised = add.reduce(
        (rest, { section, entries }) => withEntries(rest, section, entries),
        withReplacements(text, edits) ?? text,
      );
      return tampering(text, revised) || sliceOf(revised) !== sliceOf(text) ? text : revised;
    },
    // Nothing is settled before the person has said something.
    terms: spar.answers.length ? terms : [],
    adr:
      adr && spar.answers.length
        ? { title: tidy(context.run, adr.title, 120), text: tidy(context.run, adr.text) }
        : undefined,
  };
}
