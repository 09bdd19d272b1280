import type { Command } from 'commander';

export function addReplanCommands(program: Command): Command {
  return program;
}
