import { cached } from '../base/collections';
import { type Declared, declaredIn } from '../codebase/declared';
import type { Code } from '../codebase/lexical';
import type { FileState } from './work';

/** A declaration in its code: a block of the plan, or a file. */
export interface Located {
  readonly code: Code;
  readonly declared: Declared;
}

export interface Built extends Located {
  readonly file: FileState;
}

const fresh = new WeakMap<FileState, readonly Built[]>();

/** Without comments. */
export function bodyOf({ code, declared: { body } }: Located): string {
  return body ? code.uncommented().slice(body.start, body.end) : '';
}

/** Without comments. */
export function textOf({ code, declared: { start, end } }: Located): string {
  return code.uncommented().slice(start, end);
}

/** What a file declares today, and did not at the start. */
export function freshIn(file: FileState): readonly Built[] {
  return cached(fresh, file, () => {
    const { before, after: code } = file;
    const old = new Set(declaredIn(before).map(({ name }) => name));
    return code ? declaredIn(code).flatMap((declared) => (old.has(declared.name) ? [] : { file, code, declared })) : [];
  });
}

/** Those of this name in one state of a file. */
export function namedIn(file: FileState, side: 'before' | 'after', name: string): Built[] {
  const code = file[side];
  // A title may be written with escapes.
  if (!code || (/^\w+$/.test(name) && !code.text.includes(name))) return [];
  return declaredIn(code).flatMap((declared) => (declared.name === name ? { file, code, declared } : []));
}
