import type { Command } from 'commander';

export function addValidateCommand(program: Command): Command {
  return program;
}
