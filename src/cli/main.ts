import { Command, CommanderError } from 'commander';
import { causeOf, PlanproofError } from '../base/errors';
import { addAgentCommands } from './commands/agents';
import { addAuditCommand } from './commands/audit';
import { addReplanCommands } from './commands/replan';
import { addReviewCommands } from './commands/review';
import { addStatusCommands } from './commands/status';
import { addTuneCommand } from './commands/tune';
import { addValidateCommand } from './commands/validate';
import { addVerifyCommand } from './commands/verify';
import { failOnLostOutput } from './output-errors';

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
  addVerifyCommand,
  addStatusCommands,
  addReplanCommands,
  addTuneCommand,
  addAgentCommands,
])
  add(program);

failOnLostOutput();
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
