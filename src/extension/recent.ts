import type * as vscode from 'vscode';

/** A map in the editor's storage, which outlives a reload. What comes out may be another version's, so callers check it. */
export interface Recent {
  entries(): [string, unknown][];
  get(key: string): unknown;
  /** Undefined removes the entry. */
  set(key: string, value: unknown): void;
}

/** Keeps the `most` entries that were set last. */
export function recentIn(storage: vscode.Memento, name: string, most: number): Recent {
  const entries = (): [string, unknown][] => storage.get<[string, unknown][]>(name, []);
  return {
    entries,
    get: (key) => entries().find(([own]) => own === key)?.[1],
    set(key, value) {
      const others = entries().filter(([own]) => own !== key);
      void storage.update(name, value === undefined ? others : [...others, [key, value]].slice(-most));
    },
  };
}
