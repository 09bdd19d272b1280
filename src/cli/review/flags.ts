import type { ReviewMode } from '../../review/terms';
import type { ModelOptions } from '../options';

export interface RoundFlags extends ModelOptions {
  readonly root?: string;
  readonly format: 'text' | 'json';
  readonly rounds?: number;
  readonly review?: ReviewMode;
  readonly restart?: boolean;
  readonly issue?: readonly string[];
  readonly challenge?: readonly string[];
  readonly settle?: readonly string[];
  readonly undo?: boolean;
  readonly revisions?: string;
}

export interface ReviewFlags extends RoundFlags {
  readonly edit: boolean;
  readonly then?: string;
}

export interface SparFlags extends RoundFlags {
  readonly grillRounds?: number;
  readonly plan?: string;
  readonly log?: string;
  readonly goal?: string;
  readonly oneOff?: boolean;
  readonly start?: string;
  readonly replace?: boolean;
  readonly answer?: readonly string[];
  readonly yes?: boolean;
  readonly adr?: string;
  readonly lock?: boolean;
  readonly goOn?: boolean;
  readonly stop?: boolean;
  readonly gate?: string;
  readonly amend?: string;
  readonly skipGate?: boolean;
}
