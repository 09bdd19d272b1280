import { diffWords } from 'diff';
import * as z from 'zod';
import { groupBy } from '../base/collections';
import { withNewlines } from '../base/text-file';
import { applyEdits, editsCollide } from '../base/text-edit';
import type { ReviewContext } from './context';
import { criticize, CRITICS } from './critics';
import { readReviewInput, type ReviewInput } from './input';
import type { Issue, Revision, Round } from './record';
import { objectionTo, roomLeft } from './revision-guard';
import { keepText, openIssues, type Raised, tidy } from './run';
import { SELF } from './terms';
import { bringsBack, fingerprintOfFix, undoneIn } from './undone';
import { describeIssue } from './verifier';

interface Response {
  readonly fate: Revision['responses'][number]['fate'];
  readonly note: string;
}

interface Draft {
  text: string;
  readonly responses: Map<string, Response>;
  /** Fingerprints of what must not come back. */
  readonly undone: ReadonlySet<string>;
}

const UNDONE_BEFORE = 'you undid the same change before';

export const replacementSchema = z.object({
  find: z.string().min(1).describe('Text that stands exactly once in the plan, copied exactly, without line numbers.'),
  replace: z.string(),
});

const replySchema = z.object({
  changes: z
    .array(
      z.object({
        issues: z.array(z.string()).min(1).describe('The ids of the issues that this change fixes.'),
        action: z.string().describe('What you changed, in one line.'),
        edits: z.array(replacementSchema).min(1).max(50),
      }),
    )
    .max(100)
    .default([]),
  declined: z.array(z.object({ issue: z.string(), reason: z.string().min(1) })).default([]),
});

type Replacement = z.infer<typeof replacementSchema>;

/** Undefined where a text to find does not stand there exactly once. */
export function withReplacements(text: string, edits: readonly Replacement[]): string | undefined {
  for (const edit of edits) {
    const find = withNewlines(edit.find);
    const at = text.indexOf(find);
    if (at < 0 || text.includes(find, at + 1)) return undefined;
    text = text.slice(0, at) + withNewlines(edit.replace) + text.slice(at + find.length);
  }
  return text;
}

/** The next text of the plan, with an answer to every open issue. It writes nothing, and leaves out the fixes of the `declined` issues. */
export async function proposeRevision(
  context: ReviewContext,
  round: Round,
  input: ReviewInput,
  declined: ReadonlySet<string> = new Set(),
): Promise<Revision> {
  const before = input.plan.text;
  const issues = openIssues(context.run).filter((issue) => issue.round <= round.number);
  const draft: Draft = { text: before, responses: new Map(), undone: undoneIn(context.run) };
  for (const issue of issues) {
    if (declined.has(issue.id)) draft.responses.set(issue.id, { fate: 'open', note: 'You declined its fix.' });
    else if (draft.undone.has(fingerprintOfFix(issue)))
      draft.responses.set(issue.id, { fate: 'open', note: 'You undid its fix, so it is left to you.' });
  }
  const wanted = issues.filter(({ id }) => !draft.responses.has(id));
  await fixMechanically(
    context,
    draft,
    wanted.filter((issue) => issue.edit && issue.round === round.number),
  );
  const rest = wanted.filter(({ id }) => draft.responses.get(id)?.fate !== 'fixed');
  const certain = draft.text;
  const answerer = rest.length ? await fixByModel(context, draft, rest, input) : SELF;
  // Certain fixes to which a model added nothing are not its revision.
  const by = certain !== before && draft.text === certain ? SELF : answerer;
  if (draft.text !== before) await reopenWhatRemains(context, draft, issues, input);
  const left: Response = {
    fate: 'open',
    note: by === SELF ? 'No fix is certain, so it is left to you.' : 'The model did not answer it.',
  };
  return {
    by,
    text: keepText(context.run, draft.text),
    state: draft.text === before ? 'none' : 'proposed',
    responses: issues.map(({ id }) => {
      const { fate, note } = draft.responses.get(id) ?? left;
      return { issue: id, fate, note: tidy(context.run, note) };
    }),
  };
}

/** Of fixes that overlap, one is applied, and the others are worked out anew on the text that it leaves. */
async function fixMechanically(context: ReviewContext, draft: Draft, issues: readonly Issue[]): Promise<void> {
  const [apart, waiting]: [Issue[], Issue[]] = [[], []];
  for (const issue of issues) {
    const collides = apart.some(({ edit }) => edit && issue.edit && editsCollide(edit, issue.edit));
    (collides ? waiting : apart).push(issue);
  }
  await applyFixes(context, draft, apart);
  if (!waiting.length) return;
  const faults = faultsIn(await readReviewInput(context, draft.text));
  const renewed = waiting.flatMap((issue): Issue[] => {
    const alike = faults.get(issue.key) ?? [];
    const edit = alike.find(({ line }) => line === issue.line)?.edit;
    if (edit) return [{ ...issue, edit }];
    const response: Response = alike.length
      ? heldBack('it overlaps another fix')
      : { fate: 'fixed', note: 'Another fix of the same words settled it.' };
    draft.responses.set(issue.id, response);
    return [];
  });
  await fixMechanically(context, draft, renewed);
}

function faultsIn(input: ReviewInput): Map<string, Raised[]> {
  return groupBy(criticize(input, 'spar', CRITICS), ({ key }) => key);
}

async function applyFixes(context: ReviewContext, draft: Draft, issues: readonly Issue[]): Promise<void> {
  const before = draft.text;
  const render = (fixes: readonly Issue[]): string =>
    applyEdits(
      before,
      fixes.flatMap(({ edit }) => edit ?? []),
    );
  const objectionToFixes = async (text: string): Promise<string | undefined> =>
    bringsBack(draft.undone, before, text) ? UNDONE_BEFORE : objectionTo(context, before, text);
  const kept: Issue[] = [];
  // Each try costs an audit, so the fixes are tried together, and halved only where that fails.
  const tryTogether = async (group: readonly Issue[]): Promise<void> => {
    const objection = await objectionToFixes(render([...kept, ...group]));
    if (objection && group.length > 1) {
      await tryTogether(group.slice(0, group.length >> 1));
      return tryTogether(group.slice(group.length >> 1));
    }
    if (!objection) kept.push(...group);
    for (const { id, action } of group)
      draft.responses.set(id, objection ? heldBack(objection) : { fate: 'fixed', note: `Applied: ${action}` });
  };
  if (issues.length) await tryTogether(issues);
  draft.text = render(kept);
}

/** Returns who answered. */
async function fixByModel(
  context: ReviewContext,
  draft: Draft,
  issues: readonly Issue[],
  { plan, documents }: ReviewInput,
): Promise<string> {
  const isSpar = context.run.flow === 'spar';
  const answer = await context.consult({
    instructions: [
      `You are the ${isSpar ? 'builder' : 'updater'} of an implementation plan. Revise it to settle the issues below, and change nothing else.`,
      isSpar
        ? 'Make the fixes that matter. Decline an issue that is wrong or immaterial, and say why.'
        : 'Fix every issue. Decline one only where you cannot, and say why.',
      `Keep the plan short: rewrite a step before you add one. It may grow by ${roomLeft(context, plan.text, draft.text)} characters at most.`,
      'The plan must stand alone: write no word of reviews or issues into it. Name only files and symbols that exist or that a step creates. Tick no box.',
    ].join('\n'),
    documents: [
      { label: 'The plan', text: draft.text, numbered: true },
      { label: 'Issues', text: issues.map(describeIssue).join('\n\n') },
      ...documents,
    ],
    schema: replySchema,
    toolTurns: 1,
  });
  if (!answer.reply) return SELF;
  const byId = new Map(issues.map((issue) => [issue.id, issue]));
  for (const { issue: id, reason } of answer.reply.declined) {
    // What was looked up, or what the person raised, is not the builder's to reject.
    const fate = isSpar && byId.get(id)?.source === 'model' ? 'rejected' : 'open';
    if (byId.has(id)) draft.responses.set(id, { fate, note: reason });
  }
  const failed = new Set<string>();
  const applied: { ids: string[]; edits: Replacement[] }[] = [];
  for (const change of answer.reply.changes) {
    const ids = change.issues.filter((id) => byId.has(id));
    if (!ids.length) continue;
    const text = withReplacements(draft.text, change.edits);
    const objection =
      text !== undefined &&
      applied.some(
        (earlier) => !earlier.ids.every((id) => ids.includes(id)) && overwrites(draft.text, text, earlier.edits),
      )
        ? 'it would overwrite the fix of another issue'
        : await objectionToChange(context, draft, plan.text, text);
    if (text !== undefined && !objection) {
      draft.text = text;
      applied.push({ ids, edits: change.edits });
    }
    for (const id of ids.filter((own) => !failed.has(own))) {
      draft.responses.set(id, objection ? heldBack(objection) : { fate: 'fixed', note: change.action });
      if (objection) failed.add(id);
    }
  }
  if (draft.text === plan.text) {
    for (const [id, { fate }] of draft.responses)
      if (fate === 'fixed') draft.responses.set(id, heldBack('a later change undid it'));
  }
  return answer.by;
}

/** Whether `after` has lost what earlier replacements wrote into `before`. */
function overwrites(before: string, after: string, earlier: readonly Replacement[]): boolean {
  const count = (text: string, words: string): number => text.split(words).length;
  return earlier.some(({ find, replace }) => {
    const written = withNewlines(replace);
    if (count(after, written) >= count(before, written)) return false;
    return diffWords(find, written).some(
      ({ added, value }) => added && count(after, value.trim()) < count(before, value.trim()),
    );
  });
}

/** `text` is the draft with one more change, or undefined where that does not fit. */
async function objectionToChange(
  context: ReviewContext,
  draft: Draft,
  original: string,
  text: string | undefined,
): Promise<string | undefined> {
  if (text === undefined) return 'the text that it replaces does not stand once in the plan';
  if (text === draft.text) return 'it changes nothing';
  if (bringsBack(draft.undone, draft.text, text)) return UNDONE_BEFORE;
  return objectionTo(context, original, text);
}

/** A fix is not taken on trust where a built-in critic can check it. */
async function reopenWhatRemains(
  context: ReviewContext,
  draft: Draft,
  issues: readonly Issue[],
  input: ReviewInput,
): Promise<void> {
  const [before, after] = [faultsIn(input), faultsIn(await readReviewInput(context, draft.text))];
  const claimed = issues.filter(({ id, source }) => source === 'critic' && draft.responses.get(id)?.fate === 'fixed');
  for (const [key, alike] of groupBy(claimed, (issue) => issue.key)) {
    const gone = Math.max(0, (before.get(key)?.length ?? 0) - (after.get(key)?.length ?? 0));
    for (const { id } of alike.slice(gone))
      draft.responses.set(id, { fate: 'open', note: 'The revision does not settle it.' });
  }
}

function heldBack(objection: string): Response {
  return { fate: 'open', note: `The proposed fix was held back because ${objection}.` };
}
