/** What a host gives to any long piece of work. */
export interface RunOptions {
  readonly signal?: AbortSignal;
  readonly progress?: (message: string) => void;
}
