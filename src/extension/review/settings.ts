import * as vscode from 'vscode';
import * as z from 'zod';
import { PlanproofError } from '../../base/errors';
import type { ConsensusOptions } from '../../review/consensus/consensus';
import type { SparOptions } from '../../review/spar/spar';
import { MAX_ROUNDS, REVIEW_MODES } from '../../review/terms';

const rounds = z.int().min(0).max(MAX_ROUNDS);

function setting<Value>(root: string, name: string, schema: z.ZodType<Value>): Value {
  const { data, error } = schema.safeParse(
    vscode.workspace.getConfiguration('planproof', vscode.Uri.file(root)).get(name),
  );
  if (error)
    throw new PlanproofError('bad-option', `The setting planproof.${name} is not valid. ${error.issues[0]?.message}.`);
  return data;
}

export function consensusSettings(root: string): ConsensusOptions {
  return { mode: setting(root, 'review.mode', z.enum(REVIEW_MODES)), rounds: setting(root, 'review.rounds', rounds) };
}

export function sparSettings(root: string): SparOptions {
  return {
    mode: setting(root, 'review.mode', z.enum(REVIEW_MODES)),
    rounds: setting(root, 'spar.rounds', rounds),
    grillRounds: setting(root, 'spar.grillRounds', z.int().min(0)),
    planPath: setting(root, 'spar.planPath', z.string()),
    logPath: setting(root, 'spar.logPath', z.string()),
    skipGate: setting(root, 'spar.skipGate', z.boolean()),
  };
}
