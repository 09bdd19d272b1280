import { allDeclarations, type Outline } from '../outline';
import type { Definition, Members } from '../semantics';

/** Lombok, magic methods, Ruby's macros and partial classes give a type members that its outline lacks. */
const MAKES_MEMBERS =
  /@(?:Data|Getter|Setter|Value|Builder)\b|\b(?:__call\w*|__get|method_missing|define_method|delegate|attr_\w+|partial|record)\b/;

/** A type's members in a language that is only outlined. Bases are not followed, so a type with one is open. */
export function outlinedMembers(outline: Outline, text: string, { file, at }: Definition): Members | undefined {
  const type = allDeclarations(outline.declarations).find(({ nameAt, kind }) => nameAt === at && kind === 'type');
  return (
    type && {
      members: type.children.map(({ name, nameAt }) => ({ name, file, at: nameAt, isAbstract: false })),
      isOpen: Boolean(type.bases?.length) || outline.errors.length > 0 || MAKES_MEMBERS.test(text),
    }
  );
}
