import type { Fragment, SymbolEdit } from '../plan/edit';
import type { Declaration } from '../semantics/outline';
import { editDeclaration } from './apply-prose';
import { resultSpan } from './heads';
import { addMembers } from './insert';
import { join, mapped, originAt, splice } from './mapped-text';
import type { FileText, Placement, WorkFile } from './work-file';
import type { Workspace } from './workspace';
import { DIALECTS } from './wrappers';

const EXPORT = 'export ';
const RECEIVER = /^\s*(?:&\s*(?:'\w+ )?)?(?:mut )?(?:self|cls)\b/;

/** Gives a declaration of today the parameters, result or members that a sentence spells out, or takes its `export`. */
export async function applyShape(workspace: Workspace, edit: SymbolEdit): Promise<void> {
  const { parameters, result, members, isHidden } = edit;
  if (!parameters && !result && !members && !isHidden) return;
  await editDeclaration(workspace, edit, (file, declaration) => {
    const isOfToday = (at: number): boolean => originAt(file.content, at)?.source === 'file';
    if (!isOfToday(declaration.nameAt)) return;
    const { start } = declaration;
    if (isHidden && file.content.text.startsWith(EXPORT, start))
      file.tryEach([splice(file.content, { start, end: start + EXPORT.length })]);
    if (members) return grow(file, declaration, edit, members);
    const old = resultSpan(file.content.text, file.language, declaration);
    if (result && old && old.end > old.start) file.tryEach([splice(file.content, old, written(edit, result))]);
    if (declaration.parameters && isOfToday(declaration.parameters.start))
      file.tryEach(withParameters(file, declaration, edit));
  });
}

function written(edit: SymbolEdit, { text, start }: Fragment): FileText {
  return mapped<Placement>(text, { edit, scope: 'loose', isFileSure: true }, start);
}

function withParameters(
  { content, language }: WorkFile,
  { parameters: old }: Declaration,
  edit: SymbolEdit,
): FileText[] {
  const { parameters } = edit;
  if (!old || !parameters) return [];
  if (parameters !== 'one more') {
    // A sentence gives the parameters that a caller sees.
    const receiver = RECEIVER.test(parameters.text) ? null : RECEIVER.exec(content.text.slice(old.start, old.end));
    return [splice(content, old, receiver ? `${receiver[0]}, ` : '', written(edit, parameters))];
  }
  const added = DIALECTS[language].parameter;
  const versions: (readonly [number, string])[] = [
    [old.end, `, ${added}`],
    [old.end, added],
    [old.start, `${added}, `],
  ];
  return versions.map(([at, text]) => splice(content, { start: at, end: at }, join<Placement>(text)));
}

function grow(file: WorkFile, type: Declaration, edit: SymbolEdit, members: readonly Fragment[]): void {
  // A sentence may leave a default, or that a member is optional, to its words. Rust has neither.
  const mayBeLeftOut = /\b(?:default|optional|nullable)/i.test(edit.item.text) && !/^(?:rust|go)$/.test(file.language);
  if (type.kind !== 'type' || !type.body || mayBeLeftOut) return;
  const hasCode = type.children.some(({ kind, body }) => kind === 'function' && body);
  const isAbstract = /\b(?:interface|trait)\b/.test(file.content.text.slice(type.start, type.body.start));
  const fresh = members.filter(({ text }) => {
    const [, name, mark] =
      /(\w+)(\??:|[(<]| [*[\]\w.]+$)/.exec(text.replace(/^(?:(?:#\[[^\]]*\]|pub|async|fn|readonly) )+/, '')) ?? [];
    // Nothing says that a method of a class has no body.
    const isPlaceable = mark === '(' || mark === '<' ? isAbstract : !(isAbstract && hasCode);
    return isPlaceable && !type.children.some((one) => one.name === name);
  });
  if (fresh.length)
    addMembers(
      file,
      type,
      fresh.map((member) => written(edit, member)),
    );
}
