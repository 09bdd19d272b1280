import type { Command } from 'commander';

export function addAgentCommands(program: Command): Command {
  return program;
}
