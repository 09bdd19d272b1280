import type { Command } from 'commander';

export interface ModelOptions {
  readonly allowModel?: boolean;
}

/** For every command that can use a model. Pass its options on to `cliModels`. */
export function addModelOption(command: Command): Command {
  return command.option('--allow-model', 'agree, for this run, to send the plan and code to the model that is set up');
}
