import { join, resolve } from 'node:path';
import * as z from 'zod';
import { PlanproofError } from '../base/errors';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { leadsOutside, pathWithin, realLocation } from '../base/paths';
import { sha256 } from '../base/sha256';
import { encodeText, readTextFile, type TextFile } from '../base/text-file';
import { readableTime } from '../base/words';
import { gitHistory } from '../codebase/history';
import { findFences } from '../plan/fences';
import { SPAR_FILES } from './terms';

const entrySchema = z.looseObject({
  plan_path: z.string().nullish(),
  plan_sha256: z.string().nullish(),
  approved_at: z.string().nullish(),
  status: z.string().nullish(),
  /** Our own field: the lines whose boxes were ticked already when the plan was approved. */
  ticked_at_approval: z.array(z.int()).optional(),
  /** Our own field: the last commit when the plan was approved, from which its work is verified. */
  commit_at_approval: z.string().optional(),
});

/** The top level is the workflow's own, and is about one plan. */
const sessionSchema = entrySchema.extend({
  active_slice: z.string().nullish(),
  /** Our own field: the approvals of all other plans. */
  other_approvals: z.array(entrySchema).optional(),
});

type Entry = z.infer<typeof entrySchema>;
type Session = z.infer<typeof sessionSchema>;

export interface Approval {
  /** `void`: it was approved, and is no longer that plan. */
  readonly state: 'approved' | 'void' | 'none';
  /** Absolute. */
  readonly planPath: string;
  readonly approvedAt?: string;
  /** The last commit at that time, where it was recorded. */
  readonly commit?: string;
  readonly message: string;
}

export interface Slice {
  readonly root: string;
  readonly slice: string;
  readonly planPath: string;
}

type Subject = Omit<Slice, 'slice'> & Partial<Slice>;

const APPROVED_STATUSES = ['approved', 'coding', 'done'];
const TICKED = /^([ \t>]*(?:[-*+•]|\d{1,9}[.)])[ \t]+\[)[xX✓✔](?=\])/;

function sessionFile(root: string): JsonFile<Session> {
  return { path: join(root, SPAR_FILES.session), schema: sessionSchema, version: 1 };
}

/** Each line keeps its ending. A box in a fenced block is code, and ticking it is an edit. */
function linesOf(text: string): { lines: string[]; ticked: number[] } {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const prose = lines.map((line) => line.trimEnd());
  for (const { open, close, isClosed } of findFences(prose)) prose.fill('', open, close + Number(isClosed));
  return { lines, ticked: prose.flatMap((line, index) => (TICKED.test(line) ? [index + 1] : [])) };
}

function withoutNewTicks(text: string, tickedBefore: readonly number[]): string {
  const { lines, ticked } = linesOf(text);
  const before = new Set(tickedBefore);
  for (const line of ticked) if (!before.has(line)) lines[line - 1] = (lines[line - 1] ?? '').replace(TICKED, '$1 ');
  return lines.join('');
}

function planOf(root: string, { plan_path }: Entry): string {
  return resolve(root, (plan_path || SPAR_FILES.plan).replaceAll('\\', '/'));
}

function isApproved({ approved_at, plan_sha256, status }: Entry): boolean {
  return Boolean(approved_at && plan_sha256) && APPROVED_STATUSES.includes(status?.toLowerCase() ?? '');
}

function entriesOf(session: Session): Entry[] {
  return [session, ...(session.other_approvals ?? [])];
}

/** Tells the entries that are about this plan, also where a link leads to it. */
async function matcher(root: string, session: Session, planPath: string): Promise<(entry: Entry) => boolean> {
  const place = await realLocation(planPath);
  const named = entriesOf(session).map((entry) => planOf(root, entry));
  const places = await Promise.all(named.map((path) => realLocation(path).catch(() => path)));
  const names = new Set([planPath, ...named.filter((_, index) => places[index] === place)]);
  return (entry) => names.has(planOf(root, entry));
}

/** Whether a plan's approval in `.bcc/session.json` holds; by default, for the plan that it names. `unsaved` stands in for the file's text. */
export async function readApproval(root: string, path?: string, unsaved?: string): Promise<Approval> {
  const session = await readJsonFile(sessionFile(root));
  const planPath = path ?? planOf(root, session);
  const entry = entriesOf(session)
    .filter(await matcher(root, session, planPath))
    .find(isApproved);
  return approvalOf(root, planPath, entry, unsaved);
}

/** The approvals that hold, the latest first. */
export async function heldApprovals(root: string): Promise<Approval[]> {
  const entries = entriesOf(await readJsonFile(sessionFile(root))).filter(isApproved);
  const read = await Promise.allSettled(entries.map((entry) => approvalOf(root, planOf(root, entry), entry)));
  return read
    .flatMap((one) => (one.status === 'fulfilled' && one.value.state === 'approved' ? [one.value] : []))
    .sort((a, b) => (b.approvedAt ?? '').localeCompare(a.approvedAt ?? ''));
}

async function approvalOf(root: string, planPath: string, entry?: Entry, unsaved?: string): Promise<Approval> {
  const name = pathWithin(root, planPath) ?? planPath;
  if (!entry) return { state: 'none', planPath, message: `${name} is not approved.` };
  const [approvedAt, hash] = [entry.approved_at ?? undefined, entry.plan_sha256?.toLowerCase()];
  const file = await readTextFile(planPath);
  const text = unsaved ?? file?.text ?? '';
  const holds =
    file &&
    [text, withoutNewTicks(text, entry.ticked_at_approval ?? [])].some(
      (own) => sha256(encodeText(own, file.bytes)) === hash,
    );
  if (holds)
    return {
      state: 'approved',
      planPath,
      approvedAt,
      commit: entry.commit_at_approval,
      message: `${name} was approved${approvedAt ? ` at ${readableTime(approvedAt)}` : ''}, and the approval holds.`,
    };
  return {
    state: 'void',
    planPath,
    approvedAt,
    commit: entry.commit_at_approval,
    message: `${name} ${file ? 'was edited' : 'was removed'} after its approval at ${approvedAt}, so the approval is void.`,
  };
}

/** With no `slice`, the plan is approved outside a spar, and the session's active slice stays as it is. Work counts from `since`. */
export async function recordApproval(slice: Subject, plan: TextFile, since = 'HEAD'): Promise<void> {
  const { ticked } = linesOf(plan.text);
  return writeSession(slice, {
    plan_sha256: sha256(plan.bytes),
    approved_at: new Date().toISOString(),
    approved_for: 'clean-cut',
    status: 'approved',
    ticked_at_approval: ticked.length ? ticked : undefined,
    commit_at_approval: (await gitHistory(slice.root).commitNamed(since))?.id,
  });
}

/** The commit from which the plan's work counted when it was last approved, also where that approval was withdrawn. */
export async function lastStart({ root, planPath }: Subject): Promise<string | undefined> {
  const session = await readJsonFile(sessionFile(root));
  return entriesOf(session)
    .filter(await matcher(root, session, planPath))
    .find((entry) => entry.commit_at_approval)?.commit_at_approval;
}

/** The start stays on record, for a plan that is approved again halfway. */
export async function clearApproval(slice: Slice, status: 'idle' | 'planning' | 'locked'): Promise<void> {
  return writeSession(slice, {
    plan_sha256: '',
    approved_at: '',
    approved_for: 'none',
    status,
    ticked_at_approval: undefined,
    commit_at_approval: await lastStart(slice),
  });
}

async function writeSession({ root, slice, planPath }: Subject, fields: Entry): Promise<void> {
  const file = sessionFile(root);
  if (await leadsOutside(root, file.path)) {
    throw new PlanproofError('unwritable', `Cannot write ${file.path}: it leads outside ${root}. Nothing was changed.`);
  }
  const isOwn = await matcher(root, await readJsonFile(file), planPath);
  const own = { plan_path: pathWithin(root, planPath) ?? planPath, ...fields };
  await updateJsonFile(file, (session) => {
    const others = (session.other_approvals ?? []).filter((entry) => !isOwn(entry));
    const isInUse = Boolean(session.active_slice || session.plan_path || session.approved_at);
    if (slice === undefined && isInUse && !isOwn(session)) return [[['other_approvals'], [...others, own]]];
    if (!isOwn(session) && isApproved(session)) others.push(entrySchema.strip().parse(session));
    const all = { ...(slice && { active_slice: slice }), ...own, other_approvals: others.length ? others : undefined };
    return Object.entries(all).map(([key, value]): JsonEdit => [[key], value]);
  });
}

/** The line of a hand-off that has the agent check this plan's approval. A name that a shell could misread stays out of the command. */
export function approvalCheck(name: string): string {
  const command = /^\w[\w./-]*$/.test(name)
    ? `\`planproof approved ${name}\``
    : "`planproof approved` with the plan's path";
  return `If the planproof command is installed, first run ${command}, and stop where it fails.`;
}
