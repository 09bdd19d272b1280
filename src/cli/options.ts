import { type Command, Option } from 'commander';

export interface ModelOptions {
  /** False with `--no-model`. */
  readonly model?: string | false;
  readonly allowModel?: boolean;
}

/** For every command that can use a model. Pass its options on to `cliModels`. */
export function addModelOption(command: Command): Command {
  return command
    .option('--model <choice>', 'claude, codex, NAME@URL for an endpoint, or none (default: PLANPROOF_MODEL)')
    .option('--no-model', 'the same as --model none')
    .option('--allow-model', 'agree, for this run, to send the plan and code to the model that is set up');
}

/** Pass its value on to `rootFor`. */
export function rootOption(): Option {
  return new Option('--root <dir>', 'the codebase (default: the repository you are in, or the current folder)');
}

export function formatOption(...further: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(['text', 'json', ...further])
    .default('text');
}

/** The parser of an option that can be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
