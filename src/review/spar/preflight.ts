import { basename, join } from 'node:path';
import { doorFor } from '../../audit/findings/mend';
import { errorCode } from '../../base/errors';
import { inline } from '../../base/markdown';
import { pathWithin } from '../../base/paths';
import { redactLine } from '../../base/redact';
import { writeTextFile } from '../../base/safe-write';
import { readTextFile } from '../../base/text-file';
import { plural } from '../../base/words';
import { type Approval, readApproval } from '../approval';
import { readBackground } from '../background';
import type { ReviewHost } from '../context';
import { planOf } from '../open-context';
import { REVIEW_QUESTIONS } from '../questions';
import { blocksOf, gapsIn, isLocked, newDraft, sliceOf } from './draft';
import { type Endeavor, ENDEAVOR_FILES, noteProgress, readEndeavor, rootPath, rootText, writeGoal } from './endeavor';

export type Route = 'interview' | 'reuse' | 'hand-off';

/** Where a spar begins, once the plan file holds the slice's draft. */
export interface Start {
  readonly slice: string;
  readonly notes: string;
  readonly status: string;
  readonly route: Route;
  readonly isNewPlan: boolean;
}

const ROUTES: Readonly<Record<Route, string>> = {
  interview: 'interview',
  reuse: 'reuse the plan',
  'hand-off': 'hand off',
};

export function isSameSlice(a: string, b: string): boolean {
  const words = (text: string): string =>
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? text;
  return words(a) === words(b);
}

/** The plan's text; undefined where there is no such file or it is blank. */
export async function existingPlan(host: ReviewHost, planPath: string): Promise<string | undefined> {
  const text = (await readTextFile(planPath)) && (await planOf(host, planPath).read());
  return text?.trim() ? text : undefined;
}

/** Reads the workspace, settles the Goal and the slice, and prepares the plan file. Undefined where the person stopped. */
export async function preflight(
  planPath: string,
  topic: string | undefined,
  host: ReviewHost,
): Promise<Start | undefined> {
  const { root } = host.codebase;
  const [endeavor, text, approval] = await Promise.all([
    readEndeavor(root),
    existingPlan(host, planPath),
    readApproval(root, planPath),
  ]);
  const current = text && sliceOf(text);
  const routeFor = (slice: string | undefined): Route => {
    if (!text || !current || (slice && !isSameSlice(slice, current))) return 'interview';
    return approval.state === 'approved' ? 'hand-off' : isLocked(text) || !gapsIn(text).length ? 'reuse' : 'interview';
  };
  const status = `${await statusLine(host, endeavor, text, approval)} → ${ROUTES[routeFor(topic)]}`;
  host.say?.(status);

  const goal = endeavor.goal ?? (await askGoal(topic ?? current, host));
  if (!goal) return undefined;
  const picked =
    topic ?? (!endeavor.goal && goal === current ? current : await askSlice({ ...endeavor, goal }, current, host));
  if (!picked) return undefined;
  const hardpoint = endeavor.hardpoints.find(({ name }) => isSameSlice(name, picked));
  const start = {
    slice: redactLine(hardpoint?.name ?? picked, 200),
    notes: redactLine(hardpoint?.notes ?? '', 1000),
    status,
  };
  if (!current || !isSameSlice(current, start.slice)) {
    return (await writeDraft(planPath, start.slice, text, approval, host))
      ? { ...start, route: 'interview', isNewPlan: true }
      : undefined;
  }
  const route = await askRoute(current, routeFor(current), host);
  if (route !== 'interview' || approval.state !== 'approved') return route && { ...start, route, isNewPlan: false };
  return (await withdraws(current, host)) ? { ...start, route, isNewPlan: false } : undefined;
}

async function statusLine(
  { codebase }: ReviewHost,
  { goal, hardpoints }: Endeavor,
  text: string | undefined,
  approval: Approval,
): Promise<string> {
  const { terms, adrs } = await readBackground(codebase);
  const notes = await Promise.all(
    [ENDEAVOR_FILES.progress, ENDEAVOR_FILES.findings].map(async (name) => {
      const count = blocksOf((await rootText(codebase.root, name)) ?? '').filter(({ level }) => !level).length;
      return count ? [`${name}: ${plural(count, 'note')}`] : [];
    }),
  );
  const complete = hardpoints.filter(({ status }) => status === 'complete').length;
  const state = {
    approved: 'approved',
    void: 'edited since its approval',
    none: isLocked(text ?? '') ? 'locked' : 'draft',
  }[approval.state];
  return [
    `plans.md: ${goal ? 'Goal set' : 'no Goal'}${hardpoints.length ? `, ${complete} of ${plural(hardpoints.length, 'hardpoint')} complete` : ''}`,
    `${basename(approval.planPath)}: ${text ? `"${redactLine(sliceOf(text), 60)}", ${state}` : 'none'}`,
    ...notes.flat(),
    plural(terms.length, 'term'),
    plural(adrs.length, 'ADR'),
  ].join(' · ');
}

async function askGoal(task: string | undefined, { asker, signal, codebase }: ReviewHost): Promise<string | undefined> {
  const plans = await rootPath(codebase.root, ENDEAVOR_FILES.plans);
  const answer = await asker.ask<string>(
    {
      kind: REVIEW_QUESTIONS.goal,
      prompt: 'A spar needs a plans.md with a Goal. What is the whole effort for?',
      detail: 'Your answer is written to plans.md.',
      choices: task ? [{ value: 'one-off', label: 'It is a one-off task', description: `The Goal is: ${task}` }] : [],
      freeText: true,
      recommended: task && 'one-off',
      door: (await readTextFile(plans)) ? await doorFor(plans) : 'two-way',
      flag: task ? '--goal "<text>", or --one-off' : '--goal "<text>"',
    },
    signal,
  );
  const goal = answer === 'one-off' ? task : answer?.trim();
  if (goal) await writeGoal(codebase.root, answer === 'one-off' ? goal : basename(codebase.root), goal);
  return goal;
}

async function askSlice(
  { goal = '', hardpoints }: Endeavor,
  current: string | undefined,
  host: ReviewHost,
): Promise<string | undefined> {
  const isDone = hardpoints.some(({ name, status }) => status === 'complete' && isSameSlice(name, current ?? ''));
  const open = ['in_progress', 'pending', 'blocked']
    .flatMap((wanted) => hardpoints.filter((hardpoint) => hardpoint.status === wanted))
    .filter(({ name }) => !isSameSlice(name, current ?? ''));
  const choices = [
    ...(current && !isDone ? [{ value: current, label: current, description: 'The plan that is there' }] : []),
    ...open.map(({ name, status, notes }) => ({
      value: name,
      label: redactLine(name, 200),
      description: redactLine([status, notes].filter(Boolean).join(' · '), 200),
    })),
  ];
  const recommended = choices[0]?.value ?? redactLine(goal, 200);
  return host.asker.ask<string>(
    {
      kind: REVIEW_QUESTIONS.slice,
      prompt: 'Which slice do you want to plan?',
      detail: `Recommended: ${redactLine(recommended, 200)}`,
      choices,
      freeText: true,
      recommended,
      door: 'two-way',
      flag: 'a topic, as in planproof spar "<topic>", or --yes for the recommended slice',
    },
    host.signal,
  );
}

function askRoute(slice: string, recommended: Route, { asker, signal }: ReviewHost): Promise<Route | undefined> {
  const isApproved = recommended === 'hand-off';
  const choices = [
    {
      value: 'interview',
      label: 'Interview',
      description: `Work on the plan, one question at a time.${isApproved ? ' This withdraws the approval.' : ''}`,
      suggests: { detail: 0.8 },
    },
    {
      value: 'reuse',
      label: 'Reuse the plan',
      description: `Take it to review as it stands.${isApproved ? ' A revision, Amend or Stop ends the approval.' : ''}`,
      suggests: { detail: 0.3 },
    },
    ...(isApproved
      ? [
          {
            value: 'hand-off',
            label: 'Hand off',
            description: 'It is approved: get the prompt for your agent.',
          } as const,
        ]
      : []),
  ] as const;
  return asker.ask<Route>(
    {
      kind: REVIEW_QUESTIONS.start,
      prompt: `There is a plan for "${slice}". How do you want to go on?`,
      choices,
      recommended,
      door: 'two-way',
      flag: `--start ${choices.map(({ value }) => value).join('|')}`,
    },
    signal,
  );
}

/** An interview unlocks the plan, which only another pass through the gate makes good. */
async function withdraws(slice: string, { asker, signal, say }: ReviewHost): Promise<boolean> {
  const answer = await asker.ask(
    {
      kind: REVIEW_QUESTIONS.withdraw,
      prompt: `The plan for "${slice}" is approved. Withdraw the approval?`,
      detail: 'The interview makes it a draft again, which has to be reviewed and approved anew.',
      choices: [
        { value: 'keep', label: 'Keep the approval' },
        { value: 'withdraw', label: 'Withdraw it' },
      ],
      door: 'one-way',
      flag: '--start interview',
    },
    signal,
  );
  if (answer === 'withdraw') say?.('The approval is withdrawn: the plan is a draft again.');
  return answer === 'withdraw';
}

/** False where the person keeps the other slice's plan. */
async function writeDraft(
  planPath: string,
  slice: string,
  old: string | undefined,
  approval: Approval,
  host: ReviewHost,
): Promise<boolean> {
  const { root } = host.codebase;
  const plan = planOf(host, planPath);
  if (old === undefined) {
    await writeTextFile(planPath, newDraft(slice), { replaces: undefined, within: root }).catch(
      async (error: unknown) => {
        const blank = errorCode(error) === 'changed-meanwhile' ? await plan.read() : undefined;
        if (blank?.trim() !== '') throw error;
        await plan.replace(blank, newDraft(slice));
      },
    );
    return true;
  }
  const [name, other] = [pathWithin(root, planPath) ?? '', sliceOf(old)];
  const copy = `.bcc/replaced/${new Date().toISOString().replace(/[-:.]/g, '')}-${basename(planPath)}`;
  const answer = await host.asker.ask(
    {
      kind: REVIEW_QUESTIONS.replace,
      prompt: `${name} holds the plan for "${other}". Replace it with one for "${slice}"?`,
      detail: `A copy of the old plan is kept under .bcc/replaced/.${approval.state === 'approved' ? ' Its approval is withdrawn.' : ''}`,
      choices: [
        { value: 'keep', label: 'Keep it, and stop' },
        { value: 'replace', label: 'Replace it' },
      ],
      door: await doorFor(planPath),
      flag: '--replace',
    },
    host.signal,
  );
  if (answer !== 'replace') return false;
  await writeTextFile(join(root, copy), old, { replaces: undefined, within: root });
  await plan.replace(old, newDraft(slice));
  await noteProgress(
    root,
    inline(`Replaced the plan for "${other}" with one for "${slice}". The old one is in ${copy}.`),
  );
  return true;
}
