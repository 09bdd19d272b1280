import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_ROUNDS, REVIEW_MODES, SPAR_FILES } from '../../review/terms';
import { addModelOption, collect, formatOption, rootOption } from '../options';
import type { ReviewFlags, RoundFlags, SparFlags } from '../review/flags';

const SPAR_HELP = `
Examples:
  planproof spar "Add coupons to the cart" rounds=2 review=self
  planproof spar "Add coupons to the cart" --one-off --yes --lock
  planproof spar --gate approve

A spar that was interrupted, or that stopped for an answer, goes on where it was.
Exit status: 0 approved, 1 not approved, 2 needs an answer or could not run.`;

const REVIEW_HELP = `
Examples:
  planproof review docs/plans/coupons.md
  planproof review PLAN.md rounds=1 --no-edit
  planproof review PLAN.md --challenge "ARCH0001:The lock is taken in checkout()"

Exit status: 0 passed with no open issue, or --then proceed; 1 otherwise; 2 could not review, or the model failed.`;

function wholeNumber(value: string): number {
  if (!/^\d{1,6}$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

function withRoundOptions(command: Command, rounds: string): Command {
  return addModelOption(command)
    .addOption(rootOption())
    .addOption(formatOption())
    .option('--rounds <n>', rounds, wholeNumber)
    .addOption(new Option('--review <mode>', 'who reviews (default: auto)').choices(REVIEW_MODES))
    .addOption(
      new Option('--revisions <answer>', 'whether to save revisions and built-in fixes (default: ask)').choices([
        'accept',
        'decline',
      ]),
    )
    .option('--restart', 'start anew, and leave an unfinished run behind')
    .option('--issue <line:text>', 'raise an issue of your own; the line is optional', collect)
    .option('--challenge <id:reason>', 'send an open issue to the claim verifier; the reason is optional', collect)
    .option('--settle <id>', "mark your own or a model's open issue as dealt with", collect)
    .option('--undo', 'take back the latest revision of the plan, and do nothing else');
}

export function addReviewCommands(program: Command): void {
  withRoundOptions(program.command('spar'), `the most review rounds; 0 skips them (default: ${DEFAULT_ROUNDS.spar})`)
    .description('interview, lock and review a plan, with you at the gate')
    .argument('[topic...]', 'the slice to plan, and any of rounds=N, review=MODE, grill_rounds=N')
    .option('--grill-rounds <n>', 'after this many questions, ask whether to lock, go on or stop', wholeNumber)
    .option('--plan <path>', `the plan, from the root (default: ${SPAR_FILES.plan})`)
    .option('--log <path>', `the review log, from the root (default: ${SPAR_FILES.log})`)
    .option('--skip-gate', 'approve unasked where the reviewer approves and no issue is open')
    .optionsGroup('Answers, for use without a terminal:')
    .addOption(new Option('--goal <text>', 'the Goal for a plans.md that has none').conflicts('oneOff'))
    .option('--one-off', 'use the topic as that Goal')
    .addOption(
      new Option('--start <how>', 'what to do with the plan that is there').choices(['interview', 'reuse', 'hand-off']),
    )
    .option('--replace', "replace another slice's plan")
    .option('--answer <text>', 'answer the next question of the interview; repeat it for more', collect)
    .option('-y, --yes', 'take each recommended answer; it never locks, replaces or approves')
    .addOption(new Option('--adr <answer>', 'whether to record a proposed ADR').choices(['yes', 'no']))
    .addOption(new Option('--lock', 'lock the plan once the given answers are used').conflicts('stop'))
    .option('--go-on', 'go on with the interview where the lock is proposed')
    .option('--stop', 'stop the interview once the given answers are used')
    .addOption(new Option('--gate <decision>', 'your decision at the gate').choices(['approve', 'amend', 'stop']))
    .option('--amend <what>', 'amend at the gate: rounds, interview, gate, or what the builder should change')
    .addHelpText('after', SPAR_HELP)
    .action(async (words: string[], flags: SparFlags) => (await import('../review/spar')).sparCommand(words, flags));

  withRoundOptions(
    program.command('review'),
    `the cap; 1 is a quick single pass (default: ${DEFAULT_ROUNDS.consensus})`,
  )
    .description('review a plan: with a model until four or more reviewers agree, else by the built-in checks')
    .argument('<plan>', 'the plan file')
    .argument('[settings...]', 'rounds=N, review=MODE')
    .option('--no-edit', 'report only, and leave the plan as it is')
    .addOption(
      new Option('--then <choice>', 'what follows where issues stay open').choices(['again', 'proceed', 'rework']),
    )
    .addHelpText('after', REVIEW_HELP)
    .action(async (plan: string, words: string[], flags: ReviewFlags) =>
      (await import('../review/review')).reviewCommand(plan, words, flags),
    );

  program
    .command('approved')
    .description("exit 0 while a plan's approval holds, and 1 otherwise")
    .argument('[plan]', `the plan (default: the one that ${SPAR_FILES.session} names)`)
    .addOption(rootOption())
    .addOption(formatOption())
    .action(async (plan: string | undefined, flags: RoundFlags) =>
      (await import('../review/approved')).approvedCommand(plan, flags),
    );
}
