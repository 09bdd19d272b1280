import type { Asker, Question } from '../../base/ask';
import type { Applied, Confirmation } from '../../replan/addition';
import type { FileKind } from '../../replan/commit';
import { print, say } from '../terminal';

export interface ConfirmOptions {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

interface Offer {
  readonly kind: FileKind;
  readonly diff: string;
  readonly notes: readonly string[];
  readonly question: Question<Confirmation>;
  readonly apply: (answer: Exclude<Confirmation, 'cancel'>) => Promise<Applied>;
}

/** Shows the diff, asks once and applies. It sets the exit status, and says whether anything was written. */
export async function confirmAndApply(
  { kind, diff, notes, question, apply }: Offer,
  options: ConfirmOptions,
  { asker, signal }: { readonly asker: Asker; readonly signal: AbortSignal },
): Promise<boolean> {
  print(diff);
  const terms = options.yes && !options.dryRun ? question.choices[0]?.description : undefined;
  for (const line of [...notes, ...(terms ? [terms] : [])]) say(line);
  if (options.dryRun) {
    say('Dry run: nothing was written.');
    return false;
  }
  const answer = options.yes ? question.recommended : await asker.ask(question, signal);
  if (!answer || answer === 'cancel') {
    process.exitCode = 1;
    say('Nothing was written.');
    return false;
  }
  signal.throwIfAborted();
  const { commit, notCommitted } = await apply(answer);
  if (notCommitted) process.exitCode = 1;
  if (answer === 'commit')
    say(
      commit
        ? `Committed the ${kind} as ${commit.slice(0, 7)}.`
        : `It is appended, but not committed: ${notCommitted}.`,
    );
  return true;
}
