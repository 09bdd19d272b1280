import type { Span } from '../base/text-edit';

/** Its span is the whole declaration, with its modifiers, decorators and attributes, and without its leading comment. */
export interface Declaration extends Span {
  /** For a test that a call declares, such as `it('adds', …)`, its title. */
  readonly name: string;
  readonly nameAt: number;
  /**
   * A `value` is a constant, variable, field or variant; one that is set to a function is a `function`. An `extension`
   * adds members to the type that it is named after (Rust's `impl`). A `module` is a namespace, a `mod` or a group of tests.
   */
  readonly kind: 'type' | 'function' | 'value' | 'extension' | 'module' | 'test';
  /** The type that it is a member of, also where it stands outside that type, as a Go method does. */
  readonly owner?: string;
  /** For a type or an extension: what it extends, implements or embeds, by last name. */
  readonly bases?: readonly string[];
  /** The parameters of a function or of a type's primary constructor, without their brackets. */
  readonly parameters?: Span;
  /** Inside its braces, or from its first to its last indented statement. A value has one where it is set to a literal with braces. */
  readonly body?: Span;
  /** Its members, and the functions, types and tests declared inside it. No local variable. */
  readonly children: readonly Declaration[];
}

/** One statement that imports. A Go group is one statement with several modules. */
export interface Import extends Span {
  /** Each module as it is written. */
  readonly modules: readonly (Span & { readonly specifier: string })[];
}

/** A file's syntax, as far as other layers need it. It takes no other file, and is as good as it can be despite syntax errors. */
export interface Outline {
  readonly declarations: readonly Declaration[];
  /** Those at the top level. */
  readonly imports: readonly Import[];
  /** What must come before the imports: a package clause, `<?php`, a namespace statement, a module's docstring, `'use client'`. */
  readonly preamble: readonly Span[];
  /** Syntax errors, in order. */
  readonly errors: readonly Span[];
}

/** The path tells the dialect. A file is outlined again after each small edit, so that must be cheap. */
export type Outliner = (path: string, text: string) => Outline;

/** Depth first. */
export function allDeclarations(declarations: readonly Declaration[]): Declaration[] {
  return declarations.flatMap((declaration) => [declaration, ...allDeclarations(declaration.children)]);
}
