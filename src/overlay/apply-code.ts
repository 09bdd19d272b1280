import { unique } from '../base/collections';
import { isDistinctive } from '../base/identifiers';
import { extensionOf, type Language, languageOf } from '../base/languages';
import type { Span } from '../base/text-edit';
import { folderOf, isTestFile, stemOf } from '../codebase/file-tree';
import { readCode } from '../codebase/lexical';
import { type CodeEdit, type Fragment, spanOf } from '../plan/edit';
import { allDeclarations, type Outliner } from '../semantics/outline';
import { type Choice, chooseFile, declaredNames, type Option } from './choose-file';
import { isDeclaredIn, onlyHome } from './homes';
import { indentationAt, join, mapped, originAt, reindented, splice, withSource } from './mapped-text';
import type { Outcome } from './overlay';
import { quotedFile } from './old-code';
import { type Pieces, piecesOf } from './pieces';
import { placePieces, USES_SELF } from './place';
import { findQuote } from './quote';
import type { Placement, WorkFile } from './work-file';
import type { Workspace } from './workspace';
import { DIALECTS, SYNTHETIC } from './wrappers';

const MOST_MEANINGS = 5;
const MOST_ANCHORS = 3;
const ONE_CLASS_A_FILE = /^(?:java|php|c-sharp)$/;
const COMPONENT_SCRIPT = /<script\b|^\s*---\n/;

/** Places a block by the first of these that fits: a whole file, a quote that matches, and piece by piece. */
export async function applyCode(workspace: Workspace, edit: CodeEdit, previous?: Outcome): Promise<Outcome> {
  const { code, old } = edit;
  const options = optionsOf(workspace, edit);
  const language = edit.language ?? options.map(({ path }) => languageOf(path)).find(Boolean);
  const outliner = language && (await workspace.outlinerOf(language));
  const everything = code ? [spanOf(code)] : [];
  if (!language || !outliner) return { strays: everything };
  const quoted = quotedFile(workspace, edit, language, options);
  if (quoted) return { file: quoted, choice: { path: quoted, isSure: true }, strays: [], isQuote: true };
  const same = edit.continues && languageOf(previous?.file ?? '') === language ? previous?.choice : undefined;
  const chosen = same ?? chooseFile(edit, language, options);
  const isNamed = same !== undefined || options.some(({ path, place }) => path === chosen?.path && place !== 'task');
  const named =
    (isNamed ? undefined : topicFile(workspace, edit, language, options)) ??
    (chosen && !isNamed ? await heldAgainstWords(workspace, edit, chosen, options) : chosen) ??
    (await namedFile(workspace, edit, language));
  const choice =
    (named &&
      code &&
      language === 'go' &&
      (besideReceiver(workspace, named.path, code.text) ?? (!isNamed && homeInPackage(workspace, named.path, edit)))) ||
    named;
  const { path, isSure } = choice ? withDoubts(workspace, choice, options) : scratchFile(edit, language, options);
  const read = (fragment: Fragment): Pieces => readPieces(fragment, path, language, outliner);
  if (!code) {
    if (old && choice) await workspace.edit(path, edit, (file) => remove(file, edit, old, read(old)));
    return { file: choice?.path, strays: [] };
  }
  const pieces = read(code);
  const strays = await workspace.edit(path, edit, (file): readonly Span[] => {
    if (writeWhole(file, edit, code, pieces, isSure) || replaceQuote(file, edit, code, pieces, isSure)) return [];
    if (!file.content.text && language === 'php') file.content = join('<?php\n');
    return [...pieces.unparsed, ...placePieces(file, edit, code, pieces, isSure)];
  });
  const inPlan = strays?.map(({ start, end }) => ({ start: code.start + start, end: code.start + end }));
  return { file: path, choice, pieces, strays: isSure && inPlan ? inPlan : everything };
}

function optionsOf(workspace: Workspace, { files }: CodeEdit): Option[] {
  return files
    .filter(({ reference }) => !reference.mention)
    .flatMap((candidate) => {
      // "Create `src/config.ts`" is short for the path that the task has given in full.
      const { path: written } = candidate.reference;
      const full = files.find(({ reference }) => reference.path.endsWith(`/${written}`)) ?? candidate;
      const paths = workspace.resolve(full.reference.path, full.item).filter(languageOf);
      return paths.length > MOST_MEANINGS
        ? []
        : paths.map((path): Option => {
            const content = workspace.contentOf(path);
            const isGuessed = (at: number): boolean => {
              const source = content && originAt(content, at)?.source;
              return typeof source === 'object' && !source.isFileSure;
            };
            return { ...candidate, path, text: content?.text, isGuessed };
          });
    });
}

/** Under "CartProvider changes" or "Cart::total()", a block that declares what those name or have is for their file. */
function topicFile(
  workspace: Workspace,
  { topic, anchors, code }: CodeEdit,
  language: Language,
  options: readonly Option[],
): Choice | undefined {
  const declared = declaredNames(readCode(code?.text ?? '', language));
  const words = declared.length ? unique([...topic, ...anchors]).filter(isDistinctive) : [];
  const paths = words.length ? [...workspace.today.tree.files, ...workspace.files.keys()] : [];
  const isMember = (file: string, name: string): boolean =>
    ONE_CLASS_A_FILE.test(language) && /^[a-z]/.test(name) && words[words.indexOf(stemOf(file)) + 1] === name;
  const [path, another] = unique(
    words.flatMap((word) => paths.filter((file) => file.includes(word) && stemOf(file) === word)),
  ).filter(
    (file) =>
      languageOf(file) === language &&
      !isTestFile(file) &&
      declared.some((name) => isMember(file, name) || isDeclaredIn(workspace, file, name)),
  );
  // A task that lists a file of that name means its own.
  const listed = options.filter((one) => stemOf(one.path) === stemOf(path ?? '') && languageOf(one.path) === language);
  const isOfOtherFolder = listed.length > 0 && listed.every((one) => one.path !== path);
  return path && !another && !isOfOtherFolder ? { path, isSure: true } : undefined;
}

/** A file that the words before a block do not name gives way to what they do name. */
async function heldAgainstWords(
  workspace: Workspace,
  edit: CodeEdit,
  chosen: Choice,
  options: readonly Option[],
): Promise<Choice> {
  const home = await homeOfShownType(workspace, edit, chosen);
  // For a new file, the type may be one that moves there.
  if (home && workspace.today.tree.hasFile(chosen.path)) return { path: home, isSure: true };
  const isInDoubt =
    home !== undefined ||
    offersOtherFile(edit, options) ||
    namesOtherClass(workspace, edit, options) ||
    (await namesOtherType(workspace, edit, chosen));
  return isInDoubt ? { ...chosen, isSure: false } : chosen;
}

/** A `class CartRow` under "Update CartRow:" is the one that another file declares. */
async function homeOfShownType(
  workspace: Workspace,
  { anchors, topic, code, kind }: CodeEdit,
  { path }: Choice,
): Promise<string | undefined> {
  const shown = /^(?:insert|create)$/.test(kind) ? [] : declaredNames(readCode(code?.text ?? '', languageOf(path)));
  const name = shown.find((one) => /^[A-Z]/.test(one) && isDistinctive(one) && [...anchors, ...topic].includes(one));
  const home = name && !isDeclaredIn(workspace, path, name) ? await onlyHome(workspace, name) : undefined;
  return home && languageOf(home) === languageOf(path) ? home : undefined;
}

/** "Add to `a.py` or the nearest test:" leaves the file open, and so does a path that cannot be followed. */
function offersOtherFile({ files, language }: CodeEdit, options: readonly Option[]): boolean {
  return files.some(({ place, reference }) => {
    const isEdited = !reference.mention && reference.intent !== 'use' && languageOf(reference.path) === language;
    const isLost = isEdited && !options.some((one) => one.reference === reference);
    return place === 'lead' && (reference.mention === 'hedged' || isLost);
  });
}

/** Methods under "In `Cart`, add:" may be for `Cart.java`, although their task gives only other files' paths. */
function namesOtherClass(
  { today }: Workspace,
  { topic, anchors, code, language }: CodeEdit,
  options: readonly Option[],
): boolean {
  if (!language || !ONE_CLASS_A_FILE.test(language) || declaredNames(readCode(code?.text ?? '', language)).length > 0)
    return false;
  return [...topic, ...anchors].some(
    (word) =>
      isDistinctive(word) &&
      !code?.text.includes(word) &&
      !options.some(({ path }) => stemOf(path) === word) &&
      today.tree.filesEndingWith(`${word}.${DIALECTS[language].extension}`).length > 0,
  );
}

/** So may methods under "Add this to `Cart`:", in any language, where another file declares that type. */
async function namesOtherType(workspace: Workspace, { anchors, code }: CodeEdit, { path }: Choice): Promise<boolean> {
  const [name = ''] = anchors;
  const text = code?.text ?? '';
  if (!/^[A-Z]/.test(name) || !USES_SELF.test(text) || text.includes(name) || isDeclaredIn(workspace, path, name))
    return false;
  return (await onlyHome(workspace, name)) !== undefined;
}

/** "Update `Cart.total()`:" says which file is meant without naming one. */
async function namedFile(
  workspace: Workspace,
  { anchors, code, kind }: CodeEdit,
  language: Language,
): Promise<Choice | undefined> {
  const names = anchors.filter(isDistinctive).slice(0, MOST_ANCHORS);
  if (!names.length || (code && kind === 'patch' && !names.some((name) => code.text.includes(name)))) return undefined;
  await workspace.codebase.search(names);
  const homes = await Promise.all(names.map((name) => onlyHome(workspace, name)));
  const [path, another] = unique(homes.filter((home) => home && languageOf(home) === language));
  const isRedeclared = names.some((name) => readCode(code?.text ?? '', language).declarationOf(name) !== undefined);
  return path && !another ? { path, isSure: isRedeclared && kind === 'replace' } : undefined;
}

/** A Go method of a package's own type is no test code, whichever file the words before it name. */
function besideReceiver(workspace: Workspace, path: string, code: string): Choice | undefined {
  const receiver = /^func \(\w* ?\*?(\w+)/m.exec(code)?.[1];
  if (!receiver || !isTestFile(path) || /^func Test/m.test(code)) return undefined;
  const declares = new RegExp(`^type ${receiver}\\b`, 'm');
  const [home, another] = workspace.today.tree
    .filesIn(folderOf(path))
    .filter((file) => languageOf(file) === 'go' && declares.test(workspace.contentOf(file)?.text ?? ''));
  return home && !another && !isTestFile(home) ? { path: home, isSure: true } : undefined;
}

/** "Update `newCart`:" is for the file of a Go package that has that function, though the task gives only another. */
function homeInPackage(
  workspace: Workspace,
  path: string,
  { anchors: [name], code, kind }: CodeEdit,
): Choice | undefined {
  if (!name || kind === 'insert' || !code?.text.includes(`func ${name}(`) || !workspace.today.tree.hasFile(path))
    return undefined;
  const [home, another] = workspace.today.tree
    .filesIn(folderOf(path))
    .filter((file) => languageOf(file) === 'go' && workspace.contentOf(file)?.text.includes(`\nfunc ${name}(`));
  return home && !another && home !== path ? { path: home, isSure: true } : undefined;
}

/** A file that is not there has a known place only where a step brings it, in a folder that starts at the root. */
function withDoubts({ today, files }: Workspace, { path, isSure }: Choice, options: readonly Option[]): Choice {
  if (today.tree.hasFile(path)) return { path, isSure };
  const isBrought =
    files.get(path)?.segments.some(({ source }) => source === 'file' || source?.isFileSure) === true ||
    options.some((one) => one.path === path && /create|touch/.test(one.reference.intent));
  return { path, isSure: isSure && isBrought && today.tree.hasFolder(path.split('/')[0] ?? '') };
}

/** Code for no file still says what it imports, and how it uses that. */
function scratchFile({ at }: CodeEdit, language: Language, options: readonly Option[]): Choice {
  const folder = folderOf(options.find(({ path }) => languageOf(path) === language)?.path ?? '');
  return { path: `${folder && `${folder}/`}${SYNTHETIC}${at.start}.${DIALECTS[language].extension}`, isSure: false };
}

export function isScratch(path: string): boolean {
  return path.includes(SYNTHETIC);
}

function readPieces({ text }: Fragment, path: string, language: Language, outliner: Outliner): Pieces {
  const own = extensionOf(path);
  const isComponent = /^(?:vue|svelte|astro)$/.test(own);
  // The top of a script may be shown with the tag that opens it.
  const shown =
    isComponent && !text.includes('</script')
      ? text.replace(/^\s*<script\b.*>/, (tag) => tag.replace(/./g, ' '))
      : text;
  const isScriptOnly = isComponent && !COMPONENT_SCRIPT.test(shown);
  return piecesOf(shown, language, isScriptOnly ? 'ts' : own, outliner);
}

function writeWhole(file: WorkFile, edit: CodeEdit, code: Fragment, read: Pieces, isFileSure: boolean): boolean {
  const { whole, pieces, elisions } = read;
  const opensFile = pieces.some(({ role }) => role === 'import' || role === 'preamble');
  const isNew = !file.content.text;
  const isComplete = !elisions.length && (opensFile || pieces.every(({ role }) => role === 'declaration'));
  if (!whole || !(isNew ? opensFile || isComplete : isFileSure && edit.kind === 'create' && isComplete && opensFile))
    return false;
  const placement: Placement = { edit, scope: opensFile && !elisions.length ? 'exact' : 'loose', isFileSure };
  file.content = withSource(whole, placement, code.start);
  return true;
}

function replaceQuote(
  file: WorkFile,
  edit: CodeEdit,
  code: Fragment,
  { text, elisions }: Pieces,
  isFileSure: boolean,
): boolean {
  const { content, language } = file;
  const place = edit.old && findQuote(content.text, edit.old.text, language, edit.line);
  const start = text.search(/\S/);
  if (!place || start < 0 || elisions.some((at) => at < text.length)) return false;
  const whole = mapped<Placement>(text, { edit, scope: 'hosted', isFileSure }, code.start);
  const own = reindented(whole, { start, end: text.trimEnd().length }, indentationAt(content.text, place.start));
  return file.tryEach([splice(content, place, own)]);
}

function remove(file: WorkFile, { line }: CodeEdit, old: Fragment, { pieces }: Pieces): void {
  const place = findQuote(file.content.text, old.text, file.language, line);
  if (place && file.tryEach([splice(file.content, place)])) return;
  for (const piece of pieces) {
    const name = 'declaration' in piece ? piece.declaration.name : undefined;
    const [declaration, another] = allDeclarations(file.outline().declarations).filter((one) => one.name === name);
    if (declaration && !another) file.tryEach([splice(file.content, declaration)]);
  }
}
