import type { ModelOptions } from '../options';
import type { ConfirmOptions } from './confirm';

export interface ReplanOptions extends ModelOptions, ConfirmOptions {
  readonly root?: string;
  readonly gaps?: boolean;
  readonly since?: string;
  readonly commit: boolean;
  readonly task?: readonly string[];
  readonly layer?: readonly string[];
  readonly check?: string;
}
