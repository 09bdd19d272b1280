import { createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { Asker } from '../base/ask';
import { groupBy } from '../base/collections';
import { causeOf, PlanproofError } from '../base/errors';
import type { Redacted } from '../base/redact';
import type { RunOptions } from '../base/run';
import type { TextFile } from '../base/text-file';
import type { Codebase } from '../codebase/codebase';
import type { ModelSource } from '../models/model';
import { diffOf } from './addition';
import { appendPhases, type NewPhase, pendingHardening } from './append';
import { checksIn } from './checks';
import type { RoutedFinding } from './cited-files';
import { type Committability, committability } from './commit';
import { type Draft, isCitable } from './draft';
import { MOST_FINDINGS, plannedIn } from './planned';
import { draftByModel, type ModelDrafts } from './draft-by-model';
import { type Answers, commandFor, draftFromRow, type Drafting } from './draft-from-row';
import { layerMap } from './layers';
import type { Routing } from './router';
import { readSpec } from './spec';
import { readInside, SPEC_FILE, type UnitWorkspace } from './units';
import { flatten } from './wording';

const FORECAST =
  'Likely 1 model call, and another where the lint refuses a draft. You see the phases before they are appended.';

export interface ReplanHost extends RunOptions {
  readonly asker: Asker;
  readonly codebase: Codebase;
  /** Absent where no model may be used. */
  readonly models?: ModelSource;
  readonly answers?: Answers;
}

/** What a replan would write. Nothing is written until it is applied. */
export interface Proposal {
  readonly routing: Routing;
  /** A digest of the routing and of the read set's bytes. */
  readonly inputs: string;
  readonly spec: TextFile;
  readonly text: string;
  readonly diff: Redacted;
  readonly revision: string;
  readonly phases: readonly NewPhase[];
  /** Who drafted, and what the person should know before confirming. */
  readonly notes: readonly string[];
  /** Newly found needs. They are in no phase: the person decides. */
  readonly needs: readonly string[];
  readonly commit: Committability;
}

/** For a unit whose route is `replan`. Undefined where every plan-owned finding has its phases already. */
export async function proposeReplan(
  workspace: UnitWorkspace,
  routing: Routing,
  host: ReplanHost,
): Promise<Proposal | undefined> {
  const { root, settings } = workspace;
  refuseUnclearRows(routing);
  const inputs = await digestOf(root, routing);
  const file = routing.spec && (await readInside(root, routing.spec));
  if (!routing.spec || !file)
    throw new PlanproofError('cannot-append', `${routing.unit.folder} has no ${SPEC_FILE} to append to.`);
  const spec = readSpec(file.text);
  const planned = plannedIn(spec, routing.findings);
  const findings = routing.findings.filter(({ id }) => !planned.get(id)?.length);
  if (!findings.length) return undefined;
  if (!spec.phasesSection && !spec.phases.length) {
    throw new PlanproofError(
      'cannot-append',
      `${routing.spec} has no "## Phases" heading. Add one where the phases belong.`,
    );
  }

  const acceptance =
    routing.acceptance && routing.readSet.includes(routing.acceptance)
      ? await readInside(root, routing.acceptance)
      : undefined;
  const checks = checksIn(spec, acceptance && readSpec(acceptance.text));
  const drafting: Drafting = {
    asker: host.asker,
    signal: host.signal,
    answers: host.answers ?? {},
    layers: layerMap(settings.layers),
    checks,
  };
  const byModel = await modelDrafts(findings, routing, file.text, drafting, host);
  const drafts: Draft[] = [];
  for (const finding of findings)
    drafts.push(...(byModel.drafts.get(finding.id) ?? (await draftFromRow(finding, drafting))));
  if (!pendingHardening(spec)) drafts.push(await freshHardening(routing, drafts, drafting));

  const revision = `${routing.unit.number ?? 'unit'}-plan-${randomBytes(4).toString('hex')}`;
  const { text, phases, blocked } = appendPhases(
    file.text,
    drafts,
    { revision, date: new Date().toLocaleDateString('sv') },
    drafting.layers,
  );
  const notes = [
    ...byModel.notes,
    ...findings
      .filter(({ unread }) => unread.length)
      .map(
        ({ id, unread }) =>
          `${id} needs more than the read set covers: the workspace does not hold ${flatten(unread.join(', '), 400)}.`,
      ),
    ...(blocked.length ? [`The lint blocks earlier phases, which are left as they are: ${blocked.join(', ')}.`] : []),
  ];
  const [diff, commit] = [diffOf(routing.spec, file.text, text), await committability(file.path)];
  return { routing, inputs, spec: file, text, diff, revision, phases, notes, needs: byModel.needs, commit };
}

function refuseUnclearRows({ findings, ledger }: Routing): void {
  const refuse = (finding: RoutedFinding, cause: string): never => {
    throw new PlanproofError(
      'ledger-unclear',
      `Cannot replan ${finding.id} (${ledger}:${finding.line}): ${cause}. Mend the row first.`,
    );
  };
  if (findings.length > MOST_FINDINGS) {
    throw new PlanproofError(
      'ledger-too-large',
      `${findings.length} plan-owned rows are open; the limit for a replan is ${MOST_FINDINGS}.`,
    );
  }
  for (const [finding, twin] of groupBy(findings, ({ id }) => id.toLowerCase()).values()) {
    if (finding?.unreadable) refuse(finding, finding.unreadable);
    if (finding && !isCitable(finding.id)) refuse(finding, 'a task cannot cite its id; expected one word such as F3');
    if (twin) refuse(twin, `the row on line ${finding?.line} has the same id`);
  }
}

/** A row that holds an instruction never reaches a model, and neither does one that the person has answered for. */
async function modelDrafts(
  findings: readonly RoutedFinding[],
  routing: Routing,
  specText: string,
  drafting: Drafting,
  host: ReplanHost,
): Promise<ModelDrafts> {
  const { tasks, layers, check } = drafting.answers;
  const wanted = findings.filter(({ id, instruction }) => !instruction && !tasks?.has(id) && !layers?.has(id));
  const choice = wanted.length ? await host.models?.('auto', host.signal, FORECAST) : undefined;
  if (!choice?.model)
    return {
      drafts: new Map(),
      needs: [],
      notes: [`Drafted from the ledger, without a model.${choice && !choice.isOff ? ` ${choice.reason}` : ''}`],
    };
  const checks = check ? [{ command: check }] : drafting.checks;
  const result = await draftByModel(wanted, { ...host, ...drafting, checks, model: choice.model, routing, specText });
  const credit = result.drafts.size
    ? [`${choice.model.name} drafted the phases for ${[...result.drafts.keys()].join(', ')}.`]
    : [];
  return { ...result, notes: [...credit, ...result.notes] };
}

async function freshHardening({ acceptance }: Routing, drafts: readonly Draft[], drafting: Drafting): Promise<Draft> {
  const checks = drafting.checks.length ? drafting.checks : drafts.map(({ command }) => ({ command }));
  return {
    title: 'Hardening & PR',
    layer: 'hardening',
    command: await commandFor('hardening', [], { ...drafting, checks }),
    outcome: 'exit 0',
    tasks: [
      'Run every check of the unit again and record the results',
      `Confirm that the added phases meet ${acceptance ? `\`${acceptance}\`` : 'the acceptance criteria'}`,
      'Push the branch and bring its pull request up to date',
    ],
  };
}

export async function digestOf(root: string, routing: Routing): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(routing));
  for (const path of routing.readSet) {
    try {
      for await (const chunk of createReadStream(join(root, path))) hash.update(chunk as Buffer);
    } catch (error) {
      hash.update(causeOf(error));
    }
    hash.update('\0');
  }
  return hash.digest('hex');
}
