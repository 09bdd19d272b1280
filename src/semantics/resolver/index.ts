/** One resolver over tree-sitter. A language gives a table of its syntax and its module rules; all logic is shared. */
import { cached, once } from '../../base/collections';
import type { Language } from '../../base/languages';
import { textCache } from '../../base/text-cache';
import { overlaps, type Span } from '../../base/text-edit';
import type { Codebase } from '../../codebase/codebase';
import type { Outline, Outliner } from '../outline';
import type { Definition, Semantics } from '../semantics';
import { outlineAfterEdit } from '../untouched';
import { bodiesIn } from './bodies';
import { checkRegions } from './check';
import type { Binding, SourceFile } from './forms';
import { allMembers } from './hierarchy';
import { implementersOf } from './implementers';
import type { LanguageSupport, Resolver } from './language';
import { outlineOf } from './outliner';
import { loadParser } from './parser';
import { type LoadedLanguage, openProject } from './project';
import { fileReader } from './reader';
import { definitionOf, isNominal, valueOf } from './types';

const LANGUAGES: Partial<Record<Language, () => Promise<{ support: LanguageSupport }>>> = {
  python: () => import('./languages/python'),
  java: () => import('./languages/java'),
  php: () => import('./languages/php'),
  'c-sharp': () => import('./languages/c-sharp'),
  ruby: () => import('./languages/ruby'),
  cpp: () => import('./languages/cpp'),
  go: () => import('./languages/go'),
  rust: () => import('./languages/rust'),
};
/** For each language, the files read so far are kept up to this much text. */
const CACHED_CHARACTERS = 6_000_000;

const loaded = new Map<Language, Promise<LoadedLanguage>>();
const outlines = new WeakMap<SourceFile, Outline>();

function load(name: Language): Promise<LoadedLanguage> {
  return cached(loaded, name, async () => {
    const importSupport = LANGUAGES[name];
    if (!importSupport) throw new Error(`The resolver does not read ${name}.`);
    const [{ support }, parser] = await Promise.all([importSupport(), loadParser(name)]);
    const read = fileReader(parser, support.rules);
    const files = textCache<string, SourceFile>({
      maxSize: CACHED_CHARACTERS,
      sizeCalculation: (_, key) => key.length,
    });
    return {
      name,
      support,
      library: once(() => read('', support.library.source)),
      read(path: string, text: string, needed: readonly Span[]) {
        const key = `${path}\0${text}`;
        const isNeeded = (body: Span): boolean => needed.some((span) => overlaps(span, body));
        if (files.get(key)?.unparsed.some(isNeeded)) files.delete(key);
        return cached(files, key, () =>
          read(
            path,
            text,
            bodiesIn(text, support.functionHead).filter((body) => !isNeeded(body)),
          ),
        );
      },
    };
  });
}

export async function loadOutliner(language: Language): Promise<Outliner> {
  const { read, support } = await load(language);
  return (path, text) => {
    const file = read(path, text, [{ start: 0, end: text.length }]);
    return cached(outlines, file, () =>
      outlineAfterEdit(path, text, (untouched) => outlineOf(file, support.declaresInside, untouched)),
    );
  };
}

export function openSemantics(codebase: Codebase, language: Language): Semantics {
  const opened = once(async () => openProject(codebase, ...(await Promise.all([codebase.files(), load(language)]))));

  async function aboutType<Answer>(
    definition: Definition,
    question: (resolver: Resolver, type: Binding) => Answer,
  ): Promise<Answer | undefined> {
    const project = await opened();
    for (;;) {
      const done = project.attempt(() => {
        const type = typeAt(project.resolver, definition);
        return { answer: type && question(project.resolver, type) };
      });
      if (done) return done.answer;
      await project.search();
    }
  }

  return {
    check: async (regions, signal) => checkRegions(await opened(), regions, signal),
    membersOf: (definition) =>
      aboutType(definition, (resolver, type) => {
        const { members, isOpen } = allMembers(resolver, valueOf(type));
        const describe = (member: Binding): Definition & { isAbstract: boolean } => ({
          ...definitionOf(member),
          isAbstract: member.kind !== 'type' && member.shape().isAbstract === true,
        });
        return { members: members.map(describe), isOpen };
      }),
    implementersOf: async (definition) =>
      (await aboutType(definition, (resolver, type) => implementersOf(resolver, type).map(definitionOf))) ?? [],
  };
}

/** The type that is declared, aliased or extended at a place. */
function typeAt(resolver: Resolver, { file, at }: Definition): Binding | undefined {
  function among(bindings: readonly Binding[]): Binding | undefined {
    const around = bindings.filter(({ start, end }) => start <= at && at < end);
    const exact = around.find(({ nameAt }) => nameAt === at);
    if (exact || !around[0]) return exact;
    around[0].shape().run?.();
    return among(around[0].children);
  }
  const binding = among(resolver.file(file)?.declarations ?? []);
  const extended = binding?.kind === 'extension' ? binding.shape().extended : undefined;
  const type = extended ? resolver.typeOf(extended) : binding && resolver.meaningOf(binding);
  return type && isNominal(type) && type.kind === 'type' ? type.of : undefined;
}
