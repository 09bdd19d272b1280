import type { History } from './history';

export type Content =
  | { readonly status: 'text'; readonly text: string }
  | { readonly status: 'absent' }
  | { readonly status: 'binary' }
  | { readonly status: 'unreadable'; readonly reason: string };

/** A path that leads to another inside the root. */
export interface Link {
  readonly status: 'link';
  readonly to: string;
}

/** How the files on disk differ from those that git knows of. */
export interface Checkout {
  readonly deleted: readonly string[];
  readonly untracked: readonly string[];
  /** Listed files that a sparse checkout leaves out. */
  readonly sparse: ReadonlySet<string>;
  /** The folders of submodules that are not checked out. */
  readonly absentSubmodules: readonly string[];
  /** Git will not open the repository, since another user owns it. */
  readonly isRefused: boolean;
}

export const WITHOUT_GIT: Checkout = {
  deleted: [],
  untracked: [],
  sparse: new Set(),
  absentSubmodules: [],
  isRefused: false,
};

/** The type declarations and JSON files of packages in `node_modules`, which are not listed. Nothing outside the root is read. */
export interface Installed {
  /** Where the file really is, through links; undefined where there is none. */
  locate(path: string): string | undefined;
  read(path: string): string | undefined;
}

/** A declaration that one of the editor's symbol providers reports. */
export interface ProvidedSymbol {
  readonly name: string;
  readonly line: number;
}

/** Where a codebase's files come from: a folder on disk, or memory. Paths are relative, with forward slashes. */
export interface Source {
  readonly root: string;
  /** Every file that is not ignored. Fails with the code `codebase-unreachable`. */
  list(): Promise<readonly string[]>;
  /** As of the last listing. */
  readonly checkout?: () => Checkout;
  read(path: string): Content | Link;
  readonly installed?: Installed;
  /** Whether anything is at this path, ignored or not. */
  exists(path: string): Promise<boolean>;
  /** For each text that one of these regular expressions matches, the files that hold it. Undefined where the source has no search. */
  search(
    patterns: readonly string[],
    signal?: AbortSignal,
  ): Promise<ReadonlyMap<string, readonly string[]> | undefined>;
  /** A fresh view of the history; undefined without git. */
  history(): History | undefined;
  /** Declarations for a language with no built-in parser. A hit is evidence; an empty answer is not. */
  readonly symbols?: (path: string) => Promise<readonly ProvidedSymbol[]>;
}
