// What every append shares, whether to a SPEC, a plan or a ledger: its diff, its one question, and its write.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Question } from '../base/ask';
import { causeOf } from '../base/errors';
import { type Redacted, redactorFor } from '../base/redact';
import { type WriteGuard, writeTextFile } from '../base/safe-write';
import { withNewlines } from '../base/text-file';
import { commitAlone, type Committability, type FileKind } from './commit';
import { REPLAN_QUESTIONS } from './questions';

export type Confirmation = 'commit' | 'append' | 'cancel';

export interface Applied {
  readonly commit?: string;
  /** Why the commit that was asked for was not made. The file is written all the same. */
  readonly notCommitted?: string;
}

export interface Addition extends WriteGuard {
  readonly kind: FileKind;
  readonly path: string;
  /** The whole file, as it will be. */
  readonly text: string;
  readonly commitMessage: string;
}

export function diffOf(path: string, before: string, after: string): Redacted {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const redactor = redactorFor([{ text: before }]);
  const [from, to] = [redactor.text(withNewlines(before)), redactor.text(withNewlines(after))];
  return redactor.text(
    createTwoFilesPatch(`a/${path}`, `b/${path}`, from, to, undefined, undefined, options).replace(/\n$/, ''),
  );
}

/** The one confirmation, for the append and the commit alike. */
export function confirmationOf(
  prompt: string,
  kind: FileKind,
  commit: Committability,
  mayCommit: boolean,
): Question<Confirmation> {
  const commits = mayCommit && commit.obstacle === undefined;
  const earlier =
    commits && commit.hasOtherChanges ? ` It also holds your earlier, uncommitted changes to the ${kind}.` : '';
  return {
    kind: REPLAN_QUESTIONS.append,
    prompt,
    choices: [
      ...(commits
        ? [
            {
              value: 'commit' as const,
              label: 'Append and commit',
              description: `The commit holds the ${kind} alone.${earlier}`,
            },
          ]
        : []),
      {
        value: 'append',
        label: commits ? 'Append only' : 'Append',
        description: mayCommit && !commits ? `No commit: ${commit.obstacle}.` : undefined,
      },
      { value: 'cancel', label: 'Cancel' },
    ],
    recommended: commits ? 'commit' : 'append',
    // Only a file that git holds as it is can be had back.
    door: commit.obstacle === undefined && !commit.hasOtherChanges ? 'two-way' : 'one-way',
    flag: '--yes',
  };
}

export async function writeAddition(
  { kind, path, text, commitMessage, ...guard }: Addition,
  answer: Exclude<Confirmation, 'cancel'>,
): Promise<Applied> {
  await writeTextFile(path, text, guard);
  if (answer === 'append') return {};
  return commitAlone(path, commitMessage, kind).then(
    (commit) => ({ commit }),
    (error: unknown) => ({ notCommitted: causeOf(error) }),
  );
}
