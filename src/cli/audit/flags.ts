import type { ModelOptions } from '../options';

export interface AuditFlags extends ModelOptions {
  readonly root?: string;
  readonly format: 'text' | 'json' | 'sarif';
  readonly page: boolean;
  readonly failOn: 'revise' | 'reject' | 'never';
  readonly fix?: boolean;
  readonly accept?: readonly string[];
  readonly waive?: readonly string[];
  readonly reason?: string;
  readonly yes?: boolean;
  readonly withModel?: boolean;
}
