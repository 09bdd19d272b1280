import { lettersOf } from '../../base/identifiers';
import type { Codebase } from '../codebase';
import { readManifest } from '../manifests';
import { filesNamed } from './files';

/** The versions that a manifest asks of a package. */
export interface Requirement {
  readonly file: string;
  readonly name: string;
  readonly range: string;
  /** Absent where the range allows several, or names none. */
  readonly major?: number;
}

const MOST_MANIFESTS = 100;
const ONE_MAJOR = /^[~^=v]?(\d+)(?:\.[\dx*]+){0,2}(?:-[\w.]+)?$/;

/** Those of every `package.json` and `composer.json`. */
export async function readRequirements(codebase: Codebase): Promise<Requirement[]> {
  const files = filesNamed(await codebase.tree(), 'package.json', 'composer.json');
  const lists = await Promise.all(
    (files.length > MOST_MANIFESTS ? [] : files).map(async (file) => {
      const manifest = await readManifest(codebase, file);
      const all = {
        ...manifest?.peerDependencies,
        ...manifest?.devDependencies,
        ...manifest?.dependencies,
        ...manifest?.require,
      };
      return Object.entries(all).map(([name, value]) => {
        const major = ONE_MAJOR.exec(String(value))?.[1];
        return { file, name, range: String(value), major: major ? Number(major) : undefined };
      });
    }),
  );
  return lists.flat();
}

/** Whether a package is the one that people mean by a product's name: `tailwindcss`, `@angular/core`, `laravel/framework`. */
export function isProduct({ name }: Requirement, product: string): boolean {
  return lettersOf(name.replace(/^(@?([\w-]+))\/(?:core|framework|\2)$/, '$1')) === lettersOf(product);
}
