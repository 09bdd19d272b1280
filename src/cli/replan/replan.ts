import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, PlanproofError } from '../../base/errors';
import { openCodebase } from '../../codebase/codebase';
import { applyReplan, confirmation, handOff, nextStep } from '../../replan/apply';
import type { Answers } from '../../replan/draft-from-row';
import { type Layer, layerNamed, LAYERS } from '../../replan/layers';
import { proposeReplan } from '../../replan/propose';
import { routeNotes, routeUnit, type Routing } from '../../replan/router';
import { SPEC_FILE, type UnitWorkspace } from '../../replan/units';
import { flatten } from '../../replan/wording';
import { cliAsker } from '../asker';
import { cliModels } from '../models';
import { rootFor } from '../root';
import { print, say, withRun } from '../terminal';
import { confirmAndApply } from './confirm';
import type { ReplanOptions } from './options';
import { openWorkspace } from './workspace';

export function runReplan(unit: string, options: ReplanOptions): Promise<void> {
  return withRun(async (run) => {
    const workspace = await openWorkspace(await rootFor(options.root));
    const { root } = workspace;
    const plan = await ordinaryPlan(workspace, unit);
    if (plan) return (await import('./gaps')).replanGaps({ root, path: plan, isUnit: false }, options, run);
    const routing = await routeUnit(workspace, unit);
    if (options.gaps) {
      if (!routing.spec) throw new PlanproofError('no-plan', `The unit has no ${SPEC_FILE} to verify.`);
      return (await import('./gaps')).replanGaps({ root, path: join(root, routing.spec), isUnit: true }, options, run);
    }
    if (routing.notes.length) say(routeNotes(routing).join('\n'));
    if (routing.route !== 'replan') {
      if (routing.spec) say('With --gaps, what the SPEC ticks and the code lacks is offered as ledger rows.');
      return print(`Nothing to replan: the route is ${routing.route}.\nnext: ${routing.next}`);
    }

    const asker = cliAsker();
    const models = cliModels(asker, options);
    const host = { ...run, asker, models, codebase: openCodebase(root), answers: answersOf(options, routing) };
    const proposal = await proposeReplan(workspace, routing, host);
    if (!proposal)
      return print(
        `Nothing to append: the SPEC has phases for ${routing.findings.map(({ id }) => id).join(', ')} already.\n${nextStep(routing)}`,
      );
    const isWritten = await confirmAndApply(
      {
        kind: 'SPEC',
        diff: proposal.diff,
        notes: [...proposal.notes, ...proposal.needs.map((need) => `For you to decide, in no phase: ${need}`)],
        question: confirmation(proposal, options.commit),
        apply: (answer) => applyReplan(workspace, proposal, answer),
      },
      options,
      { asker, signal: run.signal },
    );
    if (isWritten) print(['', ...handOff(proposal)].join('\n'));
  });
}

/** The file of that name, unless it belongs to a unit with a SPEC or a ledger. */
async function ordinaryPlan(workspace: UnitWorkspace, name: string): Promise<string | undefined> {
  const path = [resolve(name), resolve(workspace.root, name)].find((one) =>
    statSync(one, { throwIfNoEntry: false })?.isFile(),
  );
  if (!path) return undefined;
  const routing = await routeUnit(workspace, path).catch((error: unknown) => {
    if (errorCode(error) !== 'unit-unknown') throw error;
  });
  return routing?.spec || routing?.ledger ? undefined : path;
}

function answersOf({ task = [], layer = [], check }: ReplanOptions, { findings }: Routing): Answers {
  const split = (flag: string, value: string): [string, string] => {
    const id = findings.find((finding) => value.toLowerCase().startsWith(`${finding.id.toLowerCase()}=`))?.id;
    if (id) return [id, flatten(value.slice(id.length + 1))];
    const ids = findings.map((finding) => finding.id).join(', ');
    throw new PlanproofError(
      'bad-answer',
      `${flag} must start with "<id>=", where the id is that of an open plan-owned row: ${ids}.`,
    );
  };
  const layerOf = ([id, name]: [string, string]): [string, Layer] => {
    const known = layerNamed(name);
    if (!known)
      throw new PlanproofError('bad-answer', `"${name}" is not a layer. Expected one of ${LAYERS.join(', ')}.`);
    return [id, known];
  };
  return {
    tasks: new Map(task.map((value) => split('--task', value))),
    layers: new Map(layer.map((value) => layerOf(split('--layer', value)))),
    check,
  };
}
