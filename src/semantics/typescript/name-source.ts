import type { Definition } from '../semantics';

export type NameSource =
  /** `declaredIn` is a file of the project that gives its type. */
  | { readonly kind: 'global'; readonly declaredIn?: string }
  /** With a definition, exactly one file exports it, as `exportedAs`. */
  | { readonly kind: 'importable'; readonly definition?: Definition; readonly exportedAs?: string }
  | { readonly kind: 'nowhere' };

/** By file, then by name. */
export type FreeNames = ReadonlyMap<string, ReadonlyMap<string, NameSource>>;
