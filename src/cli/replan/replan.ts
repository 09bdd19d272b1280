import { PlanproofError } from '../../base/errors';
import { openCodebase } from '../../codebase/codebase';
import { applyReplan, confirmation, handOff, nextStep } from '../../replan/apply';
import type { Answers } from '../../replan/draft-from-row';
import { type Layer, layerNamed, LAYERS } from '../../replan/layers';
import { proposeReplan } from '../../replan/propose';
import { routeNotes, routeUnit, type Routing } from '../../replan/router';
import { flatten } from '../../replan/wording';
import { cliAsker } from '../asker';
import type { ModelOptions } from '../options';
import { cliModels } from '../models';
import { rootFor } from '../root';
import { print, say, withRun } from '../terminal';
import { openWorkspace } from './workspace';

export interface ReplanOptions extends ModelOptions {
  readonly root?: string;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly commit: boolean;
  readonly model: boolean;
  readonly task?: readonly string[];
  readonly layer?: readonly string[];
  readonly check?: string;
}

export function runReplan(unit: string, options: ReplanOptions): Promise<void> {
  return withRun(async (run) => {
    const workspace = await openWorkspace(await rootFor(options.root));
    const routing = await routeUnit(workspace, unit);
    if (routing.notes.length) say(routeNotes(routing).join('\n'));
    if (routing.route !== 'replan')
      return print(`Nothing to replan: the route is ${routing.route}.\nnext: ${routing.next}`);

    const asker = cliAsker();
    const models = options.model ? cliModels(asker, options) : undefined;
    const host = {
      ...run,
      asker,
      models,
      codebase: openCodebase(workspace.root),
      answers: answersOf(options, routing),
    };
    const proposal = await proposeReplan(workspace, routing, host);
    if (!proposal)
      return print(
        `Nothing to append: the SPEC has phases for ${routing.findings.map(({ id }) => id).join(', ')} already.\n${nextStep(routing)}`,
      );
    print(proposal.diff);
    const question = confirmation(proposal, options.commit);
    const terms = options.yes && !options.dryRun ? question.choices[0]?.description : undefined;
    for (const line of [
      ...proposal.notes,
      ...proposal.needs.map((need) => `For you to decide, in no phase: ${need}`),
      ...(terms ? [terms] : []),
    ])
      say(line);
    if (options.dryRun) return say('Dry run: nothing was written.');

    const answer = options.yes ? question.recommended : await asker.ask(question, run.signal);
    if (!answer || answer === 'cancel') {
      process.exitCode = 1;
      return say('Nothing was written.');
    }
    run.signal.throwIfAborted();
    const { commit, notCommitted } = await applyReplan(workspace, proposal, answer);
    if (notCommitted) process.exitCode = 1;
    if (answer === 'commit')
      say(
        commit
          ? `Committed the SPEC as ${commit.slice(0, 7)}.`
          : `The phases are appended, but not committed: ${notCommitted}.`,
      );
    print(['', ...handOff(proposal)].join('\n'));
  });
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
