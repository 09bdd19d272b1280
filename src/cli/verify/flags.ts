export interface VerifyFlags {
  readonly root?: string;
  readonly since?: string;
  readonly format: 'text' | 'json' | 'sarif' | 'prompt';
}
