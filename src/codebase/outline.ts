export interface Declaration {
  readonly name: string;
  readonly kind: 'type' | 'function' | 'value';
  /** The type that it is a member of. */
  readonly owner?: string;
  readonly line: number;
  readonly endLine: number;
  /** For a type: what it extends, implements or embeds. */
  readonly bases?: readonly string[];
  /** For a type: it may have members that its declaration does not show. */
  readonly open?: boolean;
}

/** What a TypeScript or JavaScript module offers to importers. */
export interface Exports {
  readonly names: readonly string[];
  /** Modules that it re-exports whole. */
  readonly stars: readonly string[];
}

export interface Outline {
  readonly declarations: readonly Declaration[];
  /** Undefined where the language or the file does not say. */
  readonly exports?: Exports;
}
