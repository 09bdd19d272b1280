import type { Command } from 'commander';

export function addTuneCommand(program: Command): Command {
  return program;
}
