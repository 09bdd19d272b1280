import type { Codebase } from '../../codebase';

/** How the project's manifests stand to an imported package. `file` is the manifest that lists it, or should. */
export interface Listing {
  readonly status: 'listed' | 'development' | 'absent';
  readonly file: string;
}

/** What one language's package manager does. */
export interface Ecosystem {
  /** The paths of the files that list dependencies. */
  readonly manifests: RegExp;
  /** The part of an import that names the package; undefined where it names none. */
  packageOf(specifier: string): string | undefined;
  /** Undefined where that cannot be told. */
  listingOf(codebase: Codebase, name: string, importer: string): Promise<Listing | undefined>;
  /** Whether a text, such as a command or a part of a manifest, names the package. */
  isNamedIn(text: string, name: string): boolean;
  /** A pattern for what stands before the package's name in an import. */
  readonly importPrefix: string;
}

/** Lower case letters and digits: what is left of a name when registries and languages have each spelled it. */
export function lettersOf(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}

export function packageNamesIn(text: string): string[] {
  return text.match(/[A-Za-z][\w-]*/g) ?? [];
}
