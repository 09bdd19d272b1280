import type { Span } from '../../base/text-edit';

/** A syntax node in plain memory, which outlives the parser's tree. Its children are copied when first asked for. */
export class Node implements Span {
  parent: Node | undefined;
  /** The named sibling before it. */
  previous: Node | undefined;
  #tokens: readonly Node[] | undefined;
  #children: readonly Node[] | undefined;

  constructor(
    readonly type: string,
    /** The field of its parent that it fills. */
    readonly field: string | undefined,
    readonly isNamed: boolean,
    readonly start: number,
    readonly end: number,
    private readonly source: string,
    private readonly expand: () => readonly Node[],
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** All its children, with keywords, punctuation and comments. */
  get tokens(): readonly Node[] {
    if (this.#tokens) return this.#tokens;
    let previous: Node | undefined;
    for (const token of (this.#tokens = this.expand())) {
      [token.parent, token.previous] = [this, previous];
      if (token.isCode) previous = token;
    }
    return this.#tokens;
  }

  /** Its named children, without comments. */
  get children(): readonly Node[] {
    return (this.#children ??= this.tokens.filter((token) => token.isCode));
  }

  get isCode(): boolean {
    return this.isNamed && !this.type.endsWith('comment');
  }

  child(field: string): Node | undefined {
    return this.tokens.find((token) => token.field === field);
  }

  fields(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child or keyword of one of these types. */
  find(...types: string[]): Node | undefined {
    return this.tokens.find((token) => types.includes(token.type));
  }

  all(...types: string[]): Node[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}

/** Inside a pair of brackets or quotes. */
export function inside(span: Span): Span {
  return { start: span.start + 1, end: Math.max(span.start + 1, span.end - 1) };
}
