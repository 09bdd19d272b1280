import { Command, CommanderError } from 'commander';
import { causeOf, errorCode, PlanproofError } from '../base/errors';
import { addAgentCommands } from './commands/agents';
import { addAuditCommand } from './commands/audit';
import { addReplanCommands } from './commands/replan';
import { addReviewCommands } from './commands/review';
import { addTuneCommand } from './commands/tune';
import { addValidateCommand } from './commands/validate';

const COULD_NOT_RUN = 2;

const program = new Command('planproof')
  .description('Checks a plan against the codebase and the request.')
  .version(process.env.PLANPROOF_VERSION ?? '')
  .showHelpAfterError('Run it with --help for usage.')
  .exitOverride();
for (const add of [
  addAuditCommand,
  addValidateCommand,
  addReviewCommands,
  addReplanCommands,
  addTuneCommand,
  addAgentCommands,
])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode ??= error.exitCode && COULD_NOT_RUN;
    return;
  }
  process.stderr.write(
    `planproof: ${error instanceof PlanproofError ? error.message : `Unexpected error: ${causeOf(error)}`}\n`,
  );
  process.exitCode ??= COULD_NOT_RUN;
});
