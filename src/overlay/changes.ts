import { type Language, languageOf } from '../base/languages';
import { textOf } from '../codebase/codebase';
import type { Edit } from '../plan/edit';
import { loadOutliner } from '../semantics/index';
import type { Declaration } from '../semantics/outline';
import { resultCount, resultOf } from './heads';
import { slice } from './mapped-text';
import type { Overlay, Version } from './overlay';

/** A change to a declaration that may break the code that uses it. */
export interface Change {
  /** `grown`: a type has gained members that its implementers, literals or callers must give. */
  readonly kind: 'removed' | 'reshaped' | 'grown';
  readonly file: string;
  readonly language: Language;
  readonly edit: Edit;
  /** As it is today. */
  readonly old: Declaration;
  /** As the plan leaves it. */
  readonly now?: Declaration;
  /** What it has gained, as the plan leaves it. */
  readonly gained: readonly Declaration[];
}

/** What the overlay does to the declarations of a file that is there today. */
export async function changesOf(overlay: Overlay, file: string): Promise<Change[]> {
  const language = languageOf(file);
  const [before, content] = [await textOf(overlay.before, file), overlay.files.get(file)];
  const outliner = language && before !== undefined && (await loadOutliner(language));
  const versions = overlay.versions.get(file) ?? [];
  const last = versions.at(-1);
  if (!outliner || !last) return [];
  const after = content?.text ?? '';
  const kept = byKey(outliner(file, after).declarations);

  /** The edit that wrote any of these, or else the one that took today's name away. */
  const editOf = ({ nameAt }: Declaration, written: readonly Declaration[]): Edit =>
    written
      .flatMap(({ start, end, body }) => (content ? slice(content, start, body?.start ?? end).segments : []))
      .flatMap(({ source }) => (source && source !== 'file' ? [source.edit] : []))[0] ??
    (versions.find((version) => !holds(version, nameAt)) ?? last).edit;

  return [...byKey(outliner(file, before).declarations)].flatMap(([key, all]): Change[] => {
    const [old] = all;
    const namesakes = kept.get(key) ?? [];
    const [now] = namesakes;
    if (!old) return [];
    const common = { file, language, old, now, gained: [] };
    if (!now) return [{ ...common, kind: 'removed', edit: editOf(old, []) }];
    const hiding = versions.find(
      ({ edit }) => edit.subject === 'symbol' && edit.isHidden && edit.reference.name === old.name,
    );
    if (hiding) return [{ ...common, kind: 'removed', edit: hiding.edit }];
    if (old.kind === 'function') {
      const shapes = new Set(namesakes.map((one) => shapeOf(after, one)));
      const isSame = all.every((one) => shapes.has(shapeOf(before, one)));
      // Implementers are held to what a method returns, and Go's callers to how many values that is.
      const returnsSame = old.body
        ? language !== 'go' || resultCount(before, old) === resultCount(after, now)
        : resultOf(before, language, old) === resultOf(after, language, now);
      return isSame && returnsSame ? [] : [{ ...common, kind: 'reshaped', edit: editOf(old, namesakes) }];
    }
    if (old.kind === 'value' && old.owner && /^(?:go|rust|typescript)$/.test(language))
      return fieldTypeOf(before, old) === fieldTypeOf(after, now)
        ? []
        : [{ ...common, kind: 'reshaped', edit: editOf(old, namesakes) }];
    if (old.kind === 'type' && shapeOf(before, old) !== shapeOf(after, now))
      return [{ ...common, kind: 'reshaped', edit: editOf(old, namesakes) }];
    const [had, has] = language === 'typescript' ? [stringsOf(before, old), stringsOf(after, now)] : [[], []];
    const added = has.filter(({ name }) => !had.some((one) => one.name === name));
    if (had.length && added.length)
      return [{ ...common, old: { ...old, children: had }, kind: 'grown', gained: added, edit: editOf(old, added) }];
    const known = new Set(old.children.map(({ name }) => name));
    const gained = now.children.filter((member) => !known.has(member.name) && isRequired(after, language, now, member));
    return old.kind === 'type' && gained.length
      ? [{ ...common, kind: 'grown', gained, edit: editOf(old, gained) }]
      : [];
  });
}

/** The values of a union of strings, as its members: a `Record` over it needs each. */
function stringsOf(text: string, { kind, name, nameAt, end, children }: Declaration): Declaration[] {
  const from = nameAt + name.length;
  const rest = kind === 'type' && !children.length ? text.slice(from, end) : '';
  if (!/^\s*=[\s|]*['"]/.test(rest)) return [];
  return Array.from(rest.matchAll(/(?<=[=|]\s*['"])[\w.:-]+(?=['"])/g), ({ 0: value, index }) => {
    const start = from + index;
    return { kind: 'value', name: value, nameAt: start, start, end: start + value.length, children: [] };
  });
}

/** Whether a version still has the character at this offset of today's file. */
function holds({ content }: Version, at: number): boolean {
  return Boolean(
    content?.segments.some(({ source, offset, length }) => source === 'file' && offset <= at && at < offset + length),
  );
}

/** What other files can reach: the top level, and the members of its types and modules. */
function byKey(
  declarations: readonly Declaration[],
  into = new Map<string, Declaration[]>(),
): Map<string, Declaration[]> {
  for (const declaration of declarations) {
    const { kind, name, owner = '', children } = declaration;
    if (kind === 'type' || kind === 'extension' || kind === 'module') byKey(children, into);
    if (kind === 'extension' || kind === 'test' || !/^\w+$/.test(name)) continue;
    into.set(`${owner}.${name}`, [...(into.get(`${owner}.${name}`) ?? []), declaration]);
  }
  return into;
}

function shapeOf(text: string, { parameters }: Declaration): string {
  return parameters ? text.slice(parameters.start, parameters.end).replace(/\s+|,\s*$/g, '') : '';
}

/** What follows a field's name, up to its value or its tag. */
function fieldTypeOf(text: string, { name, nameAt, end }: Declaration): string {
  return text.slice(nameAt + name.length, end).replace(/(?:=(?!>)|`|\/\/)[^]*|[\s,;]/g, '');
}

/** By its looks alone, which is enough to tell where a checker is worth asking. */
function isRequired(text: string, language: Language, type: Declaration, member: Declaration): boolean {
  const own = text.slice(member.start, member.end);
  const rest = text.slice(member.nameAt + member.name.length, member.end);
  if (rest.startsWith('?')) return false;
  // Each `match` must have an arm for a variant.
  if (language === 'rust' && /\benum\s+$/.test(text.slice(type.start, type.nameAt))) return true;
  if (member.kind === 'function') return !member.body || own.includes('@abstractmethod');
  if (language === 'typescript') return !/\b(?:class|enum)\b/.test(text.slice(type.start, type.nameAt));
  return (language === 'rust' || language === 'python') && /^\s*:(?!:)[^=]*$/.test(rest);
}
