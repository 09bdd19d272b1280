import type { Declaration, Outline } from '../outline';
import { placeOf } from '../untouched';
import { type Binding, lastNameOf, type SourceFile } from './forms';

/** `declaresInside` matches the text of a function's body where a function or type may be declared in it. */
export function outlineOf(file: SourceFile, declaresInside: RegExp, untouched: readonly Declaration[]): Outline {
  const known = new Map(untouched.map((one) => [placeOf(one), one]));
  function declarationOf(binding: Binding, parent?: Binding): Declaration {
    const { name, nameAt, start, end } = binding;
    const kind = kindOf(binding);
    const owner = binding.owner ?? (binding.scope.kind === 'members' ? parent?.name : undefined);
    const same = file.errors.length ? undefined : known.get(placeOf(binding));
    if (same?.kind === kind && same.owner === owner) return same;
    const { bases, parameterSpan, bodySpan, run } = binding.shape();
    if (run && bodySpan && declaresInside.test(file.text.slice(bodySpan.start, bodySpan.end))) run();
    const children = binding.children.filter((child) => kind !== 'function' || child.kind !== 'value');
    return {
      name,
      nameAt,
      start,
      end,
      kind,
      owner,
      bases: bases?.flatMap((base) => lastNameOf(base)?.name ?? []),
      parameters: parameterSpan,
      body: bodySpan,
      children: children.toSorted((a, b) => a.start - b.start).map((child) => declarationOf(child, binding)),
    };
  }
  const declarations = file.declarations.map((binding) => declarationOf(binding));
  return { declarations, imports: file.imports, preamble: file.preamble, errors: file.errors };
}

function kindOf({ kind }: Binding): Declaration['kind'] {
  if (kind === 'type' || kind === 'alias') return 'type';
  return kind === 'function' || kind === 'extension' || kind === 'module' || kind === 'test' ? kind : 'value';
}
