import { cached, unique } from '../../../base/collections';
import { extensionOf, isProse, languageNamed, languageOf } from '../../../base/languages';
import { textCache } from '../../../base/text-cache';
import { shorten } from '../../../base/words';
import { codeOf } from '../../../codebase/codebase';
import { type Code, lineAt, readCode } from '../../../codebase/lexical';
import { isTestCode } from '../../../codebase/project/tests';
import { squash } from '../../../overlay/quote';
import { fenceLanguage } from '../../../plan/block-references';
import { leadOf } from '../../../plan/candidates';
import type { Item } from '../../../plan/item';
import { says } from '../../../plan/sentences';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { fileOf } from '../../context/replay';
import { ALREADY_DONE } from '../../findings/already-done';
import { byCommit } from '../../history/past';
import { type Check, type Draft, inCode, judgeEach, searched } from '../check';

interface Comparison {
  readonly file: string;
  readonly code: Code;
  readonly pieces: readonly string[];
  readonly absent: readonly string[];
}

const ELISION = /\.{3}(?![\w[{(])|…/;
/** A value that is left out, or told in words, shows a sketch of code and not its text. */
const SKETCH = /\w: +(?:\.{3}|…),|[:=(] ?<\w+(?: [a-z]+){2,}>/;
const GO_IMPORT = /^import (?:\w+ )?"[^"]+"$/;
const MARKUP = /[*_"\\]/g;
const INSIDE_EMPTY_BRACKETS = /(?<=\[)(?=\])|(?<=\{)(?=\})/;
/** A block of these is from no file of source code. */
const DATA_FENCE = /^(?:toml|ya?ml|ini|env|dotenv|properties)$/;
const SHORTEST_UNLABELLED = 40;
const squashedFiles = new WeakMap<Code, string>();
const squashedTexts = textCache<string, string>({
  max: 5000,
  maxSize: 20_000_000,
  sizeCalculation: (_, text) => text.length + 1,
});

/** A block shown as current code still matches, allowing for elisions, added comments and formatting. */
export const quotes: Check = {
  run: (context) =>
    judgeEach(
      context.cited('quote').filter(({ item, reference }) => !item.done && !reference.mention),
      async (cited) =>
        (await changedSince(context, cited)) ??
        (cited.reference.force === 'named' ? undefined : compare(context, cited)),
    ),
};

const squashOnce = (text: string): string => cached(squashedTexts, text, () => squash(text));
const squashFile = (code: Code): string => cached(squashedFiles, code, () => squash(code.text));

/** The pieces of a quote that the file must hold. */
function piecesOf(text: string, file: string): string[] {
  const code = isProse(file)
    ? text
    : readCode(text.replace(/\/\*[^\n]{0,200}?\*\/|<!--[^\n]{0,200}?-->/g, '… '), languageOf(file)).uncommented();
  return code
    .split('\n')
    .flatMap((line) => line.split(ELISION))
    .map((piece) => piece.trim())
    .filter((piece) => /[\p{L}\p{N}]{2}/u.test(piece));
}

/** A document's emphasis does not count, an import may be one of a group, and a sentence may leave brackets empty. */
function holds(file: string, code: Code, piece: string, { shape }: Item): boolean {
  const [text, wanted] = [squashFile(code), squashOnce(piece)];
  if (text.includes(wanted)) return true;
  if (isProse(file)) return text.replace(MARKUP, '').includes(wanted.replace(MARKUP, ''));
  if (GO_IMPORT.test(piece)) return text.includes(wanted.replace('import', ''));
  return shape !== 'code' && wanted.split(INSIDE_EMPTY_BRACKETS).every((part) => text.includes(part));
}

function firstLineIn(code: Code, pieces: readonly string[]): number {
  const offsets = pieces.toSorted((a, b) => b.length - a.length).map((piece) => code.text.indexOf(piece));
  return lineAt(code.text, offsets.find((offset) => offset >= 0) ?? 0);
}

/** The block after a quote is often what replaces it; where the file holds that, the step has been carried out. */
function isReplaced({ plan }: Context, { item, reference }: Cited<'quote'>, code: Code): boolean {
  const next = plan.items.slice(item.index + 1, item.index + 3).find(({ shape }) => shape === 'code');
  return (
    reference.intent === 'delete' ||
    (next !== undefined &&
      squashOnce(next.text).length > 20 &&
      !squashOnce(reference.text).includes(squashOnce(next.text)) &&
      squashFile(code).includes(squashOnce(next.text)))
  );
}

/** Any block that a file held word for word when the plan was written is a quote, whether or not the plan says so. */
async function changedSince(context: Context, cited: Cited<'quote'>): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const files = context.replay.namedFiles;
  const quote = squashOnce(reference.text);
  if (
    quote.length < (reference.force === 'named' ? SHORTEST_UNLABELLED : 8) ||
    !(await (await context.past.earliest())?.changedCode(files))?.length
  )
    return undefined;
  const baseline = await context.past.baselineOf(reference.text);
  for (const { path, text } of (await baseline?.changedCode(files)) ?? []) {
    const code =
      files.includes(path) && squashOnce(text).includes(quote) ? await codeOf(context.codebase, path) : undefined;
    if (!baseline || !code || squashFile(code).includes(quote)) continue;
    const lines = reference.text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    const gone = lines.find((line) => !squashFile(code).includes(squash(line)));
    if (!gone && reference.force === 'named') continue;
    const commit = await baseline.blame([path]);
    const common = {
      item,
      at: reference,
      target: path,
      evidence: [inCode(path, firstLineIn(code, lines)), ...commit],
      classification: 'stale',
      explainedByWork: true,
    } as const;
    if (reference.force !== 'named' && isReplaced(context, cited, code)) {
      return {
        ...common,
        code: 'edit-done',
        summary: 'already done',
        message: `${path} already has this edit.`,
        rationale: ALREADY_DONE,
      };
    }
    const message = `The quoted code changed in ${path}${byCommit(commit)}${gone ? `; it no longer has: ${shorten(gone, 100)}` : '.'}`;
    return { ...common, code: 'quote-changed', summary: 'quoted code changed', message };
  }
  return undefined;
}

/** An earlier step may write the code that a later one quotes. */
function isWrittenBefore({ plan, remember }: Context, piece: string, item: Item): boolean {
  const proposed = remember('proposed blocks', () =>
    plan.items.filter(
      ({ shape, references }) =>
        shape === 'code' && !references.some(({ kind, force }) => kind === 'quote' && force !== 'named'),
    ),
  );
  return (
    (remember(`writer ${piece}`, () => proposed.find(({ text }) => squashOnce(text).includes(squash(piece))))?.index ??
      Infinity) < item.index
  );
}

async function compare(context: Context, cited: Cited<'quote'>): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const around = reference.file ? [context.locate(reference.file, item)] : context.replay.filesAround(item);
  const isCode = !reference.file && languageNamed(fenceLanguage(item.label)) !== undefined;
  const isData = !reference.file && DATA_FENCE.test(fenceLanguage(item.label));
  const near = unique(around.flatMap((location) => fileOf(location) ?? [])).filter(
    (file) => (!isCode || !isProse(file) || around.length === 1) && !(isData && languageOf(file)),
  );
  const compareWith = async (files: readonly string[]): Promise<Comparison[]> =>
    (
      await Promise.all(
        files.map(async (file) => {
          const code = await codeOf(context.codebase, file);
          const pieces = code
            ? context.remember(`pieces ${reference.start} ${extensionOf(file)}`, () => piecesOf(reference.text, file))
            : [];
          return code && pieces.length
            ? [{ file, code, pieces, absent: pieces.filter((piece) => !holds(file, code, piece, item)) }]
            : [];
        }),
      )
    ).flat();
  const matches = await compareWith(near);
  const isWhole = ({ absent }: Comparison): boolean => !absent.length;
  const whole = matches.find(isWhole) ?? (await compareWith(context.replay.namedFiles.slice(0, 100))).find(isWhole);
  const [said] = whole ? await compareWith(fileSaidToHold(context, cited)) : [];
  if (whole && said?.absent.some((piece) => !isWrittenBefore(context, piece, item)))
    return notFound(cited, said, said.absent, ` (${whole.file} has it)`);
  if (whole) {
    const evidence = [inCode(whole.file, firstLineIn(whole.code, whole.pieces))];
    return {
      item,
      at: reference,
      target: whole.file,
      code: 'quote-found',
      classification: 'correct',
      summary: 'matches',
      message: `${whole.file} holds this code.`,
      evidence,
    };
  }
  if (SKETCH.test(reference.text)) return undefined;
  const doubtOf = ({ file }: Comparison): number =>
    Number(isTestCode(file)) + Number(!isEditedAround(context, item, file));
  const [best] = matches.sort((a, b) => a.absent.length - b.absent.length || doubtOf(a) - doubtOf(b));
  const absent = best?.absent.filter((piece) => !isWrittenBefore(context, piece, item));
  // With nothing in common, the block may be from a file that is yet to be written, or one that the plan does not name.
  const mayBeElsewhere = around.some(
    ({ matches, path }) =>
      !matches.length && (item.shape === 'code' || languageOf(path) === languageOf(best?.file ?? '')),
  );
  if (!best || !absent?.length || (best.absent.length === best.pieces.length && mayBeElsewhere)) return undefined;
  // After "remove …:", a block that is mostly new shows what is left.
  if (reference.intent === 'delete' && best.absent.length > best.pieces.length / 2) return undefined;
  if (showsInsertion(context, cited, best)) return undefined;
  const common = { item, at: reference, target: best.file, classification: 'stale', explainedByWork: true } as const;
  if (reference.intent !== 'delete' && isReplaced(context, cited, best.code)) {
    return {
      ...common,
      code: 'edit-done',
      summary: 'already done',
      message: `${best.file} already has this edit.`,
      evidence: [inCode(best.file)],
      rationale: ALREADY_DONE,
    };
  }
  return notFound(cited, best, absent);
}

/** A block that is today's code with lines put in, and that no other block replaces, shows where a step adds those. */
function showsInsertion({ plan }: Context, { item, reference }: Cited<'quote'>, comparison: Comparison): boolean {
  const { code, pieces, absent } = comparison;
  const kept = pieces.filter((piece) => !absent.includes(piece));
  const words = leadOf(plan, item).map(({ text }) => text);
  return (
    item.shape === 'code' &&
    reference.intent !== 'delete' &&
    kept.length > 0 &&
    words.some((text) => says(text, 'add')) &&
    !plan.items
      .slice(item.index + 1, item.index + 3)
      .some((next) => next.shape === 'code' && next.label === item.label) &&
    code.uncommented().replace(/\W/g, '').includes(kept.join('').replace(/\W/g, ''))
  );
}

/** Where the code does not tell whose a quote is, it is from a file that the task lists as one that it surely edits. */
function isEditedAround({ replay }: Context, item: Item, file: string): boolean {
  return replay
    .filesAround(item)
    .some(
      ({ path, reference }) =>
        path === file && reference.intent === 'modify' && reference.force === 'label' && !reference.mention,
    );
}

/** The one file that the words before a block give for what they remove. No other file's code will do for it. */
function fileSaidToHold({ plan, replay }: Context, { item, reference }: Cited<'quote'>): string[] {
  const lead = item.shape === 'code' && reference.intent === 'delete' ? leadOf(plan, item) : [];
  const [target, another] = lead.map((one) => replay.targetsIn(one)).find(({ length }) => length) ?? [];
  const file = target && !another && target.reference.intent === 'modify' ? fileOf(target) : undefined;
  return file ? [file] : [];
}

function notFound(
  { item, reference }: Cited<'quote'>,
  { file, code, pieces }: Comparison,
  [absent = '']: readonly string[],
  note = '',
): Draft {
  return {
    item,
    at: reference,
    target: file,
    code: 'quote-not-found',
    classification: 'stale',
    summary: 'quote does not match',
    message: `${file} does not have the quoted line: ${shorten(absent, 100)}${note}`,
    evidence: [inCode(file, firstLineIn(code, pieces)), searched(absent)],
    explainedByWork: true,
  };
}
