import { join, resolve } from 'node:path';
import * as z from 'zod';
import { PlanproofError } from '../base/errors';
import { type JsonEdit, type JsonFile, readJsonFile, updateJsonFile } from '../base/json-file';
import { leadsOutside, pathWithin, realLocation } from '../base/paths';
import { sha256 } from '../base/sha256';
import { encodeText, readTextFile, type TextFile } from '../base/text-file';
import { gitHistory } from '../codebase/history';
import { findFences } from '../plan/fences';
import { SPAR_FILES } from './terms';

const sessionSchema = z.looseObject({
  active_slice: z.string().nullish(),
  plan_path: z.string().nullish(),
  plan_sha256: z.string().nullish(),
  approved_at: z.string().nullish(),
  status: z.string().nullish(),
  /** Our own field: the lines whose boxes were ticked already when the plan was approved. */
  ticked_at_approval: z.array(z.int()).optional(),
  /** Our own field: the last commit when the plan was approved, from which its work is verified. */
  commit_at_approval: z.string().optional(),
});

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

const APPROVED_STATUSES = ['approved', 'coding', 'done'];
const TICKED = /^([ \t>]*(?:[-*+•]|\d{1,9}[.)])[ \t]+\[)[xX✓✔](?=\])/;

function sessionFile(root: string): JsonFile<z.infer<typeof sessionSchema>> {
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

/** Whether the approval in `.bcc/session.json` holds for a plan; by default, the plan that it names. `unsaved` stands in for the file's text. */
export async function readApproval(root: string, path?: string, unsaved?: string): Promise<Approval> {
  const session = await readJsonFile(sessionFile(root));
  const named = resolve(root, (session.plan_path || SPAR_FILES.plan).replaceAll('\\', '/'));
  const planPath = path ?? named;
  const name = pathWithin(root, planPath) ?? planPath;
  const [approvedAt, hash] = [session.approved_at || undefined, session.plan_sha256?.toLowerCase()];
  const isNamed = (await realLocation(planPath)) === (await realLocation(named));
  if (!approvedAt || !hash || !isNamed || !APPROVED_STATUSES.includes(session.status?.toLowerCase() ?? '')) {
    return { state: 'none', planPath, message: `${name} is not approved.` };
  }
  const file = await readTextFile(planPath);
  const text = unsaved ?? file?.text ?? '';
  const holds =
    file &&
    [text, withoutNewTicks(text, session.ticked_at_approval ?? [])].some(
      (own) => sha256(encodeText(own, file.bytes)) === hash,
    );
  if (holds)
    return {
      state: 'approved',
      planPath,
      approvedAt,
      commit: session.commit_at_approval,
      message: `${name} was approved at ${approvedAt}, and the approval holds.`,
    };
  return {
    state: 'void',
    planPath,
    approvedAt,
    commit: session.commit_at_approval,
    message: `${name} ${file ? 'was edited' : 'was removed'} after its approval at ${approvedAt}, so the approval is void.`,
  };
}

export async function recordApproval(slice: Slice, plan: TextFile): Promise<void> {
  const { ticked } = linesOf(plan.text);
  return writeSession(slice, {
    plan_sha256: sha256(plan.bytes),
    approved_at: new Date().toISOString(),
    approved_for: 'clean-cut',
    status: 'approved',
    ticked_at_approval: ticked.length ? ticked : undefined,
    commit_at_approval: (await gitHistory(slice.root).commitNamed('HEAD'))?.id,
  });
}

export function clearApproval(slice: Slice, status: 'idle' | 'planning' | 'locked'): Promise<void> {
  return writeSession(slice, {
    plan_sha256: '',
    approved_at: '',
    approved_for: 'none',
    status,
    ticked_at_approval: undefined,
    commit_at_approval: undefined,
  });
}

async function writeSession(
  { root, slice, planPath }: Slice,
  fields: Readonly<Record<string, unknown>>,
): Promise<void> {
  const file = sessionFile(root);
  if (await leadsOutside(root, file.path)) {
    throw new PlanproofError('unwritable', `Cannot write ${file.path}: it leads outside ${root}. Nothing was changed.`);
  }
  const all = { active_slice: slice, plan_path: pathWithin(root, planPath), ...fields };
  await updateJsonFile(file, () => Object.entries(all).map(([key, value]): JsonEdit => [[key], value]));
}
