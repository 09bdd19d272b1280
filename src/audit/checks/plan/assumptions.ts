import { isDistinctive } from '../../../base/identifiers';
import { languageOf } from '../../../base/languages';
import { folderOf } from '../../../codebase/file-tree';
import { type Code, lineAt, wordOffsets } from '../../../codebase/lexical';
import { brings } from '../../../plan/reference';
import { taskOf } from '../../../plan/steps';
import { allDeclarations } from '../../../semantics/outline';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { outlineOf, ownCode } from '../../context/declarations';
import { fileOf } from '../../context/replay';
import { about, type Check, type Draft, inCode, judgeEach } from '../check';
import { fileOfHolder } from '../symbols/holders';
import { isTypeName, resolveSymbol } from '../symbols/resolve';

const CHECKING = /\b(?:verify|confirm|assert|ensure|expect\w*|test|when|given|fails?)\b/i;
const OF_TODAY = /\b(?:yet|currently|today|assum\w+)\b/i;
/** It may bring any name. Rust's `use super::*` of a module of tests brings only the file's own. */
const WILDCARD_IMPORT =
  /^\s*(?:from \S+ import \*|import (?:static )?[\w.]+\.\*|(?:pub )?use .*\*|using [\w.]+;|#include\b)/m;

/** What the plan says that the code has or lacks today is so: "there is no X in Y", "Y already imports X". */
export const assumptions: Check = {
  words: (context) =>
    context
      .cited('symbol')
      .flatMap(({ reference: { holding } }) => (holding?.holder.kind === 'symbol' ? [holding.holder.name] : [])),
  async run(context) {
    const paths = context.replay.targets.filter(
      (target) =>
        target.reference.mention === 'denied' &&
        isOfToday(context, target) &&
        fileOf(target) &&
        (target.reference.path.includes('/') || target.reference.path === target.path),
    );
    const symbols = context.cited('symbol').filter(({ item, reference }) => reference.holding && !item.done);
    return [
      ...paths.map((path) => disproved(path, `there is no ${path.reference.text}, but it exists`, path.path)),
      ...(await judgeEach(symbols, async (cited) => {
        const says = cited.reference.holding?.says;
        if (says === 'has') return checkPresence(context, cited);
        return says === 'lacks' && isOfToday(context, cited) ? checkAbsence(context, cited) : undefined;
      })),
    ];
  },
};

/** Inside a task, "X does not exist" is more often what a step expects to see afterwards. */
function isOfToday({ plan }: Context, { item, reference }: Cited<'path'> | Cited<'symbol'>): boolean {
  const isCheck = item.role === 'checks' || CHECKING.test(item.text.slice(0, reference.start - item.start));
  return !item.done && !isCheck && (!taskOf(plan, item) || item.role === 'background' || OF_TODAY.test(item.text));
}

async function checkAbsence(context: Context, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name, text, holding, isCode } = cited.reference;
  if (!isDistinctive(name) && !isCode && !isTypeName(name)) return undefined;
  if (holding?.holder.kind === 'project') {
    const place = await resolveSymbol(context, cited);
    return (
      place &&
      disproved(cited, `there is no ${text}, but ${place.file}:${place.line} declares it`, place.file, place.line)
    );
  }
  const file = await fileOfHolder(context, cited);
  const code = file ? await ownCode(context.codebase, file) : undefined;
  const at = file && code ? await traceInHolder(context, cited, file, code) : undefined;
  if (!file || !code || at === undefined) return undefined;
  const [holder, line] = [holding?.holder.kind === 'symbol' ? holding.holder.name : file, lineAt(code.text, at)];
  return disproved(cited, `${holder} has no ${text}, but ${file}:${line} has it`, file, line);
}

/** Where the file or function says the name, or the type declares it. */
async function traceInHolder(
  { codebase }: Context,
  { reference: { name, owner, holding } }: Cited<'symbol'>,
  file: string,
  code: Code,
): Promise<number | undefined> {
  const offsets = code
    .offsetsOf(name)
    .filter((at) => !owner || code.text.slice(0, at).replace(/\W+$/, '').endsWith(owner));
  const holder = holding?.holder;
  if (holder?.kind !== 'symbol' || !offsets.length) return offsets[0];
  const { declarations = [] } = (await outlineOf(codebase, file)) ?? {};
  const [declaration, another] = allDeclarations(declarations).filter(
    (one) => one.name === holder.name && one.kind !== 'extension',
  );
  if (!declaration || another) return undefined;
  return declaration.kind === 'function'
    ? offsets.find((at) => declaration.start <= at && at < declaration.end)
    : declaration.children.find((child) => child.name === name)?.nameAt;
}

async function checkPresence(context: Context, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name, text, holding } = cited.reference;
  const file = await fileOfHolder(context, cited);
  const code = file && languageOf(file) ? await ownCode(context.codebase, file) : undefined;
  // A type may have it from a base in another file.
  const mayInherit = holding?.holder.kind === 'symbol' && isTypeName(holding.holder.name);
  if (!file || !code || mayInherit || wordOffsets(code.text, name).length) return undefined;
  if (WILDCARD_IMPORT.test(code.text.replaceAll('use super::*', ''))) return undefined;
  if (isAddedEarlier(context, cited, file)) return undefined;
  // A Go file has what its package has.
  const holders = file.endsWith('.go') ? await context.names.filesWith(name) : [];
  if (isDistinctive(name) && holders.some((other) => folderOf(other) === folderOf(file))) return undefined;
  return disproved(cited, `${file} already has ${text}, but it does not`, file);
}

/** In words before this item, or in an earlier task's code for the file. */
function isAddedEarlier(
  { names, plan }: Context,
  { item, reference: { name } }: Cited<'symbol'>,
  file: string,
): boolean {
  const sayings = names.citing(name).filter((other) => other.item.index < item.index);
  const snippets = names
    .snippetsWith(name)
    .filter((snippet) => snippet.item.index < item.index && taskOf(plan, snippet.item) !== taskOf(plan, item));
  return (
    sayings.some(({ reference }) => brings(reference) || reference.holding?.says === 'will-import') ||
    snippets.some(({ isCurrent, files }) => !isCurrent && files.some(({ path }) => path === file))
  );
}

function disproved(cited: Cited<'path'> | Cited<'symbol'>, belief: string, file: string, line?: number): Draft {
  return {
    ...about(cited),
    code: 'assumption-disproved',
    classification: 'stale',
    summary: 'not so',
    message: `The plan assumes that ${belief}.`,
    evidence: [inCode(file, line)],
    explainedByWork: true,
  };
}
