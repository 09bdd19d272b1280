/** Joins the parts of the resolver for one codebase, and remembers their answers. */
import { cached, once } from '../../base/collections';
import { type Language, languageOf } from '../../base/languages';
import type { Span } from '../../base/text-edit';
import type { Codebase, Files } from '../../codebase/codebase';
import { isCopy } from '../../codebase/derived';
import type { Binding, InjectedTerm, MemberTerm, NameTerm, SourceFile, Term } from './forms';
import { inferBinding, inferResult, inferTerm } from './infer';
import { type LanguageSupport, type Lookup, NOT_KNOWN, type Resolver } from './language';
import { lookUpMember } from './members';
import { lookUpName } from './names';
import { anyOf, type Type, UNKNOWN_TYPE } from './types';

export interface LoadedLanguage {
  readonly name: Language;
  readonly support: LanguageSupport;
  readonly library: () => SourceFile;
  readonly read: (path: string, text: string, needed: readonly Span[]) => SourceFile;
}

export interface Project {
  readonly resolver: Resolver;
  /** The answer, or undefined where it needs words that have not been searched for. */
  attempt<Answer>(question: () => Answer): Answer | undefined;
  /** Searches for all such words at once. */
  search(signal?: AbortSignal): Promise<void>;
}

/** A chain of meanings that rest on each other is cut here, well before the stack would overflow. */
const MAX_CHAIN = 400;
const NEEDS_SEARCH = new Error('The codebase has not been searched for this word yet.');

export function openProject(codebase: Codebase, files: Files, language: LoadedLanguage): Project {
  const sources = new Map<string, SourceFile | undefined>();
  const holders = new Map<string, readonly string[]>();
  const wanted = new Set<string>();
  const busy = new Set<object>();
  let chain = 0;

  /** Remembers answers. A question that rests on itself gets `circular`. */
  function remembered<Key extends object, Value>(
    compute: (key: Key) => Value,
    circular: Value,
    asked = new Set<object>(),
  ): (key: Key) => Value {
    const answers = new Map<Key, Value>();
    return (key) => {
      if (asked.has(key) || chain > MAX_CHAIN) return circular;
      return cached(answers, key, () => {
        asked.add(key);
        chain++;
        try {
          return compute(key);
        } finally {
          asked.delete(key);
          chain--;
        }
      });
    };
  }

  function lookUp(term: NameTerm | MemberTerm | InjectedTerm): Lookup {
    if (term.kind === 'name') return lookUpName(resolver, term);
    if (term.kind === 'injected') return resolver.modules.injected?.(term) ?? NOT_KNOWN;
    return lookUpMember(resolver, resolver.typeOf(term.object), term);
  }

  const modules = once(() => language.support.modules(resolver));
  const resolver: Resolver = {
    language: language.support,
    tree: files.tree,
    library: language.library(),
    get modules() {
      return modules();
    },
    text(path) {
      const content = files.read(path);
      return content.status === 'text' ? content.text : '';
    },
    file: (path, needed = []) =>
      cached(sources, path, () => {
        const content = files.read(path);
        return content.status === 'text' ? language.read(path, content.text, needed) : undefined;
      }),
    filesHolding(word, ...soon) {
      const known = /^\w+$/.test(word) ? holders.get(word) : [];
      if (known) return known;
      for (const one of [word, ...soon]) if (/^\w+$/.test(one) && !holders.has(one)) wanted.add(one);
      throw NEEDS_SEARCH;
    },
    typeOf: remembered((term: Term) => inferTerm(resolver, term), UNKNOWN_TYPE, busy),
    lookUp: remembered(lookUp, NOT_KNOWN),
    meaningOf: remembered((binding: Binding) => inferBinding(resolver, binding), UNKNOWN_TYPE),
    resultOf: remembered((binding: Binding) => inferResult(resolver, binding), UNKNOWN_TYPE),
    isBusy: (term) => busy.has(term),
    external(path): Type {
      const known = resolver.library.scope.bindings.get(language.support.library.nameOf(path) ?? '');
      return known ? anyOf(known.map((binding) => resolver.meaningOf(binding))) : { kind: 'external', path };
    },
  };

  return {
    resolver,
    attempt(question) {
      try {
        return question();
      } catch (error) {
        if (error === NEEDS_SEARCH) return undefined;
        throw error;
      }
    },
    async search(signal) {
      const words = [...wanted];
      const hits = await codebase.search(words, signal);
      for (const word of words) {
        const own = hits.get(word)?.filter((path) => languageOf(path) === language.name && !isCopy(path));
        holders.set(word, own ?? []);
        wanted.delete(word);
      }
    },
  };
}
