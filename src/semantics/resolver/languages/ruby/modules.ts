import { posix } from 'node:path';
import { folderOf } from '../../../../codebase/file-tree';
import { type Binding, typeAround } from '../../forms';
import type { ModuleRules, Resolver } from '../../language';
import { type Type, UNKNOWN_TYPE } from '../../types';

/** Classes of Ruby's own, which a project only reopens. */
const CORE = /^(?:Object|Kernel|Module|Class|String|Symbol|Integer|Float|Numeric|Array|Hash|Range|Time|Date|File|Set)$/;
const REQUIRED = ['', '.rb', '.so'];

/** Any class can be reopened by a gem, so no member is sure to be absent. What is certain is a call of a method that is seen. */
export function rubyModules(resolver: Resolver): ModuleRules {
  const declaring = (name: string, keywords: string): string[] => {
    const pattern = new RegExp(`^${keywords}\\s+(?:self\\.)?${name}(?![\\w:])`, 'm');
    return resolver.filesHolding(name).filter((file) => pattern.test(resolver.text(file)));
  };

  function constantNamed(name: string): Type {
    const files = /^[A-Z]/.test(name) && !CORE.test(name) ? declaring(name, '(?:class|module)') : [];
    const [type] = files.length === 1 ? (resolver.file(files[0] ?? '')?.scope.bindings.get(name) ?? []) : [];
    return type ? resolver.meaningOf(type) : UNKNOWN_TYPE;
  }

  /** Whether another file opens the method's class again, and may define the method anew. */
  function isReopened({ scope }: Binding): boolean {
    const owner = typeAround(scope);
    return !owner || declaring(owner.name, '[ \\t]*class').length > 1;
  }

  return {
    resolve({ specifier, scope }) {
      if (!specifier.startsWith('.')) return UNKNOWN_TYPE;
      const path = posix.join(folderOf(scope.file.path), specifier);
      return REQUIRED.some((ending) => resolver.tree.hasFile(path + ending)) ? UNKNOWN_TYPE : undefined;
    },
    ambient: ({ name }) => constantNamed(name),
    importable: () => undefined,
    mayHave: () => true,
    mayOverload(call, seen) {
      // Keywords are one hash to a method that names none.
      const takesHash = (method: Binding): boolean => !method.shape().parameters?.some(({ only }) => only === 'named');
      const hasKeywords = call.arguments.some(({ name }) => name);
      return seen.some((one) => one.kind !== 'function' || (hasKeywords && takesHash(one)) || isReopened(one));
    },
  };
}
