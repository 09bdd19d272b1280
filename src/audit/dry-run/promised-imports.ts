import { languageOf } from '../../base/languages';
import { endsWithPath, folderOf, isTestFile, nameOf, stemOf } from '../../codebase/file-tree';
import { wordOffsets } from '../../codebase/lexical';
import { editsOf, trace } from '../../overlay/overlay';
import { leadOf } from '../../plan/candidates';
import type { Item } from '../../plan/item';
import { says } from '../../plan/sentences';
import { type Case, restOfLine } from './case';
import { commentsOf, proseOf } from './spoken';
import { isHedge } from './unshown';
import { isInTest } from './unwritten';

const IMPORT_LINE = /^\s*(?:import|from|use|using|package|#include)\b|\brequire\b/;
/** Words that only say that the import is there add none. */
const TAKEN_AS_IMPORTED = /^(?!.*\b(?:if|unless|otherwise|else|add|ensure|import)\b).*\balready imported\b/is;
const IMPORTED_LIST = /(?<=\bimport (?:type )?|::)(?:\([^()]*\)|\{[^{}]*\})/g;
const IMPORT_IN_SPAN = /`(?:import|from \S+ import|use|using|#include)\b[^`]*`/g;
/** `from shop.tax import (...)` stands for an import whose names the sentence gives. */
const OPEN_LIST = /\.{3}|…|\bimport ?[({]?`$/;
/** `using Shop.Tax;` and `crate::tax::*` bring in names without spelling them. Captures the last part. */
const WHOLE_MODULE =
  /`(?:using (?:\w+\.)*(\w+);?|(?:[A-Z]\w*\.){2,}([A-Z]\w*)|(?:use |import )?(?:\w+(?:::|\.))*(\w+)(?:::|\.)\*;?)`/g;

/** The block's task adds any imports that are needed, or this one, or earlier words about its file do. */
export function isImportPromised(one: Case): boolean {
  const { run, unshown, problem } = one;
  const { plan } = one.context;
  const { file, placement, name, at } = problem;
  const { item } = placement.edit;
  const has = (text: string): boolean => wordOffsets(text, name).length > 0;
  // Pseudocode owes no imports.
  if (proseOf(leadOf(plan, item)).some(isHedge)) return true;
  if (mayBeInFile(one)) return true;
  const own = unshown.itemsAround(item);
  const blocks = own.filter((other) => other.shape === 'code' && other !== item && has(other.text));
  // A Go package that a block only uses is not declared by it.
  const isPackage = languageOf(file) === 'go' && /^\.[A-Z]/.test(restOfLine(one));
  const mayBring = ({ text }: Item): boolean =>
    !isPackage || wordOffsets(text, name).some((offset) => text[offset + name.length] !== '.');
  if (blocks.some(mayBring) && unshown.isStray(name, at.start)) return true;
  const isAnyImport = (sentence: string): boolean =>
    says(sentence, 'imports') &&
    (sentence.match(/`[^`]*`/g) ?? []).every((span) => endsWithPath(file, span.slice(1, -1))) &&
    !says(sentence, 'expectation');
  if ([...proseOf(own), ...commentsOf(own)].flatMap((one) => one.split(', then ')).some(isAnyImport)) return true;
  // A block that shows its imports is taken at its word.
  const showsImports = IMPORT_LINE.test(plan.text.slice(placement.edit.at.start, placement.edit.at.end));
  if (!showsImports && proseOf(own).some((sentence) => says(sentence, 'consumed') && has(sentence))) return true;
  const beside = editsOf(run.overlay, file).flatMap(({ item: { index } }) =>
    plan.items.slice(Math.max(0, index - 1), index + 2),
  );
  const earlier = [...beside, ...plan.items.filter(({ text }) => text.includes(nameOf(file)))].filter(
    ({ index }) => index < item.index,
  );
  if (namesModule(one, proseOf([...own, ...earlier]).join('\n'))) return true;
  // A block of nothing but imports may be for this file, wherever it was put.
  const isImports = ({ shape, text }: Item): boolean =>
    shape === 'code' &&
    text
      .replace(IMPORTED_LIST, '')
      .split('\n')
      .every((line) => !line.trim() || IMPORT_LINE.test(line));
  const ledTo = earlier.flatMap(({ index, text }) =>
    text.includes(nameOf(file)) ? (plan.items[index + 1] ?? []) : [],
  );
  return (
    [...own, ...ledTo].some((other) => isImports(other) && has(other.text)) ||
    [...proseOf([...own, ...earlier].filter(({ text }) => has(text))), ...commentsOf(own)].some(
      (sentence) =>
        has(sentence) &&
        !TAKEN_AS_IMPORTED.test(sentence) &&
        (says(sentence.replaceAll('-', ' '), 'imports') ||
          sentence.match(IMPORT_IN_SPAN)?.some((span) => has(span) || OPEN_LIST.test(span))),
    )
  );
}

/** A block whose file is a guess, and may be this one, imports the name or declares it. */
function mayBeInFile(one: Case): boolean {
  const {
    run: { overlay },
    unshown,
  } = one;
  const { file, name, definition, placement } = one.problem;
  const { item } = placement.edit;
  const home = definition && trace(overlay, definition.file, definition.at)?.placement;
  // A Rust test is for its own module's functions, wherever a list of their heads was put.
  const isGuessed = home && (!home.isFileSure || (home.scope === 'loose' && isInTest(one)));
  if (isGuessed && !isTestFile(file) && unshown.itemsAround(item).includes(home.edit.item)) return true;
  return [...overlay.outcomes].some(
    ([edit, { choice, pieces }]) =>
      edit.item.index < item.index &&
      choice?.isSure === false &&
      choice.rivals?.includes(file) &&
      pieces?.pieces.some(
        ({ role, source, start, end }) => role === 'import' && wordOffsets(source.text.slice(start, end), name).length,
      ),
  );
}

/** The words name the module that has the name: as a whole, or in Go by qualifying something with it. */
function namesModule({ problem: { file, name, definition } }: Case, words: string): boolean {
  if (languageOf(file) === 'go') return new RegExp(String.raw`[\x60/]${name}\.[A-Z]`).test(words);
  const homes = definition ? [stemOf(definition.file), nameOf(folderOf(definition.file))] : [];
  return [...words.matchAll(WHOLE_MODULE)].some(([, ...last]) => last.some((part) => homes.includes(part)));
}
