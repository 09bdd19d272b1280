/** Whether code that a compiler refuses as the plan shows it would also be refused as the plan means it. */
import { wordOffsets } from '../../codebase/lexical';
import { editsOf, trace } from '../../overlay/overlay';
import { leadOf } from '../../plan/candidates';
import { says } from '../../plan/sentences';
import type { Case } from './case';

const TIDIES = /\bgoimports\b|\bunused (?:import|variable)|\bimports?\b[^.\n]*\b(?:unused|not used|as needed)\b/i;
/** An ellipsis that stands for code, and is no part of a sentence. */
const GAP = /^[ \t]*(?:\/\/\s*)?(?:\.{3}|…)|\/\*\s*(?:\.{3}|…)/m;
/** A comment just before a closing brace. */
const LEFT_TO_FILL = /^[ \t]*\/\/.*\n\s*\}/m;
const ON_CONDITION = /\b(?:if|unless|already|ensure|sure|missing|existing)\b/i;
/** A block that opens a file or a module shows its imports as they are to be. */
const OPENS_FILE = /^(?:<\?php|namespace |package |import |\s*mod |\/\/!)/m;

export function isRefused(one: Case): boolean {
  const { kind, file, placement, definition } = one.problem;
  if (kind === 'missing-case') return lacksCase(one);
  if (kind === 'refused' && isDerivedUnseen(one)) return false;
  // The head of a function that the block does not show may change with it.
  if (kind === 'refused')
    return definition
      ? trace(one.run.overlay, file, definition.at)?.placement?.edit === placement.edit
      : placement.isFileSure;
  return placement.isFileSure && (kind === 'unused' ? isUnused(one) : isRedeclared(one));
}

/** Words, or a line of derives whose type is not shown with it, may give a type the trait that it lacks. */
function isDerivedUnseen({ context: { plan }, unshown, problem: { names = [] } }: Case): boolean {
  return names.some(
    (trait) =>
      unshown.isSaid(trait) ||
      plan.items.some(
        ({ shape, text }) => shape === 'code' && text.includes(trait) && !/\b(?:struct|enum) /.test(text),
      ),
  );
}

/** A step that adds a variant later, or in words, may add its arm in the same way. */
function lacksCase({ run, unshown, problem: { placement, definition, names = [] } }: Case): boolean {
  const { index } = placement.edit.item;
  const isChangedLater = editsOf(run.overlay, definition?.file ?? '').some(
    ({ item }) => item.index > index && names.some((name) => item.text.includes(name)),
  );
  const isWhole = placement.scope === 'exact' && !unshown.hasElision(placement);
  return isWhole && !isChangedLater && !names.some((name) => unshown.isSaid(name));
}

/** All the code that could use the name must be shown. */
function isUnused(one: Case): boolean {
  const {
    context,
    run: { overlay },
    problem: { file, name, placement, detail },
  } = one;
  const { item } = placement.edit;
  const around = one.unshown.itemsAround(item);
  if (around.some(({ text }) => TIDIES.test(text))) return false;
  if (!detail?.startsWith('is imported')) return placement.scope === 'exact' && !LEFT_TO_FILL.test(item.text);
  const isShownWhole = editsOf(overlay, file).every((edit) => {
    const outcome = edit.subject === 'code' ? overlay.outcomes.get(edit) : undefined;
    return !around.includes(edit.item) || (outcome && !outcome.strays.length && !GAP.test(edit.item.text));
  });
  const pieces = placement.edit.subject === 'code' ? overlay.outcomes.get(placement.edit)?.pieces?.pieces : [];
  const hasCode = pieces?.some(({ role }) => role !== 'import' && role !== 'preamble') === true;
  const isUsedElsewhere = around.some(
    (other) =>
      !(other.shape === 'code' && OPENS_FILE.test(other.text)) &&
      wordOffsets(other.text, name).some((at) => /^(?:\.[A-Za-z]|[(<])/.test(other.text.slice(at + name.length))),
  );
  return !context.tree.hasFile(file) && isShownWhole && hasCode && !isUsedElsewhere;
}

function isRedeclared(one: Case): boolean {
  const {
    context: { plan },
    run: { overlay },
    unshown,
    problem: { file, name, owner, placement, definition },
  } = one;
  const { edit } = placement;
  if (!definition || placement.scope !== 'exact' || !/^(?:insert|create)$/.test(edit.kind)) return false;
  if (definition.file === file) {
    const words = [...leadOf(plan, edit.item).map(({ text }) => text), ...(edit.item.text.match(/\/\/.*/g) ?? [])];
    // A block of nothing but imports shows those lines as they are to be, unless its words only add them.
    const isAdded = words.some((text) => says(text, 'add')) && !words.some((text) => says(text, 'modify', 'replace'));
    return (
      (unshown.declaresAny(placement) || (isAdded && !extendsList(one))) &&
      !unshown.hasElision(placement) &&
      !OPENS_FILE.test(edit.item.text) &&
      !words.some((text) => ON_CONDITION.test(text))
    );
  }
  // Words that name it may move it, or say to take the one that is there.
  const isMoved = unshown.itemsAround(edit.item).some(({ shape, text }) => shape !== 'code' && says(text, 'rename'));
  if (isMoved || unshown.isSaid(owner ?? name)) return false;
  const rival = trace(overlay, definition.file, definition.at)?.placement;
  return rival
    ? rival.isFileSure && rival.scope === 'exact' && rival.edit.item.index < edit.item.index
    : !unshown.edits(definition.file);
}

/** A list of imports that has all the names of the earlier one is that line as it is to be. */
function extendsList({ run: { overlay }, problem: { file, start, definition } }: Case): boolean {
  const text = overlay.files.get(file)?.text ?? '';
  const statementAt = (at: number): string => text.slice(text.lastIndexOf('use ', at), text.indexOf(';', at));
  const [own, earlier] = [statementAt(start), statementAt(definition?.at ?? start)];
  return own.includes('{') && (earlier.match(/\b[A-Z]\w*/g) ?? []).every((name) => wordOffsets(own, name).length > 0);
}
