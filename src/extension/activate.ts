import type * as vscode from 'vscode';
import { registerAgents } from './agents';
import { registerAudit } from './audit';
import { createHost } from './host';
import { registerModels } from './models';
import { registerReplan } from './replan';
import { registerReview } from './review';
import { registerStatus } from './status';
import { registerTune } from './tune';
import { registerValidate } from './validate';
import { registerVerify } from './verify';

export function activate(context: vscode.ExtensionContext): void {
  const host = createHost(context);
  for (const register of [
    registerAudit,
    registerTune,
    registerAgents,
    registerModels,
    registerReview,
    registerValidate,
    registerVerify,
    registerReplan,
    registerStatus,
  ]) {
    register(host);
  }
}
