import type { Question } from '../../base/ask';
import { PlanproofError } from '../../base/errors';
import { readApproval } from '../../review/approval';
import { planOf } from '../../review/open-context';
import { REVIEW_QUESTIONS } from '../../review/questions';
import type { Run } from '../../review/record';
import { handOffPrompt } from '../../review/spar/gate';
import { runSpar, sparPaths } from '../../review/spar/spar';
import { outcomeSentence } from '../../review/wording';
import { startOfBuiltWork } from '../../verify/progress';
import { verifyPlan } from '../../verify/verify';
import { cliAsker, type Preset } from '../asker';
import type { SparFlags } from './flags';
import { print, printJson, withRun } from '../terminal';
import { actOnIssues, firstTime, readWords } from './inputs';
import { printRunJson, roundsTable, terminalHost, undoCommand } from './output';

export function sparCommand(words: readonly string[], flags: SparFlags): Promise<void> {
  const { settings, rest } = readWords(words, flags);
  if (flags.amend !== undefined && (flags.gate ?? 'amend') !== 'amend') {
    throw new PlanproofError('bad-option', `--amend does not go with --gate ${flags.gate}.`);
  }
  if (flags.oneOff && !rest.length)
    throw new PlanproofError('bad-option', '--one-off needs a topic, which becomes the Goal.');
  return withRun(async (options) => {
    const host = await terminalHost(cliAsker(presetOf(flags)), flags, options);
    const { planPath, logPath } = sparPaths(host.codebase.root, { planPath: flags.plan, logPath: flags.log });
    if (flags.undo) return undoCommand('spar', planPath, host);
    const run = await runSpar(
      {
        ...settings,
        topic: rest.join(' '),
        planPath,
        logPath,
        skipGate: flags.skipGate,
        restart: flags.restart,
        prepare: (context) => actOnIssues(context, flags),
      },
      {
        ...host,
        startOfWork: (plan, since) =>
          verifyPlan(plan, host.codebase, { since, signal: host.signal }).then(startOfBuiltWork),
      },
    );
    const approved = run?.stage === 'ended' && (await readApproval(run.root, planPath)).state === 'approved';
    process.exitCode = approved ? 0 : 1;
    const text = run ? await planOf(host, planPath).read() : '';
    if (flags.format !== 'json') print(run ? resultText(run, text, approved) : 'Stopped before a plan was begun.');
    else if (run)
      printRunJson(run, text, { approved, stage: run.stage, handOff: approved ? handOffPrompt(run) : undefined });
    else printJson({ version: 1, flow: 'spar', approved });
  });
}

function presetOf(flags: SparFlags): Preset {
  const answers = [...(flags.answer ?? [])];
  const recommended = (question: Question): string | undefined => (flags.yes ? question.recommended : undefined);
  const end = flags.lock ? 'lock' : flags.stop ? 'stop' : undefined;
  const goOn = firstTime(flags.goOn ? 'go-on' : undefined);
  const { goal, slice, start, withdraw, replace, interview, adr, lock, gate, amend } = REVIEW_QUESTIONS;
  return {
    [goal.id]: flags.oneOff ? 'one-off' : flags.goal,
    // A flag about the plan that is there can only mean that plan's slice.
    [slice.id]: (question) => (flags.start ? question.recommended : recommended(question)),
    [start.id]: (question) => flags.start ?? recommended(question),
    [withdraw.id]: flags.start === 'interview' ? 'withdraw' : undefined,
    [replace.id]: flags.replace ? 'replace' : undefined,
    [interview.id]: (question) => answers.shift() ?? recommended(question) ?? end,
    [adr.id]: (question) => flags.adr ?? recommended(question),
    [lock.id]: () => goOn() ?? (answers.length ? 'go-on' : end),
    [REVIEW_QUESTIONS.revision.id]: flags.revisions,
    [REVIEW_QUESTIONS.fixes.id]: flags.revisions,
    [gate.id]: firstTime(flags.amend === undefined ? flags.gate : 'amend'),
    [amend.id]: firstTime(flags.amend),
  };
}

function resultText(run: Run, text: string, approved: boolean): string {
  const rounds = run.outcome ? [...roundsTable(run), outcomeSentence(run, text), ''] : [];
  if (approved) return [...rounds, 'The plan is approved. A prompt for your agent:', '', handOffPrompt(run)].join('\n');
  return [
    ...rounds,
    run.stage === 'ended' ? 'Stopped. The plan is not approved.' : 'Paused. Run planproof spar to go on.',
  ].join('\n');
}
